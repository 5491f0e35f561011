#include "render/block_faces.h"

#include <algorithm>
#include <set>

#include <glm/vector_relational.hpp>

#include "base/coordinates.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::render {
namespace {

const shapes::Geometry& geometry_or_cube(Block block) {
    static const shapes::Geometry cube = [] {
        const shapes::SmallBox whole{glm::ivec3(0), glm::ivec3(shapes::sixteenths)};
        shapes::Geometry geometry({{whole, blocks::air}}, {});
        geometry.bulk = {whole};
        return geometry;
    }();
    return block.is_shaped() ? *shapes::parts_of(block).geometry : cube;
}

glm::vec3 in_blocks(glm::ivec3 sixteenths) {
    return glm::vec3(sixteenths) / float{shapes::sixteenths};
}

/// Whether the boxes' surface bends along the line that runs for a sixteenth from a point along an axis.
bool is_crease(std::span<const shapes::SmallBox> boxes, glm::ivec3 point, int axis) {
    const auto is_filled = [&](int back_u, int back_v) {
        const glm::ivec3 cube = point - normal_of(face_on((axis + 1) % 3, true)) * back_u -
                                normal_of(face_on((axis + 2) % 3, true)) * back_v;
        return std::ranges::any_of(boxes, [&](const shapes::SmallBox& box) {
            return glm::all(glm::greaterThanEqual(cube, box.low)) && glm::all(glm::lessThan(cube, box.high));
        });
    };
    const std::array around{is_filled(0, 0), is_filled(1, 0), is_filled(0, 1), is_filled(1, 1)};
    return !(around[0] == around[1] && around[2] == around[3]) && !(around[0] == around[2] && around[1] == around[3]);
}

/// Adds the creases on the line that crosses the cell from `start` along an axis.
void add_creases(std::span<const shapes::SmallBox> boxes, glm::ivec3 start, int axis, std::vector<BlockEdge>& edges) {
    const glm::ivec3 step = normal_of(face_on(axis, true));
    bool was_crease = false;
    for (glm::ivec3 point = start; point[axis] < shapes::sixteenths; point += step) {
        const bool is_on_crease = is_crease(boxes, point, axis);
        if (is_on_crease && !was_crease) {
            edges.push_back({in_blocks(point), {}});
        }
        if (is_on_crease) {
            edges.back()[1] = in_blocks(point + step);
        }
        was_crease = is_on_crease;
    }
}

std::vector<BlockEdge> edges_of_union(std::span<const shapes::SmallBox> boxes) {
    std::array<std::set<int>, 3> planes;
    for (const shapes::SmallBox& box : boxes) {
        for (int axis = 0; axis < 3; ++axis) {
            planes[axis].insert({box.low[axis], box.high[axis]});
        }
    }
    std::vector<BlockEdge> edges;
    for (int axis = 0; axis < 3; ++axis) {
        for (const int u : planes[(axis + 1) % 3]) {
            for (const int v : planes[(axis + 2) % 3]) {
                glm::ivec3 start(0);
                start[(axis + 1) % 3] = u;
                start[(axis + 2) % 3] = v;
                add_creases(boxes, start, axis, edges);
            }
        }
    }
    return edges;
}

std::vector<BlockEdge> edges_of_polygons(std::span<const shapes::ShapeFace> faces) {
    std::vector<BlockEdge> edges;
    for (const shapes::ShapeFace& face : faces) {
        for (std::size_t i = 0; i < face.corners.size(); ++i) {
            const glm::vec3 from = in_blocks(face.corners[i]);
            const glm::vec3 to = in_blocks(face.corners[(i + 1) % face.corners.size()]);
            if (from != to && std::ranges::count(edges, BlockEdge{to, from}) == 0) {
                edges.push_back({from, to});
            }
        }
    }
    return edges;
}

}  // namespace

std::vector<BlockFace> faces_of(Block block) {
    const Block own = block.is_shaped() ? block.material() : block;
    std::vector<BlockFace> faces;
    for (const shapes::ShapeFace& face : geometry_or_cube(block).faces) {
        faces.push_back({.side = face.side, .cube = face.material == blocks::air ? own : face.material});
        std::ranges::transform(face.corners, faces.back().corners.begin(), in_blocks);
    }
    return faces;
}

std::vector<BlockEdge> edges_of(Block block) {
    const shapes::Geometry& geometry = geometry_or_cube(block);
    return geometry.boxes.empty() ? edges_of_polygons(geometry.faces) : edges_of_union(geometry.bulk);
}

}  // namespace fieldstone::render
