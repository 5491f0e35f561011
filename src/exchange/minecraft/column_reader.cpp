#include "exchange/minecraft/column_reader.h"

#include "exchange/block_export.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::exchange::minecraft {
namespace {

ChunkRef clipped_to(const Box& box, ChunkPos position, const ChunkRef& chunk) {
    const Box part = overlap(box, box_of(position));
    if (chunk->is_all(blocks::air) || volume_of(part) == chunk_volume) {
        return chunk;
    }
    const LocalPos low = local_of(part.min);
    const LocalPos high = local_of(part.max);
    ChunkBuilder builder(*chunk);
    const ChunkBuilder::Paint air = builder.paint_for(blocks::air);
    for (int y = 0; y < chunk_size; ++y) {
        for (int z = 0; z < chunk_size; ++z) {
            const bool is_in_box = low.y <= y && y <= high.y && low.z <= z && z <= high.z;
            builder.paint(row_index(y, z), is_in_box ? ~bit_run(low.x, high.x - low.x + 1) : full_row, air);
        }
    }
    return builder.build();
}

std::vector<ChunkRef> chunks_for_light(const writing::WorldColumn& column, writing::WorldPalette& palette) {
    std::vector<ChunkRef> chunks;
    std::vector<Block> stand_ins;
    for (std::size_t level = 0; level < column.chunks.size(); ++level) {
        const Chunk& chunk = *column.chunks[level];
        stand_ins.clear();
        for (const Block block : chunk.palette()) {
            stand_ins.push_back(palette.find(block, column.data_version).state->traits.for_light);
        }
        if (std::ranges::count(stand_ins, stand_ins[0]) < std::ssize(stand_ins)) {
            chunks.push_back(with_palette(chunk, stand_ins));
        } else {
            const bool repeats = level > 0 && chunks.back()->is_all(stand_ins[0]);
            chunks.push_back(repeats ? chunks.back() : std::make_shared<const Chunk>(stand_ins[0]));
        }
    }
    return chunks;
}

std::shared_ptr<const light::ColumnTops> shade_of(const writing::WorldColumn& column) {
    auto shade = std::make_shared<light::ColumnTops>();
    std::ranges::transform(column.tops[writing::surface::shaded], column.tops[writing::surface::shades_below],
                           shade->heights.begin(), [](int shaded, int roof) { return std::max(shaded, roof - 1); });
    shade->measure();
    return shade;
}

}  // namespace

ReadColumn::ReadColumn(ChunkPos low, std::vector<ChunkRef> chunks, writing::WorldPalette& palette)
    : blocks(low, std::move(chunks), palette),
      cover(writing::cover_map_of(blocks)),
      for_light(chunks_for_light(blocks, palette)),
      shade(shade_of(blocks)),
      highest(std::ranges::max(blocks.tops[writing::surface::world_surface])) {}

ColumnReader::ColumnReader(const ExportJob& job, writing::WorldHeights heights)
    : job_(job), heights_(heights), read_(make_chunk_reader(job.region, ImportedAs::originals)) {}

std::unique_ptr<const ReadColumn> ColumnReader::read(glm::ivec2 place, writing::WorldPalette& palette) const {
    const ChunkPos low{place.x, heights_.low >> chunk_shift, place.y};
    std::vector<ChunkRef> chunks((heights_.high >> chunk_shift) - low.y + 1, air_);
    Box column = box_of(low);
    column.min.y = heights_.low;
    column.max.y = heights_.high;
    const Box part = overlap(column, job_.region.box);
    if (part.min.x <= part.max.x && part.min.y <= part.max.y && part.min.z <= part.max.z) {
        const Stacks stacks(part);
        for (std::size_t index = 0; index < stacks.size(); ++index) {
            read_(stacks[index], [&](ChunkPos position, const ChunkRef& chunk) {
                job_.progress.require_not_cancelled();
                chunks[position.y - low.y] = clipped_to(part, position, chunk);
            });
        }
    }
    return std::make_unique<const ReadColumn>(low, std::move(chunks), palette);
}

}  // namespace fieldstone::exchange::minecraft
