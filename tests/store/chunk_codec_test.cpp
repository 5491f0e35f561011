#include "store/chunk_codec.h"

#include <gmock/gmock.h>

#include "base/bytes.h"
#include "store/compression.h"
#include "support/errors.h"
#include "support/grids.h"
#include "support/random.h"
#include "support/shaped_blocks.h"
#include "voxel/edit_source.h"

namespace fieldstone::store {
namespace {

using testing::error_of;
using ::testing::HasSubstr;

/// A chunk with these palette codes, in which every block has the same index.
Packed handmade(const std::vector<std::uint32_t>& codes, std::uint32_t index) {
    ByteWriter writer;
    writer.put(static_cast<std::uint32_t>(codes.size()));
    writer.put_all<std::uint32_t>(codes);
    for (std::size_t bit = 0; (std::size_t{1} << bit) < codes.size(); ++bit) {
        writer.put_all<RowMask>(std::vector<RowMask>(chunk_area, (index >> bit & 1U) != 0 ? full_row : 0));
    }
    return compress(writer.bytes());
}

TEST(ChunkCodec, GivesBackChunksOfAnyNumberOfKinds) {
    const ChunkCodec codec;
    testing::Random random(1);
    for (const int colours : {0, 1, 2, 14, 300, 1 << 24}) {
        const ChunkRef chunk = testing::chunk_from([&](BlockPos) {
            const int kind = random.integer(-3, colours - 1);
            return kind < 0 ? std::array{as_generated, blocks::air, blocks::water}[-kind - 1] : Block::coloured(kind);
        });
        EXPECT_TRUE(testing::have_same_blocks(*codec.unpack(codec.pack(*chunk)), *chunk)) << colours;
    }
    EXPECT_EQ(codec.pack(Chunk(as_generated)), "");
}

TEST(ChunkCodec, GivesBackEveryStateOfEveryShape) {
    std::vector<Block> states = testing::every_state_of(Block::coloured(0x123456));
    states.push_back(Block::named("log[axis=x]"));
    states.push_back(Block::named("glass_pane[waterlogged=true]"));
    std::size_t next = 0;
    const ChunkRef chunk = testing::chunk_from([&](BlockPos) { return states[next++ % states.size()]; });
    EXPECT_TRUE(testing::have_same_blocks(*ChunkCodec().unpack(ChunkCodec().pack(*chunk)), *chunk));
}

TEST(ChunkCodec, AShapedBlockIsItsMaterialsCodeAndTheRestOfItsName) {
    const auto unpacked = [](std::uint32_t material, std::string_view form) {
        ByteWriter writer;
        writer.put_all<std::uint32_t>(std::vector<std::uint32_t>{1, 0x02000000, material});
        writer.put_string(form);
        return ChunkCodec({"sand", "water"}).unpack(compress(writer.bytes()))->at({}).name();
    };
    EXPECT_EQ(unpacked(0, "slab[type=top]"), "sand_slab[type=top]");
    EXPECT_EQ(unpacked(0, "[axis=z]"), "sand[axis=z]");
    EXPECT_THAT(error_of([&] { return unpacked(0, "moon.arch"); }), HasSubstr("the shape 'moon.arch'"));
    EXPECT_THAT(error_of([&] { return unpacked(1, "slab"); }), HasSubstr("a block that has none"));
}

TEST(ChunkCodec, BlocksGoByTheSavesOwnTableOfNames) {
    const ChunkCodec codec({"sand", "moon_cheese", "stone"});
    EXPECT_EQ(codec.unpack(handmade({0, 2}, 0))->at({}).name(), "sand");
    EXPECT_EQ(codec.unpack(handmade({0, 2}, 1))->at({}).name(), "stone");
    EXPECT_EQ(codec.unpack(handmade({0x01ff8800}, 0))->at({}).name(), "#ff8800");
    EXPECT_EQ(codec.names()[3], "air");
    EXPECT_THAT(error_of([&] { return codec.unpack(handmade({1}, 0)); }), HasSubstr("'moon_cheese'"));
}

TEST(ChunkCodec, RefusesWhatCannotBeAChunk) {
    const ChunkCodec codec;
    const auto fault = [&](const Packed& packed) { return error_of([&] { return codec.unpack(packed); }); };
    EXPECT_EQ(fault(handmade({0, 1, 2, 3, 4}, 4)), "no error");
    EXPECT_THAT(fault(handmade({0, 1, 2, 3, 4}, 5)), HasSubstr("do not fit its palette"));
    EXPECT_THAT(fault(handmade({}, 0)), HasSubstr("impossible size"));
    EXPECT_THAT(fault(handmade({70'000}, 0)), HasSubstr("no number 70000"));
    EXPECT_THAT(fault(compress("\1")), HasSubstr("ends too soon"));
    EXPECT_THAT(fault(compress(std::string(1 << 20, 0))), HasSubstr("possible size"));
    EXPECT_THAT(fault("not zstd"), HasSubstr("zstd"));
}

}  // namespace
}  // namespace fieldstone::store
