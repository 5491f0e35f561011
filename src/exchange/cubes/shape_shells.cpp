// The planes of a shape's boxes cut its cell into a small uneven grid. That grid is meshed as if it were one of blocks,
// and then stretched back.

#include "exchange/cubes/shape_shells.h"

#include <cmath>
#include <mutex>

#include <glm/common.hpp>

#include "exchange/cubes/block_faces.h"
#include "texture/block_colours.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::exchange {
namespace {

struct ShellCorner {
    glm::vec3 position;  ///< in blocks from the cell's lowest corner
    glm::vec3 nudge{};   ///< in gaps
};

/// Three corners for each triangle.
using Shell = std::vector<ShellCorner>;

/// The heights along an axis at which boxes begin or end, in rising order.
std::vector<int> planes_along(int axis, std::span<const shapes::SmallBox> boxes) {
    std::vector<int> planes;
    for (const auto& [low, high] : boxes) {
        planes.insert(planes.end(), {low[axis], high[axis]});
    }
    std::ranges::sort(planes);
    planes.erase(std::unique(planes.begin(), planes.end()), planes.end());
    return planes;
}

Shell shell_of_boxes(std::span<const shapes::SmallBox> boxes) {
    const std::array planes{planes_along(0, boxes), planes_along(1, boxes), planes_along(2, boxes)};
    const auto in_grid = [&](glm::ivec3 point) {
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] = static_cast<int>(std::ranges::find(planes[axis], point[axis]) - planes[axis].begin());
        }
        return BlockPos() + point;
    };
    PaddedBlocks grid;
    for (const auto& [low, high] : boxes) {
        for_each_position({in_grid(low), in_grid(high) + glm::ivec3(-1)}, [&](BlockPos p) {
            grid.blocks[PaddedBlocks::index_of({p.x, p.y, p.z})] = blocks::stone;
        });
    }

    // Without its nudge, a vertex lies on a plane or halfway between two.
    constexpr float grid_gap = 0.125f;
    const Patch patch = manifold_faces(grid, grid_gap).patches[{}];
    Shell shell;
    for (const std::uint32_t index : patch.indices) {
        const glm::vec3 nudged = patch.vertices[index].position;
        const glm::ivec3 halves = glm::round(2.0f * nudged);
        glm::vec3 twice{};
        for (int axis = 0; axis < 3; ++axis) {
            twice[axis] = static_cast<float>(planes[axis][halves[axis] / 2] + planes[axis][(halves[axis] + 1) / 2]);
        }
        shell.push_back({twice / (2.0f * shapes::sixteenths), (nudged - glm::vec3(halves) / 2.0f) / grid_gap});
    }
    return shell;
}

Shell shell_of_faces(std::span<const shapes::ShapeFace> faces) {
    Shell shell;
    for (const shapes::ShapeFace& face : faces) {
        const std::array corners{0, 1, 2, 0, 2, 3};
        for (const int corner : std::span(corners).first(face.corners[2] == face.corners[3] ? 3 : 6)) {
            shell.push_back({glm::vec3(face.corners[corner]) / float{shapes::sixteenths}});
        }
    }
    return shell;
}

/// Whether the triangles around each vertex form one closed fan, of at least three.
bool is_closed_manifold(const Shell& shell) {
    using Point = std::array<float, 3>;
    const auto corner = [&](std::size_t index, std::size_t ahead) {
        const glm::vec3 at = shell[index - index % 3 + (index + ahead) % 3].position;
        return Point{at.x, at.y, at.z};
    };
    std::map<Point, std::map<Point, Point>> fans;  // around each vertex, the neighbour that follows each neighbour
    for (std::size_t index = 0; index < shell.size(); ++index) {
        if (!fans[corner(index, 0)].emplace(corner(index, 1), corner(index, 2)).second) {
            return false;
        }
    }
    for (auto& [vertex, fan] : fans) {
        const bool is_flat = fan.size() < 3;
        const Point first = fan.begin()->first;
        Point next = first;
        while (const auto link = fan.extract(next)) {
            next = link.mapped();
        }
        if (is_flat || next != first || !fan.empty()) {
            return false;
        }
    }
    return true;
}

/// Loose faces that close nothing, such as those of a rising rail, cannot be printed. The bulk stands in for them.
Shell make_shell(const shapes::Geometry& geometry) {
    if (geometry.has_loose_faces) {
        Shell shell = shell_of_faces(geometry.faces);
        return is_closed_manifold(shell) ? shell : shell_of_boxes(geometry.bulk);
    }
    std::vector<shapes::SmallBox> boxes;
    std::ranges::transform(geometry.boxes, std::back_inserter(boxes), &shapes::FilledBox::box);
    return shell_of_boxes(boxes);
}

/// A shell is made when it is first needed, and lasts as long as the process, as its geometry does.
const Shell& shell_of(const shapes::Geometry& geometry) {
    struct Shells {
        std::mutex mutex;
        std::map<const shapes::Geometry*, Shell> made;
    };
    static auto* const shells = new Shells;
    const std::scoped_lock lock(shells->mutex);
    if (!shells->made.contains(&geometry)) {
        shells->made.emplace(&geometry, make_shell(geometry));
    }
    return shells->made.at(&geometry);
}

}  // namespace

void add_shell(Patch& patch, glm::ivec3 cell, Block block, float gap) {
    const std::uint32_t colour = texture::colour_of(block);
    for (const auto& [position, nudge] : shell_of(*shapes::parts_of(block).geometry)) {
        const glm::vec3 outwards = 2.0f * position - 1.0f;
        patch.indices.push_back(static_cast<std::uint32_t>(patch.vertices.size()));
        patch.vertices.push_back(
            {.position = glm::vec3(cell) + (position + gap * (nudge + shell_reach * outwards)), .colour = colour});
    }
}

}  // namespace fieldstone::exchange
