#pragma once

#include <unordered_map>

#include "edit/stroke.h"
#include "terrain/chunk_generator.h"

namespace fieldstone::edit {

/// A world's blocks as they would be after a stroke, on which single blocks can be given new states. It writes nothing,
/// reads and generates chunks as they are asked for, and belongs to one thread. A damaged chunk is unknown.
class PaintedBlocks final : public BlockView {
public:
    using TerrainSource = std::function<std::optional<Terrain>()>;

    /// The stroke and the edits must outlive it. Without a terrain, a cell in which nothing is built is unknown.
    PaintedBlocks(const Stroke& stroke, const EditSource& edits, TerrainSource find_terrain);

    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override;

    /// The cells of a chunk whose blocks pass a test, among those that are built or among all.
    [[nodiscard]] ChunkMask select(ChunkPos position, BlockTest passes, bool looks_at_terrain) const;

    [[nodiscard]] bool is_painted(BlockPos position) const;

    /// Whether the stroke gives a cell back to the recipe, or paints it with a block whose joints are set.
    [[nodiscard]] bool is_given(BlockPos position) const;

    /// Throws `Error` if too many chunks get new states.
    void restate(BlockPos position, Block block);
    [[nodiscard]] bool is_restated(BlockPos position) const;
    [[nodiscard]] bool has_states() const { return !states_.empty(); }

    /// The blocks that have new states; nothing if there are too many to list.
    [[nodiscard]] std::optional<std::vector<PlacedBlock>> restated_cells() const;

    /// A chunk's edits with the stroke and the new states; null if neither touches it. Imported blocks are their looks.
    [[nodiscard]] ChunkRef changed_edits(ChunkPos position) const;

    /// The stroke with the new states, and with the chunks of those that lie beside it.
    [[nodiscard]] Stroke restated_stroke() const;

private:
    struct Entry {
        ChunkRef edits;      ///< null if the chunk is damaged
        ChunkRef generated;  ///< null until it is needed
        ChunkMask painted{};
        ChunkMask given{};
    };

    [[nodiscard]] bool is_in_stroke(ChunkPos position) const;
    [[nodiscard]] Entry& entry_at(ChunkPos position) const;
    [[nodiscard]] Entry read(ChunkPos position) const;
    [[nodiscard]] const Chunk* generated_at(ChunkPos position) const;
    [[nodiscard]] Block state_at(BlockPos position) const;

    const Stroke& stroke_;
    const EditSource& edits_;
    std::vector<Stack> sorted_stacks_;
    Brush brush_;
    std::unordered_map<ChunkPos, ChunkBuilder, ChunkPosHash> states_;
    std::vector<PlacedBlock> first_restated_;

    mutable TerrainSource find_terrain_;  ///< empty once it has been called
    mutable std::optional<Terrain> terrain_;
    mutable std::unique_ptr<terrain::ChunkGenerator> generator_;
    mutable std::unordered_map<ChunkPos, Entry, ChunkPosHash> entries_;
};

}  // namespace fieldstone::edit
