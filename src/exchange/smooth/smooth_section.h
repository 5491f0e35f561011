#pragma once

#include "exchange/smooth/true_shape.h"
#include "exchange/surface/surface.h"

namespace fieldstone::exchange {

/// A part of the grid on which a smooth surface is found. The grid's planes go through the centres of the blocks, and
/// there is one more in each face of the box.
///
/// A section has 32 planes on each axis. The cubes in its rim belong to its neighbours, and serve to get the same
/// normals as they do. Beyond the box, planes repeat the face.
struct SmoothSection {
    static constexpr int own_cubes = chunk_size - 3;

    std::array<TrueShape::Planes, 3> planes{};
    ChunkMask solid{};
    NearbyEdits edits;

    /// The planes of the section with an index on an axis, along which the box has `length` blocks.
    [[nodiscard]] static TrueShape::Planes planes_of(int section, int length);

    [[nodiscard]] glm::dvec3 point_at(glm::ivec3 sample) const {
        return {planes[0][sample.x], planes[1][sample.y], planes[2][sample.z]};
    }
};

/// The surface in a section's own cubes, with its caps on the box's faces. Only a mesh for viewing gets colours.
[[nodiscard]] SectionMesh smooth_faces(const SmoothSection& section, TrueShape& shape, const Box& box, Purpose purpose);

}  // namespace fieldstone::exchange
