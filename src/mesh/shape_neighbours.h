#pragma once

#include <array>
#include <bit>

#include "base/coordinates.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::mesh {

/// A bit for each face of a `ShapePiece`.
using FaceSet = std::uint64_t;

/// Consecutive faces of a shaped block. Nearly every shape is one piece.
struct ShapePiece {
    static constexpr unsigned most_faces = 63;

    Block block;
    unsigned number = 0;  ///< how many pieces of the block come before it
};

/// Says what a neighbour does to a shaped block. The same pairs meet again and again, so it keeps a cache of them.
///
/// A face is hidden by an opaque cube, by a shape of an opaque material that covers it, and if it is glass by glass
/// that does.
class ShapeNeighbours {
public:
    /// The bit of an effect, after those of the faces, that says that light passes the side between the two blocks.
    static constexpr FaceSet is_open = FaceSet{1} << ShapePiece::most_faces;

    /// The faces that the neighbour hides, and perhaps `is_open`.
    [[nodiscard]] FaceSet effect_on(const ShapePiece& piece, Face side, Block neighbour) {
        // A geometry has no more faces than there are polygons, so the number of its piece fits in eight bits.
        static_assert(shapes::most_shaped_blocks <= 1 << 20 && shapes::most_polygons / ShapePiece::most_faces < 256);
        const std::uint32_t own = (piece.block.index() % shapes::most_shaped_blocks << 8 | piece.number) << 3;
        const std::uint64_t key =
            std::uint64_t{own + index_of(side) + 1} << 32 | std::bit_cast<std::uint32_t>(neighbour);
        Known& known = known_[key * 0x9e37'79b9'7f4a'7c15U >> (64 - hash_bits)];
        if (known.key != key) [[unlikely]] {
            known = {key, work_out(piece, side, neighbour)};
        }
        return known.effect;
    }

private:
    static constexpr int hash_bits = 12;

    struct Known {
        std::uint64_t key = 0;
        FaceSet effect = 0;
    };

    [[nodiscard, gnu::noinline]] static FaceSet work_out(const ShapePiece& piece, Face side, Block neighbour);

    std::array<Known, 1 << hash_bits> known_{};
};

}  // namespace fieldstone::mesh
