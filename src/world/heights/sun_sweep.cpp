#include "world/heights/sun_sweep.h"

#include <cmath>

#include "world/heights/half_floats.h"

namespace fieldstone::world {
namespace {

/// A square in the coordinates of a sweep, cut into *steps*: a whole number of them to each cell. Line j crosses row i
/// at the step `j + shift(i)` of the other axis.
class SweptSquare {
public:
    SweptSquare(const MapSquare& square, const SweepAxes& axes, int steps_per_cell)
        : side_(square.side * steps_per_cell), drifts_up_(axes.drift >= 0) {
        const glm::ivec2 first =
            (square.first - (glm::ivec2(axes.origin.x, axes.origin.z) >> square.level)) * steps_per_cell;
        first_row_ = axes.sign > 0 ? first[axes.axis] : -first[axes.axis] - side_;
        for (int row = first_row_; row < first_row_ + side_; ++row) {
            shifts_.push_back(static_cast<int>(std::floor(0.5 + axes.drift * (row + 0.5))) - first[1 - axes.axis]);
        }
        for (int index = 0; index < side_; ++index) {
            cells_along_.push_back(square.first[axes.axis] +
                                   (axes.sign > 0 ? index : side_ - 1 - index) / steps_per_cell);
            cells_across_.push_back(square.first[1 - axes.axis] + index / steps_per_cell);
        }
    }

    [[nodiscard]] Extent lines() const {
        return {-std::max(shifts_.front(), shifts_.back()), side_ - std::min(shifts_.front(), shifts_.back())};
    }

    /// The rows in which a line is inside the square.
    [[nodiscard]] Extent rows_of(int line) const {
        const auto first_past = [&](int step) {
            const auto is_before = [&](int shift) { return (line + shift < step) == drifts_up_; };
            return first_row_ + static_cast<int>(std::ranges::partition_point(shifts_, is_before) - shifts_.begin());
        };
        return drifts_up_ ? Extent{first_past(0), first_past(side_)} : Extent{first_past(side_), first_past(0)};
    }

    /// The cell in which a line crosses a row, on the axis of the sweep and then on the other axis.
    [[nodiscard]] glm::ivec2 cell_at(int line, int row) const {
        return {cells_along_[row - first_row_], cells_across_[line + shifts_[row - first_row_]]};
    }

    [[nodiscard]] int side() const { return side_; }

private:
    int side_;
    bool drifts_up_;
    int first_row_ = 0;
    std::vector<int> shifts_;  ///< relative to the square's first step
    std::vector<int> cells_along_;
    std::vector<int> cells_across_;
};

/// Follows the lines of a square from row to row.
class LineWalker {
public:
    LineWalker(const HeightMap& map, const SweepAxes& axes, int steps_per_cell)
        : map_(map),
          axes_(axes),
          square_(map.square(), axes, steps_per_cell),
          step_(static_cast<float>(1 << map.square().level) / static_cast<float>(steps_per_cell)) {}

    [[nodiscard]] const SweptSquare& square() const { return square_; }

    /// Calls `write(texel, slot, shade, along)` for each of some rows of a line, and adds their shadows if `casts`.
    template <typename Write>
    void walk(int line, Extent rows, bool casts, ShadeLine& shades, Write write) const {
        const int side = square_.side();
        const int first_texel = floor_modulo(line, side) * side;
        const auto fall = static_cast<float>(axes_.fall);
        for (int row = rows.low, x = floor_modulo(row, side); row < rows.high; ++row, x = x + 1 < side ? x + 1 : 0) {
            const glm::ivec2 cell = square_.cell_at(line, row);
            const int slot = map_.square().slot(axes_.axis == 0 ? cell : glm::ivec2(cell.y, cell.x));
            const ColumnHeights& column = map_.columns()[slot];
            const float along = (static_cast<float>(row) + 0.5f) * step_;
            const auto sheared = [&](int height) {
                return height == ColumnHeights::none ? ShadeLine::no_height
                                                     : static_cast<float>(height - axes_.origin.y) + fall * along;
            };
            // One height cannot tell all the shadows above a cell, so it is true for the lowest surface there.
            const float surface = sheared(column.ground != ColumnHeights::none ? column.ground : column.overhang_high);
            write(first_texel + x, slot, shades.around(surface), along);
            if (casts) {
                shades.add_ground(sheared(column.ground), along);
            }
            if (casts && column.has_overhang()) {
                shades.add_overhang(
                    {sheared(column.overhang_low) - fall * step_, sheared(column.overhang_high), along});
            }
        }
    }

private:
    const HeightMap& map_;
    const SweepAxes& axes_;
    SweptSquare square_;
    float step_;  ///< in blocks
};

/// A line lies a quarter of the way from one coarser line to the next.
ShadeLine entry_of(int line, const SweepEntries& entries) {
    if (entries.lines.empty()) {
        return {};
    }
    const auto coarser = [&](int index) -> const ShadeLine& {
        return entries.lines[std::clamp(index - entries.first_line, 0, static_cast<int>(entries.lines.size()) - 1)];
    };
    return coarser(line >> 1).leaning_to(coarser((line >> 1) + (line & 1) * 2 - 1));
}

}  // namespace

SweepAxes::SweepAxes(BlockPos sweep_origin, glm::dvec3 towards_light) : origin(sweep_origin) {
    const glm::dvec2 away(-towards_light.x, -towards_light.z);
    axis = std::abs(away.x) >= std::abs(away.y) ? 0 : 1;
    sign = away[axis] < 0 ? -1 : 1;
    drift = away[1 - axis] / std::abs(away[axis]);
    fall = fall_of(towards_light);
}

double SweepAxes::fall_of(glm::dvec3 towards_light) const {
    return std::hypot(1.0, drift) * towards_light.y / std::hypot(towards_light.x, towards_light.z);
}

SweepEntries sweep_far(const HeightMap& map, std::span<const std::uint32_t> land, const SweepAxes& axes,
                       const SweepEntries& entries, const std::optional<MapSquare>& finer,
                       std::vector<glm::uvec2>& texels) {
    constexpr float largest_height = 30'000;  // that a half float holds with room to spare
    const MapSquare& square = map.square();
    texels.resize(static_cast<std::size_t>(square.side) * square.side);
    const float per_block = 1 / static_cast<float>(1 << square.level);
    const auto write = [&](int texel, int slot, const ShadeLine::Shade& shade, float along) {
        const float height = per_block * (shade.high - static_cast<float>(axes.fall) * along);
        const float distance = shade.high > ShadeLine::no_height ? per_block * (along - shade.from) : 0;
        texels[texel] = {
            pack_halves(std::clamp(height, -largest_height, largest_height), std::min(distance / 16, largest_height)),
            land[slot]};
    };

    // The finer square is taken a cell wider, since each of its lines lies between two of these.
    const MapSquare inner = finer ? MapSquare{square.level, finer->side / 2 + 2, finer->first / 2 - 1} : square;
    const SweptSquare swept_inner(inner, axes, 1);
    SweepEntries handed_on{swept_inner.lines().low};
    const LineWalker walker(map, axes, 1);
    const Extent lines = walker.square().lines();
    for (int line = lines.low; line < lines.high; ++line) {
        ShadeLine shades = entry_of(line, entries);
        Extent rows = walker.square().rows_of(line);
        if (finer && swept_inner.lines().contains(line)) {
            const int entry_row = swept_inner.rows_of(line).low;
            walker.walk(line, {rows.low, entry_row}, true, shades, write);
            handed_on.lines.push_back(shades);
            rows.low = entry_row;
        }
        walker.walk(line, rows, finer.has_value(), shades, write);
    }
    return handed_on;
}

void sweep_near(const HeightMap& map, const SweepAxes& axes, float middle, std::vector<std::uint16_t>& texels) {
    const LineWalker walker(map, axes, NearShadows::texels_per_block);
    texels.resize(static_cast<std::size_t>(walker.square().side()) * walker.square().side());
    const float lowest = static_cast<float>(axes.fall) * middle - NearShadows::range / 2;
    const auto write = [&](int texel, int /*slot*/, const ShadeLine::Shade& shade, float /*along*/) {
        constexpr float most = std::numeric_limits<std::uint16_t>::max();
        texels[texel] =
            static_cast<std::uint16_t>(std::clamp((shade.high - lowest) * (most / NearShadows::range), 0.0f, most));
    };
    const Extent lines = walker.square().lines();
    for (int line = lines.low; line < lines.high; ++line) {
        ShadeLine shades;
        walker.walk(line, walker.square().rows_of(line), true, shades, write);
    }
}

}  // namespace fieldstone::world
