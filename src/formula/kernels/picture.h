#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <variant>
#include <vector>

#include "formula/kernels/interval.h"

namespace fieldstone::formula {

/// What a formula wants of a file: `image` its brightness by the pixel, and `elevation` its heights by the metre.
enum class PictureUse : std::uint8_t { brightness, elevation };

/// A grid of shades or heights as a smooth function of the plane. The centre of pixel (i, j) is at (i + 0.5, j + 0.5)
/// times the size of a pixel, the edges carry on for ever, and NaN counts as minus infinity. A picture never changes.
class Picture {
public:
    struct Units {
        double pixel_width = 1;
        double pixel_height = 1;
        double white = 1;  ///< the sample that gives 1
    };

    /// `shades` has at least one row of `width`, with 65,535 for white, which gives 1.
    Picture(int width, std::vector<std::uint16_t> shades);

    /// The samples are finite, and the units positive.
    Picture(int width, std::vector<float> samples, Units units);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }

    /// The value at a point: exactly a pixel's at its centre, and always within the range of the four pixels around.
    [[nodiscard]] double at(double x, double z) const;

    /// A range that holds `at` for all coordinates in the given ranges.
    [[nodiscard]] Interval bounds(Interval x, Interval z) const;

private:
    struct Extremes {
        float lowest = std::numeric_limits<float>::infinity();
        float highest = -std::numeric_limits<float>::infinity();

        void include(Extremes other);
    };

    /// The extremes of squares that are 2^shift pixels wide.
    struct Level {
        int shift = 0;
        int width = 0;
        std::vector<Extremes> squares;
    };

    [[nodiscard]] Extremes pixel(int index) const;
    void add_levels();

    int width_;
    int height_;
    Units units_;
    std::variant<std::vector<std::uint16_t>, std::vector<float>> samples_;
    std::vector<Level> levels_;  ///< finest first, up to a single square
};

using PictureRef = std::shared_ptr<const Picture>;

}  // namespace fieldstone::formula
