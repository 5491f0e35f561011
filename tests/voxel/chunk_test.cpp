#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/grids.h"
#include "support/random.h"
#include "voxel/block_types.h"
#include "voxel/edit_overlay.h"

namespace fieldstone {
namespace {

using ::testing::HasSubstr;

TEST(Block, NamesReadBackInAnyLetterCase) {
    for (const BlockType& type : block_types()) {
        EXPECT_EQ(Block::named(type.name).name(), type.name);
    }
    EXPECT_EQ(Block::named("STONE"), blocks::stone);
    EXPECT_EQ(Block::named("#FF8800").name(), "#ff8800");
    EXPECT_TRUE(Block::named("#000000").is_solid());
    EXPECT_THAT(testing::error_of([] { return Block::named("grsas"); }), HasSubstr("did you mean 'grass'?"));
    EXPECT_THAT(testing::error_of([] { return Block::named("#f80"); }), HasSubstr("six hexadecimal digits"));
}

TEST(Chunk, HoldsAnyBlocksInTheFewestBits) {
    for (const auto& [kinds, bits] : {std::pair{1, 0}, {2, 1}, {3, 2}, {5, 3}, {300, 9}, {chunk_volume, 15}}) {
        const auto block_at = [count = kinds](BlockPos p) {
            return Block::coloured((row_index(p.y, p.z) * 32 + p.x) * 7 % count);
        };
        const ChunkRef chunk = testing::chunk_from(block_at);
        EXPECT_EQ(chunk->palette().size(), kinds);
        EXPECT_EQ(chunk->planes().size(), bits);
        for_each_position(testing::chunk_box, [&](BlockPos p) { ASSERT_EQ(chunk->at(local_of(p)), block_at(p)); });
    }
}

TEST(Chunk, KnowsItsOpaqueBlocksInAnyOrderOfThePalette) {
    for (const Block first : {blocks::air, blocks::water, blocks::stone}) {
        for (const Block second : {blocks::air, blocks::stone, Block::named("sand")}) {
            ChunkBuilder builder(first);
            builder.set({3, 4, 5}, second);
            const ChunkRef chunk = builder.build();
            ChunkMask expected;
            chunk->select([](Block block) { return block.is_opaque(); }, expected);
            EXPECT_TRUE(chunk->opaque() == expected) << second.name() << " in " << first.name();
        }
    }
}

TEST(Chunk, IsUniformAgainOnceTheOddBlockIsGone) {
    ChunkBuilder builder(blocks::stone);
    builder.set({3, 4, 5}, blocks::water);
    ChunkBuilder again(*builder.build());
    EXPECT_FALSE(again.draft().is_uniform());
    again.set({3, 4, 5}, blocks::stone);
    EXPECT_TRUE(again.build()->is_uniform());
}

TEST(EditOverlay, ReplacesExactlyTheEditedBlocksOfAnyTerrain) {
    constexpr ChunkPos position{-1, 2, -3};
    testing::Random random(1);
    EditOverlay overlay;
    ChunkBuilder expected(blocks::water);
    for (int i = 0; i < 200; ++i) {
        const glm::ivec3 at(random.integer(0, 31), random.integer(0, 2), random.integer(29, 31));
        const Block block = random.pick(std::array{blocks::air, blocks::stone, Block::coloured(i)});
        overlay.set(origin_of(position) + at, block);
        expected.set({at.x, at.y, at.z}, block);
    }
    const ChunkRef sea = std::make_shared<const Chunk>(blocks::water);
    EXPECT_TRUE(testing::have_same_blocks(*overlay.applied_to(sea, position), *expected.build()));
    EXPECT_EQ(overlay.applied_to(sea, {0, 0, 0}), sea);
}

}  // namespace
}  // namespace fieldstone
