#pragma once

#include "mesh/cell_bytes.h"

namespace fieldstone::mesh {

/// What the mesher needs of a chunk's blocks. It is worked out only for the bands that are asked for.
class BlockBands {
public:
    /// The chunk must outlive its use here.
    void set_chunk(const Chunk& chunk);

    /// Makes the functions below valid in some more bands.
    void prepare(std::span<const int> bands);
    void prepare_all();

    /// As `Chunk::index_at`, for the cell that is `rows` rows after `cell`.
    [[nodiscard]] std::size_t index_at(Cell cell, int rows = 0) const {
        const std::size_t low_byte = indices_.at(cell, rows);
        if (high_bytes_ == nullptr) [[likely]] {
            return low_byte;
        }
        return low_byte | std::size_t{high_bytes_->at(cell, rows)} << 8;
    }

    /// The blocks that equal their neighbour one step further along an axis, within the chunk.
    [[nodiscard]] Band same_as_next(int axis, int row) const { return same_as_next_[axis].at(row); }

private:
    void compare_neighbours(int row);

    CellBytes indices_;
    std::array<BandMask, 3> same_as_next_;
    std::unique_ptr<CellBytes> high_bytes_;  ///< only while a palette is too long for one byte
    const Chunk* chunk_ = nullptr;
    BandList missing_;
    std::array<bool, Band::in_chunk> is_prepared_{};
};

}  // namespace fieldstone::mesh
