#include "voxel/edit_summary.h"

#include <map>

#include <gtest/gtest.h>

#include "support/random_chunks.h"
#include "voxel/cell_masks.h"
#include "voxel/edit_overlay.h"
#include "voxel/summary_cache.h"

namespace fieldstone {
namespace {

/// What a summary says of one layer of a wide column, or what it should say.
using LayersOfColumns = std::map<std::tuple<int, int, int>, std::pair<Block, std::int64_t>>;
using BlockAreas = std::map<std::tuple<int, int, int>, std::map<Block, std::int64_t>>;

LayersOfColumns layers_in(const EditSummary& summary, SummarySquare square) {
    LayersOfColumns layers;
    for (int index = 0; index < std::ssize(summary.cells); ++index) {
        for (const auto& [heights, block, area] : summary.cells[index]) {
            for (int y = heights.low; y < heights.high; ++y) {
                const int x = square.x * square.side() + index % square.side();
                const int z = square.z * square.side() + index / square.side();
                EXPECT_TRUE(layers.try_emplace({x, y, z}, block, area).second);
            }
        }
    }
    return layers;
}

LayersOfColumns winners_among(const BlockAreas& areas) {
    LayersOfColumns layers;
    for (const auto& [place, of_blocks] : areas) {
        const Block most = std::ranges::max_element(of_blocks, {}, [](const auto& entry) {
                               return std::pair(entry.first.is_solid(), entry.second);
                           })->first;
        layers[place].first = most;
        for (const auto& [block, area] : of_blocks) {
            layers[place].second += block.is_solid() == most.is_solid() ? area : 0;
        }
    }
    return layers;
}

LayersOfColumns counted_block_by_block(std::span<const EditedChunk> chunks, int level) {
    BlockAreas areas;
    for (const EditedChunk& chunk : chunks) {
        for_each_position(box_of(chunk.position), [&](BlockPos at) {
            if (const Block block = chunk.edits->at(local_of(at)); block != as_generated) {
                ++areas[{at.x >> level, at.y, at.z >> level}][block.is_plant() ? blocks::air : block];
            }
        });
    }
    return winners_among(areas);
}

/// A random chunk in which the stone is not edited.
EditedChunk random_edits(ChunkPos position, testing::Random& random) {
    const ChunkRef chunk = testing::random_chunk(random);
    ChunkBuilder builder(as_generated);
    copy_cells(builder, without(all_cells, chunk->mask_of(blocks::stone)), *chunk);
    return {position, builder.build()};
}

SummaryRef summary_of_chunks(std::span<const EditedChunk> chunks, SummarySquare square) {
    const auto read_column = [&](ChunkPos column) {
        std::vector<EditedChunk> found;
        std::ranges::copy_if(chunks, std::back_inserter(found),
                             [&](const EditedChunk& chunk) { return whole_column(column).contains(chunk.position); });
        return found;
    };
    return summarise(square, read_column, [&](SummarySquare quarter) { return summary_of_chunks(chunks, quarter); });
}

TEST(EditSummary, CountsAsOneWouldBlockByBlock) {
    for (int trial = 0; trial < 24; ++trial) {
        testing::Random random(trial);
        const ChunkPos low{random.integer(-9, 9), random.integer(-2, 2), random.integer(-9, 9)};
        const std::vector chunks{random_edits(low, random), random_edits(low + glm::ivec3(0, 1, 0), random)};
        const auto square = SummarySquare::around(low, 1 + trial % first_wide_summary);
        EXPECT_TRUE(layers_in(*summary_of_chunks(chunks, square), square) ==
                    counted_block_by_block(chunks, square.level))
            << trial;
    }
}

TEST(EditSummary, AWiderLevelCountsTheLayersOfTheLevelBelow) {
    for (int trial = 0; trial < 12; ++trial) {
        testing::Random random(trial);
        const SummarySquare square{first_wide_summary + 1 + trial % 3, -1, trial % 2};
        std::vector<EditedChunk> chunks;
        chunks.reserve(8);
        for (int x = 0; x < 8; ++x) {
            chunks.push_back(random_edits(square.last() + glm::ivec3(-x, 0, random.integer(-4, 0)), random));
        }
        BlockAreas areas;
        for (int index = 0; index < 4; ++index) {
            const SummarySquare quarter = square.quarter(index);
            for (const auto& [place, share] : layers_in(*summary_of_chunks(chunks, quarter), quarter)) {
                const auto [x, y, z] = place;
                areas[{x >> 1, y, z >> 1}][share.first] += share.second;
            }
        }
        EXPECT_TRUE(layers_in(*summary_of_chunks(chunks, square), square) == winners_among(areas)) << trial;
    }
}

TEST(EditSummary, ALampKeepsItsPlaceAtEveryLevel) {
    EditOverlay edits;
    const BlockPos place{-4003, 70, 1201};
    edits.set(place, Block::named("lamp"));
    for (int level = 1; level <= 9; ++level) {
        const auto square = SummarySquare::around(chunk_of(place), level);
        const SummaryRef summary = edits.snapshot()->summaries({&square, 1}, {}).at(0);
        ASSERT_EQ(summary->lamps.size(), 1);
        EXPECT_EQ(summary->lamps[0].position + glm::ivec3(square.first().x, 0, square.first().z) * chunk_size, place);
    }
}

TEST(SummaryCache, RefusesASummaryWhoseEditsChangedWhileItWasMade) {
    SummaryCache<int> cache(1 << 20);
    const auto early = cache.reserve({});
    cache.forget({});
    const auto late = cache.reserve({});
    EXPECT_FALSE(cache.put({}, early, std::make_shared<int>(1), 4));
    EXPECT_EQ(cache.find({}), nullptr);
    EXPECT_TRUE(cache.put({}, late, std::make_shared<int>(2), 4));
    EXPECT_EQ(*cache.find({}), 2);
}

TEST(SummaryCache, KeepsWhatIsInUseAndLetsTheRestGo) {
    SummaryCache<int> cache(100'000);
    for (int x = 0; x < 1000; ++x) {
        cache.put({.x = x}, cache.reserve({.x = x}), std::make_shared<int>(x), 1000);
        ASSERT_NE(cache.find({.x = 0}), nullptr);
    }
    EXPECT_EQ(cache.find({.x = 900}), nullptr);
    EXPECT_NE(cache.find({.x = 990}), nullptr);
}

}  // namespace
}  // namespace fieldstone
