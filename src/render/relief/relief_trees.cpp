#include "render/relief/relief_trees.h"

#include <algorithm>
#include <numbers>

#include <glm/geometric.hpp>

namespace fieldstone::render {
namespace {

using recipe::TreeShape;
using world::ReliefTree;

constexpr std::size_t most_trees_on_patch = 256;

/// The profile of a solid of revolution: points of (radius, height) from the bottom up.
using Outline = std::vector<glm::vec2>;

/// The profile of a crown, with the proportions that the trees of blocks have.
Outline crown_of(const ReliefTree& tree, bool is_detailed) {
    const auto top = static_cast<float>(tree.height);
    const float radius = static_cast<float>(tree.radius) + 0.5f;
    const float half = std::max(2.5f, 0.85f * radius);
    const float hem = 1 + top / 5;
    switch (tree.shape) {
        case TreeShape::round:
            if (is_detailed) {
                return {{0, top - half},
                        {0.85f * radius, top - 0.55f * half},
                        {radius, top + 0.1f * half},
                        {0.65f * radius, top + 0.75f * half},
                        {0, top + half}};
            }
            return {{radius, top - half}, {0.85f * radius, top + 0.45f * half}, {0, top + half}};
        case TreeShape::cone:
            if (is_detailed) {
                const float waist = glm::mix(hem, top, 0.5f);
                return {{radius, hem}, {0.4f * radius, waist}, {0.68f * radius, waist - 0.4f}, {0, top + 2.5f}};
            }
            return {{radius, hem}, {0, top + 2.5f}};
        case TreeShape::umbrella: return {{0, top - 1.2f}, {radius, top}, {0, top + 1.4f}};
        case TreeShape::palm: return {{radius, top - 1}, {0.5f * radius, top + 0.8f}, {0, top + 0.6f}};
        case TreeShape::column: break;
    }
    return {};
}

/// How an outline is turned around the trunk.
struct Lathe {
    int sides = 0;
    glm::vec4 colour{};
    float notch = 1;  ///< scales every other side, which makes fronds
};

void add_ring(TreeMesh& mesh, const ReliefTree& tree, const Lathe& lathe, glm::vec2 point, glm::vec2 normal) {
    const auto turn = static_cast<float>(to_unit(scramble(tree.hash)));
    for (int side = 0; side < (point.x == 0 ? 1 : lathe.sides); ++side) {
        const float angle =
            2 * std::numbers::pi_v<float> * (turn + static_cast<float>(side) / static_cast<float>(lathe.sides));
        const glm::vec3 out = point.x == 0 ? glm::vec3(0) : glm::vec3(std::sin(angle), 0, std::cos(angle));
        const float radius = point.x * (side % 2 == 0 ? 1 : lathe.notch);
        mesh.vertices.push_back({tree.root, out * radius + glm::vec3(0, point.y, 0),
                                 normalize(out * normal.x + glm::vec3(0, normal.y, 0)), lathe.colour});
    }
}

/// A ring of no radius is one vertex.
void add_solid(TreeMesh& mesh, const ReliefTree& tree, const Outline& outline, const Lathe& lathe) {
    std::size_t lower = 0;
    for (std::size_t ring = 0; ring < outline.size(); ++ring) {
        const glm::vec2 along = outline[std::min(ring + 1, outline.size() - 1)] - outline[ring == 0 ? 0 : ring - 1];
        const std::size_t upper = mesh.vertices.size();
        add_ring(mesh, tree, lathe, outline[ring], {along.y, -along.x});
        for (int side = 0; ring > 0 && side < lathe.sides; ++side) {
            const auto below = [&](int step) {
                return static_cast<std::uint32_t>(lower + (side + step) % (upper - lower));
            };
            const auto above = [&](int step) {
                return static_cast<std::uint32_t>(upper + (side + step) % (mesh.vertices.size() - upper));
            };
            if (below(0) != below(1)) {
                mesh.indices.insert(mesh.indices.end(), {below(0), below(1), above(0)});
            }
            if (above(0) != above(1)) {
                mesh.indices.insert(mesh.indices.end(), {below(1), above(1), above(0)});
            }
        }
        lower = upper;
    }
}

}  // namespace

TreeMesh model_trees(const world::ReliefMesh& patch, BlockColours& colours) {
    const bool is_detailed = patch.key.level < world::ReliefMesh::tree_level;
    const int sides = is_detailed ? 7 - 2 * patch.key.level : 4;
    TreeMesh mesh;
    for (const ReliefTree& tree : patch.trees) {
        if (hash_of(tree.hash, 1) % patch.trees.size() >= most_trees_on_patch) {
            continue;
        }
        const bool is_palm = tree.shape == TreeShape::palm;
        const auto tone = static_cast<float>(0.95 + 0.35 * to_unit(hash_of(tree.hash, 2)));
        add_solid(mesh, tree, crown_of(tree, is_detailed),
                  {is_palm ? 2 * sides : sides, glm::vec4(tone, tone, tone, 1) * colours.of_side(tree.leaves),
                   is_palm ? 0.35f : 1});
        const auto top = static_cast<float>(tree.height);
        if (tree.shape == TreeShape::column) {
            add_solid(mesh, tree, {{0.6f, -1}, {0.6f, top - 0.4f}, {0, top}}, {sides, colours.of_side(tree.trunk)});
        } else if (is_detailed || is_palm || tree.shape == TreeShape::umbrella) {
            add_solid(mesh, tree, {{0.8f, -2}, {0, top + 0.5f}}, {3, colours.of_side(tree.trunk)});
        }
    }
    return mesh;
}

}  // namespace fieldstone::render
