#pragma once

// The triangles of a region, made a section at a time. A section is a cube of about a chunk's size. Positions are in
// blocks from the box's lowest corner, with Y up.

#include <bit>
#include <memory>

#include "base/box_geometry.h"
#include "exchange/export.h"
#include "formats/mesh/mesh_source.h"

namespace fieldstone::exchange {

using formats::Commit;
using formats::Material;
using formats::Patch;
using formats::Purpose;

[[nodiscard]] inline std::uint64_t triangles_in(const formats::Patches& patches) {
    std::uint64_t triangles = 0;
    for (const auto& [material, patch] : patches) {
        triangles += patch.indices.size() / 3;
    }
    return triangles;
}

/// What meshing had to approximate or leave out.
struct Approximations {
    bool has_left_out_blocks = false;  ///< a mesh for printing lacks water or plants
    bool has_parted_blocks = false;    ///< blocks that touch only by an edge or a corner were moved apart
    bool has_smooth_edits = false;     ///< a smooth surface passes through edited blocks
    bool has_lost_thin_parts = false;  ///< a smooth surface was too intricate for its thin parts to be found
    bool has_no_cavity = false;        ///< a solid was to be hollowed, and is nowhere thick enough
    bool has_shells = false;           ///< a mesh for printing or simplifying has shaped blocks
};

struct SectionMesh {
    formats::Patches patches;
    Approximations approximations;
    bool is_built = false;  ///< it has the blocks that stand in a smooth scene, and none of its ground
};

/// As `formats::Encoder`, but it sees the approximations too.
using SectionEncoder = std::function<Commit(SectionMesh)>;

/// A box of sections.
struct Batch {
    glm::ivec3 first{};
    glm::ivec3 size{1};
};

/// A way to mesh a job's box: as blocks, or smoothly.
class Surface {
public:
    virtual ~Surface() = default;

    /// How many sections there are along each axis.
    [[nodiscard]] virtual glm::ivec3 sections() const = 0;

    /// The lowest corner of a section. Sections are a regular grid, so the first ones may start before the box.
    [[nodiscard]] virtual glm::dvec3 section_corner(glm::ivec3 section) const = 0;

    /// Encodes and commits the sections of a batch that may have triangles, and advances the job's progress once for
    /// every section. Several threads may call it at once.
    virtual void mesh(const Batch& batch, int threads, const SectionEncoder& encode) const = 0;
};

/// Which smooth surface to make. Its triangles have the default material, and a vertex for each normal at a sharp edge.
struct SmoothOptions {
    /// The ground is a closed manifold. The water is only the part of its surface that no ground covers.
    enum class Substance : std::uint8_t { ground, water };

    Substance substance = Substance::ground;
    double detail = 1;         ///< cells along a block; a section is 32 cells wide
    bool has_colours = false;  ///< whether vertices get the colours of the recipe's paint

    /// Whether curved cells get a vertex in their middle. A mesh that will be simplified much needs none.
    bool has_bulges = true;

    /// The thickness in blocks of the sheet that a surface becomes, or of a hollowed solid's wall; 0 for neither.
    double wall = 0;
};

// The job must outlive these surfaces.
[[nodiscard]] std::unique_ptr<Surface> make_block_surface(const ExportJob& job, Purpose purpose);
[[nodiscard]] std::unique_ptr<Surface> make_smooth_surface(const ExportJob& job, const SmoothOptions& options);

/// A length in blocks that floats can tell from 0 anywhere in a box and at any scale. It is a power of two.
[[nodiscard]] inline float finest_detail(const Box& box) {
    const glm::ivec3 size = dimensions_of(box);
    const auto longest = static_cast<unsigned>(std::max({size.x, size.y, size.z, 2048}));
    return static_cast<float>(std::bit_ceil(longest)) / (1 << 21);
}

}  // namespace fieldstone::exchange
