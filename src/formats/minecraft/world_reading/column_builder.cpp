#include "formats/minecraft/world_reading/column_builder.h"

#include "voxel/cell_masks.h"
#include "voxel/edit_source.h"

namespace fieldstone::formats::world_reading {
namespace {

/// Paints a part of a section, whose cells are null if it is all air.
void paint_section(const Box& part, const std::vector<Block>* cells, ChunkBuilder& builder) {
    const int first_x = local_of(part.min).x;
    const int length = part.max.x - part.min.x + 1;
    const RowMask mask = bit_run(first_x, length);
    Block last = cells != nullptr ? (*cells)[cell_index(part.min)] : blocks::air;
    ChunkBuilder::Paint paint = builder.paint_for(last);
    RowIndices paints{};
    for_each_position({part.min, {part.min.x, part.max.y, part.max.z}}, [&](BlockPos start) {
        const int row = row_index(local_of(start).y, local_of(start).z);
        if (cells == nullptr) {
            return builder.paint(row, mask, paint);
        }
        for (int x = 0; x < length; ++x) {
            if (const Block block = (*cells)[cell_index(start) + x]; block != last) {
                last = block;
                paint = builder.paint_for(block);
            }
            paints[first_x + x] = paint;
        }
        builder.paint_each(row, mask, paints);
    });
}

void paint_within(const Box& chunk, const TranslatedChunk& from, ChunkBuilder& builder) {
    const Box box = overlap(chunk, from.box);
    for (Box part = box; part.min.y <= box.max.y; part.min.y = part.max.y + 1) {
        const int height = floor_divide(part.min.y, section_side);
        part.max.y = std::min(box.max.y, (height + 1) * section_side - 1);
        const auto section = from.sections.find(height);
        paint_section(part, section == from.sections.end() ? nullptr : &section->second, builder);
    }
}

/// A block that the finished chunk has, which spares the builder the work of dropping it from the palette.
Block first_block_for(const Box& chunk, std::span<const TranslatedChunk> parts, Block gap) {
    double covered = 0;
    for (const TranslatedChunk& part : parts) {
        covered += std::max(volume_of(overlap(chunk, part.box)), 0.0);
    }
    if (covered < chunk_volume) {
        return gap;
    }
    const auto section = parts[0].sections.find(floor_divide(chunk.min.y, section_side));
    return section == parts[0].sections.end() ? blocks::air : section->second[0];
}

}  // namespace

void build_column(std::span<const TranslatedChunk> parts, Block gap, const ChunkVisitor& visit) {
    std::optional<Box> whole;
    for (const TranslatedChunk& part : parts) {
        enclose(whole, part.box);
    }
    if (!whole) {
        return;
    }
    ChunkBuilder builder;
    Stacks(*whole).for_each_chunk([&](ChunkPos position) {
        builder.reset(first_block_for(box_of(position), parts, gap));
        for (const TranslatedChunk& part : parts) {
            paint_within(box_of(position), part, builder);
        }
        if (const ChunkRef chunk = builder.build(); !chunk->is_all(gap)) {
            visit(position, chunk);
        }
    });
}

std::optional<Box> bounds_of_blocks(ChunkPos position, const Chunk& chunk) {
    const ChunkMask filled = without(all_cells, in_either(chunk.mask_of(blocks::air), chunk.mask_of(as_generated)));
    RowMask xs = 0;
    RowMask ys = 0;
    RowMask zs = 0;
    for (int row = 0; row < chunk_area; ++row) {
        if (filled[row] != 0) {
            xs |= filled[row];
            ys |= row_bits[row / chunk_size];
            zs |= row_bits[row % chunk_size];
        }
    }
    if (xs == 0) {
        return std::nullopt;
    }
    const Box box = box_of(position);
    return Box{box.min + glm::ivec3(std::countr_zero(xs), std::countr_zero(ys), std::countr_zero(zs)),
               box.max + -glm::ivec3(std::countl_zero(xs), std::countl_zero(ys), std::countl_zero(zs))};
}

void enclose(std::optional<Box>& box, const std::optional<Box>& more) {
    if (more) {
        const Box old = box.value_or(*more);
        box = {Box::between(old.min, more->min).min, Box::between(old.max, more->max).max};
    }
}

}  // namespace fieldstone::formats::world_reading
