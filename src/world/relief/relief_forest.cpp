#include "world/relief/relief_forest.h"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "terrain/vegetation/stamp.h"

namespace fieldstone::world {
namespace {

/// Shade reaches this far from a trunk at most, so trees this far outside a patch count.
constexpr float shade_reach = 6;

/// How far a tree's ground may be from the surface, which is only sampled.
float tolerance_of(const ReliefMesh& mesh) {
    return 2 + static_cast<float>(mesh.key.stride());
}

/// The blocks of a column of chunks that may be under a tree, or nothing if the column is all holes.
std::optional<Box> ground_within(const ReliefMesh& mesh, ChunkPos column) {
    const glm::dvec3 corner = corner_of(origin_of(column)) - mesh.origin;
    const auto vertex_at = [&](double place) {
        return std::clamp(static_cast<int>(std::floor(place / mesh.key.stride())), 0, PatchKey::cells);
    };
    const Box vertices{{vertex_at(corner.x), 0, vertex_at(corner.z)},
                       {vertex_at(corner.x + chunk_size + mesh.key.stride()), 0,
                        vertex_at(corner.z + chunk_size + mesh.key.stride())}};
    float low = std::numeric_limits<float>::quiet_NaN();
    float high = low;
    for_each_position(vertices, [&](BlockPos vertex) {
        low = std::fmin(low, mesh.surface[vertex.z * ReliefMesh::side + vertex.x]);
        high = std::fmax(high, mesh.surface[vertex.z * ReliefMesh::side + vertex.x]);
    });
    if (std::isnan(low)) {
        return std::nullopt;
    }
    return Box{block_containing(mesh.origin + glm::dvec3(corner.x, low - tolerance_of(mesh) - 1, corner.z)),
               block_containing(mesh.origin + glm::dvec3(corner.x, high + tolerance_of(mesh), corner.z))};
}

void shade_ground(ReliefMesh& mesh, glm::vec2 trunk, int radius) {
    const auto stride = static_cast<float>(mesh.key.stride());
    const float reach = std::min(static_cast<float>(radius) + 2, shade_reach);
    const glm::ivec2 first = glm::max(glm::ivec2(glm::ceil((trunk - reach) / stride)), 0);
    const glm::ivec2 last = glm::min(glm::ivec2(glm::floor((trunk + reach) / stride)), PatchKey::cells);
    for_each_position({{first.x, 0, first.y}, {last.x, 0, last.y}}, [&](BlockPos at) {
        const float away = distance(glm::vec2(at.x, at.z) * stride, trunk);
        float& canopy = mesh.vertices[at.z * ReliefMesh::side + at.x].canopy;
        canopy = glm::mix(1.0f, canopy, glm::smoothstep(0.2f * reach, reach, away));
    });
}

void plant(ReliefMesh& mesh, const terrain::Tree& tree) {
    const glm::vec3 root = corner_of(tree.ground) + glm::dvec3(0.5, 1, 0.5) - mesh.origin;
    const glm::vec2 place(root.x, root.z);
    const std::optional<float> surface = mesh.surface_at(place);
    const bool is_buried = tree.rule->stamp && tree.rule->stamp->height() == 0;
    if (is_buried || !surface || std::abs(*surface - root.y) > tolerance_of(mesh)) {
        return;
    }
    const terrain::TreeRule& rule = *tree.rule;
    shade_ground(mesh, place, rule.shape == recipe::TreeShape::column ? 0 : tree.radius);
    if (std::min(place.x, place.y) >= 0 && std::max(place.x, place.y) < mesh.key.width()) {
        mesh.trees.push_back(
            {{place.x, *surface, place.y}, rule.shape, rule.trunk, rule.leaves, tree.height, tree.radius, tree.hash});
    }
}

}  // namespace

void plant_trees(ReliefMesh& mesh, terrain::TreeFinder& finder) {
    const ChunkPos first = chunk_of(block_containing(mesh.origin - double{shade_reach}));
    const ChunkPos last = chunk_of(block_containing(mesh.origin + mesh.key.width() + double{shade_reach}));
    for_each_position({{first.x, 0, first.z}, {last.x, 0, last.z}}, [&](BlockPos column) {
        const std::optional<Box> ground = ground_within(mesh, {column.x, 0, column.z});
        if (!ground) {
            return;
        }
        for (ChunkPos chunk = chunk_of(ground->min); chunk.y <= chunk_of(ground->max).y; ++chunk.y) {
            for (const terrain::Tree& tree : finder.trees_near(chunk)) {
                if (chunk_of(tree.ground) == chunk) {
                    plant(mesh, tree);
                }
            }
        }
    });
}

}  // namespace fieldstone::world
