#include "edit/bulk_blocks.h"

#include "base/text.h"
#include "edit/import.h"
#include "fieldstone/region.h"
#include "jobs/parallel.h"
#include "terrain/census.h"
#include "terrain/chunk_generator.h"
#include "voxel/block_types.h"

namespace fieldstone {
namespace {

void require_volume(const Box& box, std::size_t size) {
    if (volume_of(box) != static_cast<double>(size)) {
        throw Error("the box " + to_text(box) + " has " + counted(static_cast<std::uint64_t>(volume_of(box)), "block") +
                    ", but the span has " + counted(size, "block"));
    }
}

/// Calls `visit(row, first_x, cells)` for each row of the part of a chunk that lies in a box. `row` and `first_x` are
/// the chunk's own, and `cells` is that stretch of the box's array.
template <typename Cell, typename Visit>
void for_each_row(const Box& box, std::span<Cell> array, ChunkPos chunk, Visit visit) {
    const Box part = overlap(box, box_of(chunk));
    const auto width = static_cast<std::size_t>(box.max.x - box.min.x) + 1;
    const auto depth = static_cast<std::size_t>(box.max.z - box.min.z) + 1;
    for_each_position({part.min, {part.min.x, part.max.y, part.max.z}}, [&](BlockPos start) {
        const std::size_t offset =
            ((start.y - box.min.y) * depth + (start.z - box.min.z)) * width + (start.x - box.min.x);
        const LocalPos local = local_of(start);
        visit(row_index(local.y, local.z), local.x, array.subspan(offset, part.max.x - part.min.x + 1));
    });
}

/// Turns one chunk's part of an array into a chunk.
class ChunkPacker {
public:
    [[nodiscard]] ChunkRef chunk_of(const Box& box, std::span<const Block> array, ChunkPos position) {
        bool is_first_row = true;
        for_each_row(box, array, position, [&](int row, int first_x, std::span<const Block> cells) {
            if (std::exchange(is_first_row, false)) {
                start(cells[0]);
            }
            const RowMask mask = bit_run(first_x, static_cast<int>(cells.size()));
            if (std::ranges::equal(cells.first(cells.size() - 1), cells.subspan(1))) {
                return builder_.paint(row, mask, paint_for(cells[0]));
            }
            RowIndices paints{};
            if (const std::span own = std::span(paints).subspan(first_x); !look_up(cells, own)) {
                std::ranges::transform(cells, own.begin(), [this](Block block) { return paint_for(block); });
            }
            builder_.paint_each(row, mask, paints);
        });
        return builder_.build();
    }

private:
    static constexpr int cache_bits = 10;

    struct CachedPaint {
        Block block;
        ChunkBuilder::Paint paint = 0;
    };

    void start(Block block) {
        require_known(block);
        builder_.reset(block);
        cache_.fill({block, 0});
    }

    static std::size_t slot_of(Block block) {
        return std::bit_cast<std::uint32_t>(block) * 0x9e3779b1U >> (32 - cache_bits);
    }

    /// Returns whether the cache had all the paints. The loop has no branch, so its loads from memory overlap.
    bool look_up(std::span<const Block> cells, std::span<ChunkBuilder::Paint> paints) const {
        std::uint32_t misses = 0;
        for (std::size_t x = 0; x < cells.size(); ++x) {
            const CachedPaint cached = cache_[slot_of(cells[x])];
            misses |= std::bit_cast<std::uint32_t>(cached.block) ^ std::bit_cast<std::uint32_t>(cells[x]);
            paints[x] = cached.paint;
        }
        return misses == 0;
    }

    /// A direct-mapped cache stands in front of the builder's hash table, which is too slow for every block.
    ChunkBuilder::Paint paint_for(Block block) {
        CachedPaint& cached = cache_[slot_of(block)];
        if (cached.block != block) [[unlikely]] {
            require_known(block);
            cached = {block, builder_.paint_for(block)};
        }
        return cached.paint;
    }

    ChunkBuilder builder_;
    std::array<CachedPaint, 1 << cache_bits> cache_;
};

}  // namespace

/// The import's own chunks line up with the world's, so placing it copies them whole.
edit::Import edit::import_of(const Box& box, std::span<const Block> blocks, int threads) {
    require_proper(box);
    std::ignore = checked_stacks(box);
    require_volume(box, blocks.size());

    const BlockPos corner = origin_of(chunk_of(box.min));
    const glm::ivec3 to_own(-corner.x, -corner.y, -corner.z);
    Import import{.box = {box.min + to_own, box.max + to_own}, .placing = {.at = box.min}, .is_bulk_write = true};
    std::vector<ChunkPos> positions;
    Stacks(import.box).for_each_chunk([&](ChunkPos position) { positions.push_back(position); });
    ImportPacker packed;
    jobs::parallel_for(
        threads, positions.size(), [] { return std::make_unique<ChunkPacker>(); },
        [&](const std::unique_ptr<ChunkPacker>& packer, std::size_t i) {
            packed.add(positions[i], *packer->chunk_of(import.box, blocks, positions[i]));
        });
    std::move(packed).put_into(import);
    return import;
}

void read_blocks(const Region& region, std::span<Block> blocks, int threads) {
    const Stacks stacks = terrain::checked_stacks(region.box);
    require_volume(region.box, blocks.size());

    const auto copy = [&](ChunkPos position, const Chunk& chunk) {
        const std::span<const Block> palette = chunk.palette();
        for_each_row(region.box, blocks, position, [&](int row, int first_x, std::span<Block> cells) {
            if (chunk.is_uniform()) {
                std::ranges::fill(cells, palette[0]);
                return;
            }
            const RowIndices indices = chunk.indices_in(row);
            std::ranges::transform(std::span(indices).subspan(first_x, cells.size()), cells.begin(),
                                   [&](std::uint32_t index) { return palette[index]; });
        });
    };
    jobs::parallel_for(
        threads, stacks.size(), [&] { return std::make_unique<terrain::ChunkGenerator>(*region.terrain.compiled()); },
        [&](const auto& generator, std::size_t i) { generator->for_each_chunk(stacks[i], region.edits.get(), copy); });
}

}  // namespace fieldstone
