#pragma once

// A streamed world as plain triangles, for a game that has a renderer of its own. None of it needs OpenGL.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <glm/ext/vector_uint3_sized.hpp>

#include "fieldstone/image.h"
#include "fieldstone/world.h"

namespace fieldstone {

/// A corner of a face of the terrain.
struct StreamVertex {
    glm::vec3 position{};  ///< in blocks from the mesh's origin
    glm::vec3 normal{};    ///< a unit vector for shading; in distant terrain it leans towards the slope of the land
    glm::vec2 uv{};        ///< in repeats of the texture, rightwards and downwards

    std::uint16_t layer = 0;     ///< the index of the texture; see `MeshChanges::new_textures`
    glm::u8vec3 colour{255};     ///< multiplies the texture; white for all but coloured blocks
    std::uint8_t sky_light = 0;  ///< from 0 to 15
    glm::u8vec3 lamp_light{};    ///< red, green and blue, each from 0 to 15
    std::uint8_t occlusion = 0;  ///< ambient occlusion, from 0 for an open corner to 3 for a closed corner

    Block::Kind kind = Block::Kind::textured;  ///< lets a shader make lamps glow, water ripple and plants sway
};

/// The key of a mesh, from when it is added until it is removed. A stream never gives a removed mesh's key to another.
using MeshId = std::uint64_t;

/// The faces in one cube of the world. It is a plain value, which may go to another thread.
struct StreamMesh {
    MeshId id = 0;
    BlockPos origin;  ///< the lowest corner of the cube
    int side = 0;     ///< of the cube, in blocks; every vertex lies in the cube or on its surface
    int level = 0;    ///< of detail: 0 has every block, and level n has columns that are 2^n blocks wide

    std::vector<StreamVertex> vertices;

    // Indices into `vertices`, three to a triangle, anticlockwise as seen from outside. At least one list has some.
    std::vector<std::uint32_t> opaque;       ///< draw these without regard to the texture's alpha
    std::vector<std::uint32_t> cut_out;      ///< leaves and plants: draw both sides, but no texel of alpha below 128
    std::vector<std::uint32_t> translucent;  ///< water and glass: blend these by the texture's alpha, after all others
};

/// The difference between the meshes to draw after one poll and after the next. Apply all of it before drawing again.
/// No key occurs twice in it, so the order of applying does not matter.
struct MeshChanges {
    std::vector<StreamMesh> added;
    std::vector<StreamMesh> replaced;  ///< each takes the place of the mesh with its key, in the same cube
    std::vector<MeshId> removed;

    /// Textures to append to the list that `StreamVertex::layer` indexes. The first poll brings those of all blocks,
    /// and a later poll those of custom blocks that are new. Each is 16 x 16 texels, repeats, and never changes.
    std::vector<Image> new_textures;
};

struct MeshStreamOptions {
    static constexpr int least_detail = 16;
    static constexpr int most_detail = 496;

    /// A column of distant terrain is at least this many of its own widths from the focus. So for a frame of 1,080 rows
    /// and 70 degrees, the widest column has 771 / `detail` pixels. The number of triangles grows with its square.
    int detail = 64;

    /// In MiB, for the world's blocks and the meshes to draw, with their vertices and indices. A view that needs more
    /// gets less detail, and then less distance, as `WorldStats` tells. The world's `full_view` is never cut.
    int memory_budget = 1024;
};

/// Tells which meshes to draw as a world's focus moves and its blocks change. A game draws every mesh that has been
/// added and not removed, from a camera at the focus, and is promised this after each poll:
///
/// - No two of those meshes' cubes overlap.
/// - As the focus moves and blocks change, a mesh gives way to another level of detail in the same poll that brings
///   that level, so no hole opens.
/// - Where two levels meet, the farther mesh is closed towards the focus, so no crack shows.
/// - While `World::is_complete`, the meshes cover the whole view. Before that, a part that has just come into view may
///   still be missing. So may any part after `World::set_view`, or after the memory budget has changed the detail.
///
/// Use a stream on its world's thread. The world must outlive it.
class MeshStream {
public:
    /// Throws `Error` for options outside their limits, and if the world has a `MeshStream` or a `Renderer` already.
    explicit MeshStream(World& world, const MeshStreamOptions& options = {});
    ~MeshStream();

    MeshStream(const MeshStream&) = delete;
    MeshStream& operator=(const MeshStream&) = delete;

    /// Takes in the world's edits and a bounded share of what its workers have meshed. Call it after each
    /// `World::update`. It never waits for a worker.
    [[nodiscard]] MeshChanges poll();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace fieldstone
