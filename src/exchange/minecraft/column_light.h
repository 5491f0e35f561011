#pragma once

#include "exchange/minecraft/column_reader.h"
#include "formats/minecraft/world_writing/chunk_writer.h"
#include "light/lighter.h"

namespace fieldstone::exchange::minecraft {

/// The light in each section of a column's four quarters, with x changing first.
using ColumnLight = std::array<std::vector<writing::SectionLight>, 4>;

/// Works out Minecraft's light. It spreads as ours does, so only the blocks differ. Each thread needs its own.
class ColumnLighter {
public:
    explicit ColumnLighter(writing::WorldHeights heights);

    /// The light of the middle column.
    [[nodiscard]] ColumnLight light(const NineColumns& columns);

private:
    writing::WorldHeights heights_;
    light::Lighter lighter_;
    ChunkRef air_ = std::make_shared<const Chunk>();
};

}  // namespace fieldstone::exchange::minecraft
