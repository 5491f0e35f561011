#pragma once

// What light and rain need to know of a world's columns.

#include <array>
#include <memory>
#include <span>

#include "base/hash.h"
#include "voxel/chunk.h"
#include "voxel/far_columns.h"

namespace fieldstone::world {

/// The outline of one column, as heights of the planes between blocks. Any of them may be `none`.
///
/// A column casts shadows as the ground, which is solid all the way down, and at most one overhang, such as a roof, the
/// crown of a tree or a floating island.
struct ColumnHeights {
    static constexpr int none = std::numeric_limits<int>::min();

    int ground = none;
    int overhang_low = none;
    int overhang_high = none;
    int cover = none;  ///< where rain ends: on anything solid but leaves, or on water

    [[nodiscard]] constexpr bool has_overhang() const { return overhang_high != none; }
    [[nodiscard]] constexpr int top() const { return std::max(ground, overhang_high); }

    friend constexpr bool operator==(const ColumnHeights&, const ColumnHeights&) = default;
};

/// The outlines of a tile's 32 x 32 columns. It never changes once it is made, so any thread may read it.
class HeightTile {
public:
    /// `serial` tells the tile from others at its place.
    HeightTile(const FarColumns& columns, std::uint64_t serial);

    /// A tile of level 0, from chunks that stand on each other. The first is at `lowest`, and a null chunk is air.
    HeightTile(ChunkPos lowest, std::span<const ChunkRef> chunks, std::uint64_t serial);

    [[nodiscard]] TilePos position() const { return position_; }
    [[nodiscard]] std::uint64_t serial() const { return serial_; }

    /// The heights that were looked at. Nothing is known of what lies above or below them.
    [[nodiscard]] Extent known() const { return known_; }

    [[nodiscard]] ColumnHeights at(glm::ivec2 cell) const {
        const std::array<std::uint16_t, 4>& packed = columns_[cell.y * chunk_size + cell.x];
        return {unpack(packed[0]), unpack(packed[1]), unpack(packed[2]), unpack(packed[3])};
    }

private:
    // A height is kept as one more than its steps above the lowest known height, so that 0 can stand for none.
    [[nodiscard]] int unpack(int steps) const {
        return steps == 0 ? ColumnHeights::none : known_.low + (steps - 1) * step_;
    }
    void set(int index, const ColumnHeights& heights);

    TilePos position_;
    std::uint64_t serial_;
    Extent known_;
    int step_ = 1 + known_.size() / std::numeric_limits<std::uint16_t>::max();
    std::array<std::array<std::uint16_t, 4>, chunk_area> columns_{};
};

struct TilePosHash {
    std::size_t operator()(TilePos p) const noexcept { return ChunkPosHash()({p.x, p.level, p.z}); }
};

using HeightTileRef = std::shared_ptr<const HeightTile>;

}  // namespace fieldstone::world
