#pragma once

// The trees, scattered models and plants of a region, as instances of a few meshes. Positions are in blocks from the
// box's lowest corner, with Y up. Nothing here depends on the number of threads.

#include <limits>

#include "exchange/export.h"
#include "formats/mesh/mesh_source.h"

namespace fieldstone::exchange {

/// A mesh that is placed many times. Its origin is its foot: the middle of the bottom of the block that it stands in.
struct InstancedMesh {
    std::string name;  ///< unique, of letters, digits and underscores: "tree_1_h7_r3", "model_2", "poppy"
    formats::Patches patches;
    bool is_plant = false;
};

/// One instance. Its mesh is scaled, then turned, and then moved.
struct Placement {
    std::uint32_t mesh = 0;  ///< an index into `Instances::meshes`
    glm::vec3 position{};    ///< of the foot, which is always over the box's floor

    /// Quarter turns, clockwise as seen from above: one takes +X to +Z, and so is a rotation by -90 degrees about +Y.
    int turns = 0;

    /// It is the same along x and z, and 1 for a plant. A tree is up to 1/32 of a block smaller than in the world, so
    /// that its faces do not flicker where they would lie in those of the ground or of another tree.
    glm::vec3 scale{1};

    /// Where a point of the mesh comes to lie.
    [[nodiscard]] glm::vec3 place(glm::vec3 point) const {
        point *= scale;
        for (int turn = 0; turn < turns; ++turn) {
            point = {-point.z, point.y, point.x};
        }
        return position + point;
    }
};

struct InstanceLimits {
    /// For all the meshes and the cut trees together. Less room gives fewer variants, scaled to size, then coarser
    /// ones. Whatever the limit is, it is kept.
    std::uint64_t triangles = std::numeric_limits<std::uint64_t>::max();

    // The most placements, which also bound the memory. More than these are thinned evenly over the whole box.
    std::size_t trees = std::size_t{1} << 20;  ///< with the scattered models
    std::size_t plants = std::size_t{1} << 21;
};

struct Instances {
    std::vector<InstancedMesh> meshes;  ///< none is empty, and each is placed at least once
    std::vector<Placement> placements;  ///< in the order of their meshes

    /// Makes the geometry, which is not instanced, of the trees and models that edits have changed or that the box
    /// cuts. `part` is a box of the world's blocks, such as a tile, of which only x and z count. Parts that cover the
    /// job's box once give each such tree once, and a tree may reach out of its part. Most parts have none. Any
    /// threads may call it at once.
    std::function<formats::Patches(const Box& part)> cut_trees_in;

    /// What is left for `make_block_surface` or `make_smooth_surface`, in a job that is otherwise the same. It has the
    /// same box, and may be all air although there are instances.
    Region remains;

    std::uint64_t triangles = 0;     ///< of the meshes, each counted once, and of all the cut trees
    std::vector<std::string> notes;  ///< for `Exported::notes`
};

/// How often `find_instances` advances the job's progress.
[[nodiscard]] std::uint64_t steps_to_find_instances(const ExportJob& job);

/// Searches the job's box, a column of chunks at a time. If the job is smooth, instances stand on the smooth ground;
/// otherwise nothing reaches out of the box. The job must outlive the result. Throws `Error` for damaged edits.
[[nodiscard]] Instances find_instances(const ExportJob& job, const InstanceLimits& limits = {});

}  // namespace fieldstone::exchange
