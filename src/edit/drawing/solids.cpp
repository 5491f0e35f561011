#include "edit/drawing/solids.h"

#include <cmath>

#include <glm/common.hpp>

#include "voxel/cell_masks.h"

namespace fieldstone::edit {
namespace {

/// Which cells belong to a `Solid`. Past an open end the shape goes on, so that a hollow one has no lid there.
class SolidTest {
public:
    explicit SolidTest(const Solid& solid)
        : kind_(solid.kind),
          axis_(axis_of(solid.towards)),
          direction_(is_positive(solid.towards) ? 1 : -1),
          middle_((corner_of(solid.box.min) + corner_of(solid.box.max)) / 2.0),
          size_(corner_of(solid.box.max) - corner_of(solid.box.min) + 1.0) {}

    /// The point around which the shape only ever narrows.
    [[nodiscard]] glm::dvec3 core() const {
        glm::dvec3 core = middle_;
        core[axis_] -= is_pointed() ? direction_ * size_[axis_] : 0;
        return core;
    }

    [[nodiscard]] bool operator()(glm::dvec3 cell) const {
        const glm::dvec3 offset = 2.0 * (cell - middle_);
        const glm::dvec3 unit = glm::abs(offset / size_);  // below 1 within the box
        const glm::dvec2 across(unit[(axis_ + 1) % 3], unit[(axis_ + 2) % 3]);
        const double squared = across.x * across.x + across.y * across.y;
        switch (kind_) {
            case Solid::Kind::box: return std::max({unit.x, unit.y, unit.z}) < 1;
            case Solid::Kind::walls: return std::max(across.x, across.y) < 1;
            case Solid::Kind::cylinder: return squared <= 1;
            case Solid::Kind::ellipsoid: return squared + unit[axis_] * unit[axis_] <= 1;
            default: break;
        }
        const double layer = std::max((direction_ * offset[axis_] + size_[axis_] - 1) / 2, 0.0);
        const double width = 1 - layer / size_[axis_];
        const bool is_on_axis = std::max(std::abs(offset[(axis_ + 1) % 3]), std::abs(offset[(axis_ + 2) % 3])) <= 1;
        const bool is_within =
            kind_ == Solid::Kind::cone ? squared <= width * width : std::max(across.x, across.y) < width - 1e-12;
        return width > 0 && (is_within || is_on_axis);
    }

private:
    [[nodiscard]] bool is_pointed() const { return kind_ == Solid::Kind::cone || kind_ == Solid::Kind::pyramid; }

    Solid::Kind kind_;
    int axis_;
    double direction_;
    glm::dvec3 middle_;
    glm::dvec3 size_;
};

struct BallTest {
    glm::dvec3 centre;
    double radius;

    [[nodiscard]] glm::dvec3 core() const { return centre; }

    [[nodiscard]] bool operator()(glm::dvec3 cell) const {
        const glm::dvec3 offset = cell - centre;
        return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z <= radius * radius;
    }
};

/// The cells of a convex shape among the 34 from `start` along x. It searches for each end of their run by halving.
template <typename Test>
std::uint64_t wide_row(const Test& is_inside, glm::dvec3 start) {
    const auto has = [&](int x) { return is_inside(start + glm::dvec3(x, 0, 0)); };
    const auto deepest = static_cast<int>(std::clamp(is_inside.core().x - start.x, 0.0, chunk_size + 1.0));
    if (!has(deepest)) {
        return 0;
    }
    const auto end_towards = [&](int outside) {
        int inside = deepest;
        while (std::abs(outside - inside) > 1) {
            const int middle = (inside + outside) / 2;
            (has(middle) ? inside : outside) = middle;
        }
        return inside;
    };
    return (std::uint64_t{2} << end_towards(chunk_size + 2)) - (std::uint64_t{1} << end_towards(-1));
}

/// The cells of a convex shape in a chunk. A hollow shape keeps those with a side that is not covered.
template <typename Test>
ChunkMask convex_cells(const Test& is_inside, bool is_hollow, ChunkPos position) {
    constexpr int side = chunk_size + 2;
    const glm::dvec3 low = corner_of(origin_of(position)) - 1.0;
    const glm::dvec3 high = low + (side - 1.0);
    int corners_inside = 0;
    for_each_position({{}, {1, 1, 1}},
                      [&](BlockPos corner) { corners_inside += is_inside(glm::mix(low, high, corner_of(corner))); });
    if (corners_inside == 8 || !is_inside(glm::clamp(is_inside.core(), low, high))) {
        return corners_inside == 8 && !is_hollow ? all_cells : ChunkMask{};
    }
    std::array<std::array<std::uint64_t, side>, side> rows{};
    for_each_position({{}, {0, side - 1, side - 1}},
                      [&](BlockPos row) { rows[row.y][row.z] = wide_row(is_inside, low + corner_of(row)); });
    ChunkMask cells;
    for_each_position({{0, 1, 1}, {0, chunk_size, chunk_size}}, [&](BlockPos at) {
        const std::uint64_t row = rows[at.y][at.z];
        const std::uint64_t covered = row << 1 & row >> 1 & rows[at.y - 1][at.z] & rows[at.y + 1][at.z] &
                                      rows[at.y][at.z - 1] & rows[at.y][at.z + 1];
        cells[row_index(at.y - 1, at.z - 1)] = static_cast<RowMask>((is_hollow ? row & ~covered : row) >> 1);
    });
    return cells;
}

template <typename Test>
Stroke convex_stroke(const Test& is_inside, bool is_hollow, const Box& box, Block block) {
    return stroke_with(box, [=](ChunkPos position, ChunkBuilder& edits) {
        return paint_cells(box, block, position, convex_cells(is_inside, is_hollow, position), edits);
    });
}

}  // namespace

Stroke stroke_of(const Solid& solid) {
    return convex_stroke(SolidTest(solid), solid.is_hollow, solid.box, solid.paint.block());
}

Stroke stroke_of(const Sphere& sphere) {
    return convex_stroke(BallTest{corner_of(sphere.centre), sphere.radius}, sphere.is_hollow, box_around(sphere),
                         sphere.paint.block());
}

}  // namespace fieldstone::edit
