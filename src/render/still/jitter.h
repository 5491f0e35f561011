#pragma once

#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace fieldstone::render {

/// Where a sample of a still lies. The first lies in the middle of everything, and any number of samples from the first
/// on are spread evenly (Roberts, "The Unreasonable Effectiveness of Quasirandom Sequences", 2018).
struct Jitter {
    explicit Jitter(int sample)
        : in_pixel(glm::fract(0.5 + static_cast<double>(sample) * glm::dvec2(0.7548776662, 0.5698402910)) - 0.5),
          on_light(on_disc(radical_inverse(sample, 3), sample * std::numbers::sqrt2)),
          on_lens(on_disc(radical_inverse(sample, 2), sample * std::numbers::phi)),
          dither(glm::fract(sample * std::numbers::sqrt3)) {}

    glm::dvec2 in_pixel;  ///< from -0.5 to 0.5
    glm::dvec2 on_light;  ///< in a disc of radius 1
    glm::dvec2 on_lens;   ///< in a disc of radius 1
    double dither;        ///< from 0 to 1

private:
    /// A number's digits, mirrored at the point.
    static double radical_inverse(int number, int base) {
        double sum = 0;
        for (double weight = 1.0 / base; number > 0; number /= base, weight /= base) {
            sum += weight * (number % base);
        }
        return sum;
    }

    static glm::dvec2 on_disc(double area, double turns) {
        const double angle = 2 * std::numbers::pi * turns;
        return std::sqrt(area) * glm::dvec2(std::cos(angle), std::sin(angle));
    }
};

}  // namespace fieldstone::render
