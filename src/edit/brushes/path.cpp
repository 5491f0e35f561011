#include "edit/brushes/path.h"

#include <cmath>
#include <unordered_set>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/box_geometry.h"
#include "base/text.h"
#include "edit/brushes/land.h"
#include "edit/brushes/land_finder.h"
#include "edit/brushes/trees.h"
#include "edit/drawing/mask.h"
#include "edit/drawing/pattern.h"
#include "terrain/ground.h"

namespace fieldstone::edit {
namespace {

constexpr std::uint64_t longest_path = 20'000;

/// How far above and below its curve a path looks for the ground.
constexpr int path_height_reach = 32;

/// The point at `t` from `p[1]` to `p[2]` on a Catmull-Rom spline.
glm::dvec3 spline_point(const std::array<glm::dvec3, 4>& p, double t) {
    const glm::dvec3 cubic = 3.0 * (p[1] - p[2]) + p[3] - p[0];
    const glm::dvec3 square = 2.0 * p[0] - 5.0 * p[1] + 4.0 * p[2] - p[3];
    return p[1] + 0.5 * t * (p[2] - p[0] + t * (square + t * cubic));
}

/// The cells of a smooth curve through some points. Each shares a side with the next, as fences and rails need.
std::vector<BlockPos> curve_through(const std::vector<BlockPos>& points) {
    std::vector<BlockPos> cells{points.front()};
    const auto point = [&](std::ptrdiff_t i) {
        return corner_of(points[std::clamp<std::ptrdiff_t>(i, 0, std::ssize(points) - 1)]) + 0.5;
    };
    for (std::ptrdiff_t i = 0; i + 1 < std::ssize(points); ++i) {
        const glm::dvec3 span = glm::abs(point(i + 1) - point(i));
        const auto steps = static_cast<std::int64_t>(2 * (span.x + span.y + span.z)) + 1;
        for (std::int64_t step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / static_cast<double>(steps);
            const BlockPos next =
                block_containing(spline_point({point(i - 1), point(i), point(i + 1), point(i + 2)}, t));
            for (int axis = 0; cells.back() != next && cells.size() <= longest_path; axis = (axis + 1) % 3) {
                if (const int gap = offset_between(cells.back(), next)[axis]; gap != 0) {
                    cells.push_back(cells.back() + normal_of(face_on(axis, gap > 0)));
                }
            }
            if (cells.size() > longest_path) {
                throw Error("that is too long: the limit for a path is " + counted(longest_path, "block"));
            }
        }
    }
    return cells;
}

/// The top nearest to a cell, or the surface of the water over it. There is none where a wall stands.
std::optional<BlockPos> footing_near(const LandFinder& land, BlockPos cell) {
    const int highest = cell.y + path_height_reach;
    const int lowest = cell.y - path_height_reach;
    const auto bears = [&] { return land.is_land(cell) || land.canvas().at(cell).is_liquid(); };
    while (cell.y < highest && bears()) {
        ++cell.y;
    }
    while (cell.y > lowest && !bears()) {
        --cell.y;
    }
    const bool is_open = !terrain::is_ground(land.canvas().at(cell + normal_of(Face::pos_y)));
    return is_open && lowest < cell.y && cell.y < highest ? std::optional(cell) : std::nullopt;
}

class PathPainter {
public:
    PathPainter(const Path& path, const Box& box, const std::optional<Terrain>& formula,
                const std::shared_ptr<const terrain::BlockCache>& world)
        : path_(path), canvas_(world), mask_(path.paint.mask, formula, world), pattern_(path.paint.pattern, box) {}

    [[nodiscard]] ChunkChanges paint(const std::vector<BlockPos>& curve, Progress& progress) {
        const int width = path_.width;
        const int shift = 1 - width % 2;  // an even width has its middle between two cells
        progress.expect(curve.size());
        for (const BlockPos centre : curve) {
            progress.advance();
            for_each_position({{-width / 2, 0, -width / 2}, {width / 2, 0, width / 2}}, [&](BlockPos offset) {
                const glm::ivec2 doubled(2 * offset.x - shift, 2 * offset.z - shift);
                if (doubled.x * doubled.x + doubled.y * doubled.y < width * width) {
                    lay(centre + glm::ivec3(offset.x, 0, offset.z));
                }
            });
        }
        if (laid_.empty() && !path_.is_floating) {
            throw Error(
                fmt::format("there is no open ground within {} blocks above or below the path", path_height_reach));
        }
        return canvas_.changes();
    }

private:
    void lay(BlockPos cell) {
        if (path_.is_floating) {
            return mask_.allows(cell) ? canvas_.set(cell, pattern_.at(cell)) : void();
        }
        const std::optional<BlockPos> top = footing_near(land_, cell);
        if (top && laid_.insert({top->x, top->y, top->z}).second &&
            mask_.allows(*top + glm::ivec3(0, mask_.is_above_surface() ? 1 : 0, 0))) {
            take_tree(canvas_, *top);
            cover_top(canvas_, *top, pattern_.at(*top));
        }
    }

    const Path& path_;
    Canvas canvas_;
    LandFinder land_{canvas_, LandFinder::Sight::under_roofs, path_.points.front()};
    std::unordered_set<ChunkPos, ChunkPosHash> laid_;  ///< the tops so far, in blocks
    MaskFinder mask_;
    PatternSampler pattern_;
};

}  // namespace

Stroke stroke_of(const Path& path, const StrokeContext& context) {
    const std::vector<BlockPos> curve = curve_through(path.points);
    const int out = path.width / 2 + (path.is_floating ? 0 : tree_reach);
    const glm::ivec3 down(out, path.is_floating ? 0 : path_height_reach + tree_reach, out);
    const glm::ivec3 up(out, path.is_floating ? 0 : path_height_reach + tree_height, out);
    TouchedChunks chunks;
    Box box{curve.front(), curve.front()};
    for (const BlockPos cell : curve) {
        chunks.add({cell + -down, cell + up});
        box = enclosing(box, {cell, cell});
    }
    chunks.require_few();
    const auto draw = [path, curve, box, context, formula = shape_of(path.paint.mask, context)](Progress& progress) {
        const auto world = std::make_shared<terrain::BlockCache>(context.terrain(), context.edits);
        return PathPainter(path, box, formula, world).paint(curve, progress);
    };
    return stroke_drawn_by(chunks, draw);
}

}  // namespace fieldstone::edit
