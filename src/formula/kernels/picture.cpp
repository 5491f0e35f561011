// Monotone cubic interpolation (Fritsch and Butland, 1984), along x and then along z: slopes have no creases, and
// cliffs no ripples. It is part of the terrain, so its arithmetic must never change.

#include "formula/kernels/picture.h"

#include <algorithm>
#include <array>

namespace fieldstone::formula {
namespace {

constexpr int finest_shift = 2;

/// A pixel, and the part of the way to the next.
struct Place {
    int pixel = 0;
    double fraction = 0;
};

Place place_of(double coordinate, int pixels) {
    const double inside = coordinate > 0.5 ? std::min(coordinate - 0.5, pixels - 1.0) : 0;
    const auto pixel = static_cast<int>(inside);
    return {pixel, inside - pixel};
}

/// The harmonic mean of the steps on either side, or level at a peak or a pit.
double slope_between(double before, double after) {
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/// Interpolates between `value_of(pixel)` and the next value. At either end of the line, the last step counts twice.
template <typename ValueOf>
double interpolate(Place place, int pixels, ValueOf value_of) {
    const double from = value_of(place.pixel);
    if (place.fraction == 0) {
        return from;
    }
    const double to = value_of(place.pixel + 1);
    const double step = to - from;
    if (step == 0) {
        return from;
    }
    const double first = place.pixel > 0 ? slope_between(from - value_of(place.pixel - 1), step) : step;
    const double last = place.pixel + 2 < pixels ? slope_between(step, value_of(place.pixel + 2) - to) : step;
    const double t = place.fraction;
    const double value = from + t * (first + t * (3 * step - 2 * first - last + t * (first + last - 2 * step)));
    return std::clamp(value, std::min(from, to), std::max(from, to));
}

/// The first and last pixel whose samples bound the values in a range.
std::array<int, 2> pixels_around(Interval range, double pixel_size, int pixels) {
    const Place first = place_of(range.low / pixel_size, pixels);
    const Place last = place_of(range.high / pixel_size, pixels);
    return {range.maybe_nan ? 0 : first.pixel, last.pixel + (last.fraction > 0 ? 1 : 0)};
}

}  // namespace

void Picture::Extremes::include(Extremes other) {
    lowest = std::min(lowest, other.lowest);
    highest = std::max(highest, other.highest);
}

Picture::Picture(int width, std::vector<std::uint16_t> shades)
    : width_(width),
      height_(static_cast<int>(shades.size() / width)),
      units_{.white = 65'535},
      samples_(std::move(shades)) {
    add_levels();
}

Picture::Picture(int width, std::vector<float> samples, Units units)
    : width_(width), height_(static_cast<int>(samples.size() / width)), units_(units), samples_(std::move(samples)) {
    add_levels();
}

Picture::Extremes Picture::pixel(int index) const {
    const float sample = std::visit([&](const auto& samples) { return static_cast<float>(samples[index]); }, samples_);
    return {sample, sample};
}

void Picture::add_levels() {
    const auto add_level = [&](int shift, int finer_shift, auto extremes_at) {
        const auto across = [](int pixels, int by) { return ((pixels - 1) >> by) + 1; };
        Level level{shift, across(width_, shift)};
        level.squares.resize(static_cast<std::size_t>(level.width) * across(height_, shift));
        const int columns = across(width_, finer_shift);
        const int by = shift - finer_shift;
        for (int row = 0; row < across(height_, finer_shift); ++row) {
            for (int column = 0; column < columns; ++column) {
                level.squares[(row >> by) * level.width + (column >> by)].include(extremes_at(row * columns + column));
            }
        }
        levels_.push_back(std::move(level));
    };
    add_level(finest_shift, 0, [&](int index) { return pixel(index); });
    for (int shift = finest_shift; levels_.back().squares.size() > 1; ++shift) {
        add_level(shift + 1, shift, [&](int index) { return levels_.back().squares[index]; });
    }
}

double Picture::at(double x, double z) const {
    const Place column = place_of(x / units_.pixel_width, width_);
    const Place row = place_of(z / units_.pixel_height, height_);
    const auto in_grid = [&](const auto& samples) {
        return interpolate(row, height_, [&](int j) {
            return interpolate(column, width_, [&](int i) { return static_cast<double>(samples[j * width_ + i]); });
        });
    };
    return std::visit(in_grid, samples_) / units_.white;
}

Interval Picture::bounds(Interval x, Interval z) const {
    constexpr int most_across = 8;
    const std::array<int, 2> columns = pixels_around(x, units_.pixel_width, width_);
    const std::array<int, 2> rows = pixels_around(z, units_.pixel_height, height_);
    Extremes found;
    const auto search = [&](int shift, int width, auto extremes_at) {
        for (int row = rows[0] >> shift; row <= rows[1] >> shift; ++row) {
            for (int column = columns[0] >> shift; column <= columns[1] >> shift; ++column) {
                found.include(extremes_at(row * width + column));
            }
        }
    };
    const int span = std::max(columns[1] - columns[0], rows[1] - rows[0]);
    if (span < most_across) {
        search(0, width_, [&](int index) { return pixel(index); });
    } else {
        const Level& level =
            *std::ranges::find_if(levels_, [&](const Level& any) { return span >> any.shift < most_across; });
        search(level.shift, level.width, [&](int index) { return level.squares[index]; });
    }
    return Interval::between(found.lowest / units_.white, found.highest / units_.white);
}

}  // namespace fieldstone::formula
