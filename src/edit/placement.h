#pragma once

#include "edit/stroke.h"
#include "store/chunk_codec.h"

namespace fieldstone::edit {

/// Where the blocks of a box go when it is pasted.
class Placement {
public:
    Placement(const Box& source, const Paste& paste);

    [[nodiscard]] Box placed(const Box& part) const { return Box::between(placed(part.min), placed(part.max)); }

    /// Pastes the box's chunks. A chunk that is missing is full of `missing`. `as_generated` leaves a cell alone.
    [[nodiscard]] Brush brush(std::shared_ptr<const store::PackedChunks> chunks, store::ChunkCodec codec,
                              Block missing = blocks::air) const;

private:
    [[nodiscard]] BlockPos placed(BlockPos source) const;
    [[nodiscard]] BlockPos source_of(BlockPos placed) const;
    [[nodiscard]] glm::ivec3 mirrored(glm::ivec3 cell) const;

    /// A block in the state that it has when it is mirrored and turned with the cells.
    [[nodiscard]] Block placed(Block block) const;

    /// Pastes a part of a chunk, all of which lands in the chunk that `edits` belongs to.
    std::uint64_t paste_part(const Chunk& copied, const Box& part, ChunkBuilder& edits) const;
    std::uint64_t paste_in_line(const Chunk& copied, const Box& part, ChunkBuilder& edits) const;

    [[nodiscard]] bool is_skipped(Block block) const {
        return block == as_generated || (paste_.skips_air && block == blocks::air);
    }

    BlockPos source_;
    glm::ivec3 last_;
    Paste paste_;
};

}  // namespace fieldstone::edit
