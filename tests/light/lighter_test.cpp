#include "light/lighter.h"

#include <gtest/gtest.h>

#include "support/plain_light.h"
#include "support/plain_mesher.h"
#include "support/random_chunks.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::light {
namespace {

/// Adds some floors, walls and roofs of shapes, and now and then a torch.
ChunkRef with_shapes(const Chunk& chunk, testing::Random& random) {
    ChunkBuilder builder(chunk);
    const auto coordinate = [&] { return random.integer(0, chunk_size - 1); };
    for (const char* const name :
         {"stone_slab", "stone_stairs[half=top,facing=east]", "planks_door", "orange_glass_slab"}) {
        const Block block = Block::named(name).turned(random.integer(0, 3));
        const Box box =
            Box::between({coordinate(), coordinate(), coordinate()}, {coordinate(), coordinate(), coordinate()});
        for_each_position(box, [&](BlockPos p) { builder.set(local_of(p), block); });
    }
    builder.set({coordinate(), coordinate(), coordinate()}, Block::named(random.chance(0.3) ? "torch" : "pot"));
    return builder.build();
}

TEST(Lighter, EqualsAPlainFloodFillInRandomChunks) {
    Lighter lighter;
    testing::Random random(1);
    std::vector<ChunkRef> stock(60);
    std::ranges::generate(stock, [&] { return testing::random_chunk(random); });
    std::vector<ChunkRef> shaped(8);
    std::ranges::generate(shaped, [&] { return with_shapes(*random.pick(stock), random); });
    std::array<std::array<int, brightest + 1>, channel_count> seen{};
    for (int trial = 0; trial < 24; ++trial) {
        const Neighbourhood chunks = testing::neighbourhood_of({}, [&](ChunkPos p) {
            return p.y > 0 && trial % 2 == 0 ? std::make_shared<const Chunk>()
                                             : random.pick(trial % 3 == 2 ? shaped : stock);
        });
        const Skyline skyline = trial % 8 == 7 ? Skyline() : testing::random_skyline(chunks, random);
        const testing::PlainLight plain(
            grown(box_of({}), 20), [&](BlockPos p) { return chunks.chunk(chunk_of(p) - ChunkPos()).at(local_of(p)); },
            [&](BlockPos p) {
                const auto& tops = skyline[3 * (chunk_of(p).z + 1) + chunk_of(p).x + 1];
                return !tops || p.y > tops->at(local_of(p).x, local_of(p).z);
            });

        const ChunkLight& light = lighter.light(chunks, skyline, 0);
        int differences = 0;
        for_each_position(grown(box_of({}), 1), [&](BlockPos p) {
            for (int channel = 0; channel < channel_count; ++channel) {
                differences += light.level(channel, {p.x, p.y, p.z}) == plain.level(channel, p) ? 0 : 1;
                ++seen[channel][plain.level(channel, p)];
            }
        });
        ASSERT_EQ(differences, 0) << "trial " << trial;
    }
    for (const int channel : {sky_channel, 1, 3}) {
        EXPECT_EQ(std::ranges::count(seen[channel], 0), 0) << "some level never occurred in channel " << channel;
    }
}

}  // namespace
}  // namespace fieldstone::light
