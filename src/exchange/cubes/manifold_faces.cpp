// Each face of a block stays a polygon of its own, so there are no T-junctions. Only blocks that share a face count as
// joined. Where others touch, their corners move apart; so do the middles of their edges, because both ends of such an
// edge may be joined by way of other blocks.

#include <utility>

#include <glm/common.hpp>

#include "exchange/cubes/block_faces.h"
#include "exchange/cubes/shape_shells.h"
#include "exchange/surface/cube.h"
#include "texture/block_colours.h"

namespace fieldstone::exchange {
namespace {

bool is_cube(Block block) {
    return block.is_solid() && !block.is_shaped();
}

/// The solid cells, among the eight around a point, that are joined to `cell` by faces.
unsigned joined_to(int cell, unsigned solid) {
    unsigned joined = 1U << cell;
    for (unsigned before = 0; std::exchange(before, joined) != joined;) {
        for (int other = 0; other < cube_corners; ++other) {
            const unsigned neighbours = 1U << (other ^ 1) | 1U << (other ^ 2) | 1U << (other ^ 4);
            joined |= has_corner(joined, other) ? neighbours & solid : 0;
        }
    }
    return joined;
}

glm::ivec3 direction_into(unsigned cells) {
    glm::ivec3 sum(0);
    for (int cell = 0; cell < cube_corners; ++cell) {
        sum += has_corner(cells, cell) ? 2 * offset_of(cell) - 1 : glm::ivec3(0);
    }
    return glm::sign(sum);
}

/// The direction in which a point moves, for the face between two of the cells around it.
glm::ivec3 nudge_of(unsigned solid, int full, int empty) {
    if ((solid ^ whole_cube) == (1U << empty | 1U << (empty ^ 7))) {
        return direction_into(1U << empty);  // two hollows that touch by a corner
    }
    const unsigned joined = joined_to(full, solid);
    return joined == solid ? glm::ivec3(0) : direction_into(joined);
}

/// `nudge_of` as a table, indexed by the solid cells around a point, one of those cells, and the axis of its face.
using Nudges = std::array<std::array<std::array<glm::vec3, 3>, cube_corners>, whole_cube + 1>;

const Nudges& nudges() {
    static const Nudges table = [] {
        Nudges all{};
        for (unsigned solid = 0; solid <= whole_cube; ++solid) {
            for (int full = 0; full < cube_corners; ++full) {
                for (int axis = 0; axis < 3; ++axis) {
                    all[solid][full][axis] = nudge_of(solid, full, full ^ 1 << axis);
                }
            }
        }
        return all;
    }();
    return table;
}

class ManifoldMesher {
public:
    ManifoldMesher(const PaddedBlocks& blocks, float gap) : blocks_(blocks), gap_(gap) {}

    void add_face(glm::ivec3 cell, Face face) {
        const glm::ivec3 normal = normal_of(face);
        const glm::vec3 centre = glm::vec3(blocks_.origin + cell) + 0.5f;
        const std::array corners = corners_of(face);
        outline_.clear();
        for (int i = 0; i < 4; ++i) {
            const glm::ivec3 point = cell + offset_of(corners[i]);
            add_point(blocks_.origin + point, nudges_[solid_around(point)][corners[i] ^ 7][axis_of(face)]);

            const glm::ivec3 to_diagonal = offset_of(corners[i]) + offset_of(corners[(i + 1) % 4]) - 1;
            if (is_solid(cell + to_diagonal) && !is_solid(cell + to_diagonal - normal)) {
                add_point(centre + 0.5f * glm::vec3(to_diagonal), -to_diagonal);
            }
        }
        if (outline_.size() > corners.size()) {
            // A fan around a corner would have slivers along the edges that were split.
            outline_.push_back(outline_.front());
            outline_.insert(outline_.begin(), {centre + 0.5f * glm::vec3(normal)});
        }
        const std::uint32_t colour = texture::colour_of(blocks_.at(cell));
        std::ranges::for_each(outline_, [colour](MeshVertex& vertex) { vertex.colour = colour; });
        patch_.add_polygon(outline_);
    }

    void add_shape(glm::ivec3 cell, Block block) { add_shell(shells_, blocks_.origin + cell, block, gap_); }

    [[nodiscard]] SectionMesh finish() {
        SectionMesh section{
            .approximations = {.has_parted_blocks = has_parted_, .has_shells = !shells_.indices.empty()}};
        if (!patch_.indices.empty()) {
            section.patches[{}] = std::move(patch_);
        }
        if (!shells_.indices.empty()) {
            section.patches[shell_material] = std::move(shells_);
        }
        return section;
    }

private:
    [[nodiscard]] bool is_solid(glm::ivec3 cell) const { return is_cube(blocks_.at(cell)); }

    [[nodiscard]] unsigned solid_around(glm::ivec3 point) const {
        unsigned solid = 0;
        for (int cell = 0; cell < cube_corners; ++cell) {
            solid |= is_solid(point - 1 + offset_of(cell)) ? 1U << cell : 0;
        }
        return solid;
    }

    void add_point(glm::vec3 position, glm::vec3 nudge) {
        outline_.push_back({position + gap_ * nudge});
        has_parted_ |= nudge != glm::vec3(0);
    }

    const PaddedBlocks& blocks_;
    const Nudges& nudges_ = nudges();
    float gap_;
    std::vector<MeshVertex> outline_;
    Patch patch_;
    Patch shells_;
    bool has_parted_ = false;
};

}  // namespace

SectionMesh manifold_faces(const PaddedBlocks& blocks, float gap) {
    ManifoldMesher mesher(blocks, gap);
    bool has_left_out = false;
    blocks.for_each_block([&](glm::ivec3 cell, Block block) {
        if (block.is_shaped()) {
            mesher.add_shape(cell, block);
        }
        if (!is_cube(block)) {
            has_left_out |= !block.is_solid() || block.has_water();
            return;
        }
        const int index = PaddedBlocks::index_of(cell);
        for (const Face face : all_faces) {
            const int step = PaddedBlocks::strides[axis_of(face)];
            if (!is_cube(blocks.blocks[is_positive(face) ? index + step : index - step])) {
                mesher.add_face(cell, face);
            }
        }
    });
    SectionMesh section = mesher.finish();
    section.approximations.has_left_out_blocks = has_left_out;
    return section;
}

}  // namespace fieldstone::exchange
