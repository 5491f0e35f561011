#pragma once

#include "exchange/scene/coarsening.h"

namespace fieldstone::exchange::scene {

/// A part of a scene as meshes that are simplified apart, because they only touch each other or need other tolerances.
struct LayeredMesh {
    /// `clear` is for blocks of glass, foliage and plants, and `built` for the other blocks in a smooth scene. The
    /// layers give up their triangles in this order.
    enum Layer : std::uint8_t { thin_shapes, caves, clear, built, water, ground };

    std::array<FacetMesh, 6> layers;
    bool has_lost_thin_shapes = false;

    /// The welded layers of a section of a scene's surface.
    [[nodiscard]] static LayeredMesh of(const SectionMesh& section, std::uint32_t tile, bool is_smooth_scene);

    [[nodiscard]] std::size_t size() const;

    /// About how many triangles the open edges need as long as they are locked.
    [[nodiscard]] std::size_t size_of_border() const;

    void append(const LayeredMesh& other);
    void weld();

    /// Moves the sealed caves of the welded ground to their layer.
    void sort_out_caves();

    /// One step for all the layers. The count is for their sum, and the tolerance is the ground's. From a tolerance of
    /// a block, the thin shapes are the first to go.
    void coarsen(const Coarsening& goal);

    /// Merges the flat faces of the blocks, as a mesh that is not for simplifying does. Borders are locked.
    void merge_faces_of_blocks(bool is_smooth_scene);

    /// The part in each tile that has triangles.
    [[nodiscard]] std::map<std::uint32_t, LayeredMesh> tiles() const;

    [[nodiscard]] formats::Patches water_patches() const;
    [[nodiscard]] formats::Patches dry_patches() const;
};

/// Each step of simplifying has this many times the tolerance of the one before.
inline constexpr double tolerance_step = 1.6;

/// The first tolerance for a mesh with this many cells along a block. It merges flat faces, and leaves blocks as they
/// are.
[[nodiscard]] constexpr double slight_tolerance(double detail) {
    return 1 / (24 * detail);
}

/// The tolerance that follows another. For blocks it skips those that are too small to change anything.
[[nodiscard]] constexpr double tolerance_after(double tolerance, const ExportOptions& options) {
    return std::max(tolerance * tolerance_step, options.is_smooth ? 0 : 0.4);
}

/// Takes steps from the goal's tolerance up to `last_tolerance`, until the goal's count is met. Returns the tolerance
/// of the last step. Throws `Cancelled`.
double reduce(LayeredMesh& mesh, Coarsening goal, double last_tolerance, const Progress& progress);

}  // namespace fieldstone::exchange::scene
