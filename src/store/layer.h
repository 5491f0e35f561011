#pragma once

// What one step wrote in one chunk. A chunk's edits are its layers that are not undone, laid on each other in the order
// of their steps.

#include "store/chunk_codec.h"
#include "voxel/block_names.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::store {

[[nodiscard]] Subject subject_of(ChunkPos position);

/// The chunk that a subject names, or nothing for a field of the recipe. Throws `Error` for a chunk outside the world.
[[nodiscard]] std::optional<ChunkPos> chunk_in(const Subject& subject);

/// The record of a step lists the subjects that the step has layers of. Reading a damaged record throws `Error`.
[[nodiscard]] std::string step_record(std::span<const Subject> subjects);
[[nodiscard]] std::vector<Subject> subjects_in(std::string_view record);

/// The cells of a chunk of changes that are not left alone.
[[nodiscard]] ChunkMask written_cells(const Chunk& cells);

[[nodiscard]] ChunkMask cells_matching(const Chunk& chunk, const BlockFilter& filter);

struct Replacement {
    BlockFilter from;
    Block to;
};

struct Layer {
    /// In a replacement's cells: whether the recipe gives the block to replace there. A shaped block among them
    /// is written as it is.
    static constexpr Block generated_match = blocks::stone;
    static constexpr Block no_generated_match = blocks::air;

    ChunkRef cells;                          ///< `as_generated` where the layer writes nothing
    std::optional<Replacement> replacement;  ///< if set, the result depends on the layers below

    /// Null, or new states for blocks of the layers below, as of a fence that joins or a door that opens. Each is
    /// written only on a block of its material and shape, so it never keeps a block that its builder has taken back.
    ChunkRef states;

    /// Whether what it writes depends on the layers below.
    [[nodiscard]] bool is_rule() const { return replacement || states; }
    [[nodiscard]] bool is_empty() const;

    /// Makes the layer give new states to some of the blocks that are there when it lies on `edits`.
    void add_states(const Chunk& changed, const Chunk& edits);

    /// The plain layer that writes on `edits` what this one does.
    [[nodiscard]] Layer resolved_on(const Chunk& edits) const;

    /// The layer without some of its cells.
    [[nodiscard]] Layer leaving_out(const ChunkMask& left_out) const;

    /// The cells that the layer may write.
    [[nodiscard]] ChunkMask mask() const;

    /// Writes the layer's cells that are `within` a mask on a chunk's edits.
    void lay_on(ChunkBuilder& edits, const ChunkMask& within) const;
    [[nodiscard]] ChunkRef laid_on(const Chunk& edits) const;

    /// The cells that a replacement writes when it is laid on `edits`.
    [[nodiscard]] ChunkMask matches(const Chunk& edits) const;

    /// Sets the data and the extent of a row.
    void store_in(StoredLayer& row, const ChunkCodec& codec) const;

    /// Reads a row, which must not be implied. Throws `Error` with what is wrong.
    [[nodiscard]] static Layer from_stored(const StoredLayer& row, const ChunkCodec& codec);
};

/// The data of a layer whose cells are packed already.
[[nodiscard]] std::string plain_layer_data(const Packed& cells);
[[nodiscard]] bool is_rule(const StoredLayer& row);

/// A cell's number in a row's extent.
[[nodiscard]] constexpr int number_of(LocalPos cell) {
    return row_index(cell.y, cell.z) * chunk_size + cell.x;
}

[[nodiscard]] constexpr LocalPos cell_numbered(int number) {
    return {number % chunk_size, number / chunk_area, number / chunk_size % chunk_size};
}

/// Sets a row's extent to that of a mask.
void set_extent(StoredLayer& row, const ChunkMask& mask);

}  // namespace fieldstone::store
