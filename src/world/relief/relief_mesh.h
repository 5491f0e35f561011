#pragma once

#include <optional>
#include <vector>

#include "base/hash.h"
#include "terrain/height_survey.h"
#include "terrain/vegetation/tree.h"
#include "world/relief/relief_paint.h"

namespace fieldstone::world {

/// A square of the relief, in a quadtree. Each level up has twice the stride.
struct PatchKey {
    /// The cells along a side. The grid's outer columns lie beyond the patch, and give the slopes at its edge.
    static constexpr int cells = terrain::HeightGrid::side - 3;

    int level = 0;
    int x = 0;
    int z = 0;

    [[nodiscard]] static PatchKey containing(glm::dvec2 place, int level);

    [[nodiscard]] int stride() const { return 1 << level; }
    [[nodiscard]] double width() const { return cells * stride(); }

    /// The x and z of the patch's first vertex, which is at the centre of a block.
    [[nodiscard]] glm::dvec2 corner() const { return glm::dvec2(x, z) * width() + 0.5; }

    [[nodiscard]] PatchKey child(int index) const { return {level - 1, 2 * x + index % 2, 2 * z + index / 2}; }

    friend constexpr bool operator==(PatchKey, PatchKey) = default;
};

struct PatchKeyHash {
    std::size_t operator()(PatchKey key) const noexcept {
        return static_cast<std::size_t>(hash_of(key.level, key.x, key.z));
    }
};

/// Water is not a mesh of its own: a vertex is drawn at the higher of its ground and its water, less its drop.
struct ReliefVertex {
    glm::vec3 ground{};  ///< relative to the mesh's origin
    glm::vec3 normal{};  ///< points down on an underside, which water never lifts
    glm::vec3 water_normal{0, 1, 0};
    float water = 0;   ///< below the ground where that is dry, so that the shore falls between vertices
    float drop = 0;    ///< how far a skirt hangs down; skirts close the gaps between patches of different levels
    float hollow = 0;  ///< how far the vertex lies below its neighbours along the normal, in strides
    float canopy = 0;  ///< how much trees shade the vertex, from 0 to 1
    ReliefPaint paint;
    terrain::ColumnStream stream;  ///< a river that is narrower than a stride is a line painted on the ground
};

struct ReliefTree {
    glm::vec3 root{};  ///< relative to the mesh's origin
    recipe::TreeShape shape = recipe::TreeShape::round;
    Block trunk;
    Block leaves;
    int height = 0;
    int radius = 0;
    std::uint64_t hash = 0;
};

/// What there is to draw of one patch. It never changes once published.
struct ReliefMesh {
    static constexpr int side = PatchKey::cells + 1;

    /// The last level with trees.
    static constexpr int tree_level = 2;

    PatchKey key;
    glm::dvec3 origin{};
    float lowest = 0;  ///< the range of heights that is drawn, trees aside
    float highest = 0;
    std::vector<ReliefVertex> vertices;  ///< begins with the top, `side` rows of `side`
    std::vector<std::uint16_t> indices;  ///< three for each triangle, anticlockwise from outside
    std::vector<float> surface;          ///< the height of ground or water at each vertex of the top; NaN at holes
    std::vector<ReliefTree> trees;

    /// The height above `origin` at an x and z relative to it, or nothing at a hole. Beyond the patch, the height
    /// of its edge.
    [[nodiscard]] std::optional<float> surface_at(glm::vec2 place) const;
};

/// Samples and triangulates a patch. Ground with void beneath it gets an underside that meets the top at the rim.
[[nodiscard]] ReliefMesh build_relief_mesh(PatchKey key, int base, const terrain::HeightSurvey& survey,
                                           terrain::HeightSampler& sampler);

}  // namespace fieldstone::world
