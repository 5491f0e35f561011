#pragma once

#include "exchange/export.h"
#include "formats/block_source.h"
#include "formats/minecraft/world_writing/biomes.h"
#include "light/column_tops.h"

namespace fieldstone::exchange::minecraft {

namespace writing = formats::world_writing;

/// A column, with what the light and the biomes of its neighbours need to know of it.
struct ReadColumn {
    ReadColumn(ChunkPos low, std::vector<ChunkRef> chunks, writing::WorldPalette& palette);

    writing::WorldColumn blocks;
    writing::CoverMap cover;
    std::vector<ChunkRef> for_light;  ///< the same chunks, made of `BlockTraits::for_light`
    std::shared_ptr<const light::ColumnTops> shade;
    int highest = 0;  ///< the y of its highest block
};

/// A column and the eight around it, with x changing fastest.
using NineColumns = std::array<const ReadColumn*, 9>;

/// Reads the columns of a job's box over all of a world's heights, with air outside the box. Each thread needs its own.
class ColumnReader {
public:
    ColumnReader(const ExportJob& job, writing::WorldHeights heights);

    /// `place` is counted in our chunks, along x and z.
    [[nodiscard]] std::unique_ptr<const ReadColumn> read(glm::ivec2 place, writing::WorldPalette& palette) const;

private:
    const ExportJob& job_;
    writing::WorldHeights heights_;
    formats::ChunkReader read_;
    ChunkRef air_ = std::make_shared<const Chunk>();
};

}  // namespace fieldstone::exchange::minecraft
