#include "formats/elevation/geodesy.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fieldstone::formats {
namespace {

constexpr double equator_radius = 6'378'137;
constexpr double eccentricity_squared = 0.006'694'379'990'14;

/// The Taylor series of cosh(a) for a square of a², and of cos(a) for one of -a², where |a| is at most pi.
/// The C library's functions differ between systems in their last bits.
double even_series(double square) {
    double sum = 1;
    for (int power = 30; power > 0; power -= 2) {
        sum = 1 + sum * square / (power * (power - 1));
    }
    return sum;
}

}  // namespace

glm::dvec2 metres_per_degree(double latitude) {
    constexpr double degree = std::numbers::pi / 180;
    const double angle = latitude * degree;
    const double cosine = even_series(-angle * angle);
    const double flattening = 1 - eccentricity_squared * (1 - cosine * cosine);
    const double radius_across = equator_radius / std::sqrt(flattening);
    const double radius_along = radius_across * (1 - eccentricity_squared) / flattening;
    return {degree * radius_across * cosine, degree * radius_along};
}

double web_mercator_scale(double northing) {
    const double angle = std::min(std::abs(northing) / equator_radius, std::numbers::pi);
    return 1 / even_series(angle * angle);
}

}  // namespace fieldstone::formats
