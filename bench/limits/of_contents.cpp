// The limits of docs/limits.md on Minecraft's blocks and what they hold, each at its value and just past it.

#include <gmock/gmock.h>

#include "base/box_geometry.h"
#include "fieldstone/region.h"
#include "store/chunk_codec.h"
#include "support/errors.h"
#include "support/region_files.h"
#include "support/temporary_folder.h"
#include "voxel/edit_source.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view barrel_state = "minecraft:barrel";

/// A barrel whose contents have exactly so many bytes.
Block barrel_of(std::size_t bytes, char filler = ' ') {
    const auto contents = [&](std::size_t count) {
        return region::text("id", "minecraft:barrel") + region::bytes("a", std::string(count, filler)) + '\0';
    };
    return imported({blocks::stone, region::v1_21, barrel_state, contents(bytes - contents(0).size())});
}

/// Edits that put one block in the first cells of a box at the origin, a layer at a time.
class RepeatedBlock final : public EditSource {
public:
    RepeatedBlock(Block block, int count, const Box& box) {
        std::map<ChunkPos, ChunkBuilder, ColumnOrder> builders;
        for_each_position(box, [&](BlockPos cell) {
            if (count-- > 0) {
                builders.try_emplace(chunk_of(cell), as_generated).first->second.set(local_of(cell), block);
            }
        });
        for (const auto& entry : builders) {
            const ChunkRef chunk = entry.second.build();
            chunks_.push_back({entry.first, looks_of(chunk), "", [chunk] { return ChunkRef(chunk); }});
        }
    }

    [[nodiscard]] std::vector<EditedChunk> edits_in(Stack stack) const override {
        std::vector<EditedChunk> found;
        std::ranges::copy_if(chunks_, std::back_inserter(found),
                             [&](const EditedChunk& chunk) { return stack.contains(chunk.position); });
        return found;
    }

    [[nodiscard]] std::vector<ChunkPos> edited_columns(ChunkPos low, ChunkPos high) const override {
        std::vector<ChunkPos> columns;
        for (const EditedChunk& chunk : chunks_) {
            if (const ChunkPos at = chunk.position;
                at.y == 0 && low.x <= at.x && at.x <= high.x && low.z <= at.z && at.z <= high.z) {
                columns.push_back(at);
            }
        }
        return columns;
    }

private:
    std::vector<EditedChunk> chunks_;
};

/// A name without an extension is that of a world.
std::string refusal_to_export(Block block, int count, const Box& box, const std::filesystem::path& name) {
    const TemporaryFolder folder;
    const Region region{Terrain(Recipe::built_in("void")), box, std::make_shared<RepeatedBlock>(block, count, box)};
    const std::string refusal = error_of(
        [&] { return export_region(region, folder.path() / name, {.is_minecraft_world = !name.has_extension()}); });
    EXPECT_EQ(std::filesystem::is_empty(folder.path()), refusal != "no error");
    return refusal;
}

TEST(LimitOfContents, InOneChunk) {
    const store::ChunkCodec codec = store::ChunkCodec::for_all_blocks();
    const std::size_t most = (32 << 20) - 24 - barrel_state.size();  // the rest of the chunk counts too
    const Chunk fullest(barrel_of(most));
    EXPECT_TRUE(codec.unpack(codec.pack(fullest))->is_all(fullest.palette()[0]));
    EXPECT_THAT(error_of([&] { return codec.pack(Chunk(barrel_of(most + 1))); }), HasSubstr("32 MiB"));
}

TEST(LimitOfContents, InAStructure) {
    const Box box{{}, {15, 15, 15}};
    EXPECT_EQ(refusal_to_export(barrel_of(1 << 16), 1024, box, "a.nbt"), "no error");
    EXPECT_THAT(refusal_to_export(barrel_of(1 << 16), 1025, box, "a.nbt"), HasSubstr("64 MiB"));
}

TEST(LimitOfContents, InAChunkOfAWorld) {
    const Box box{{}, {15, 15, 15}};
    const Block barrel = barrel_of((1 << 16) - 38);  // its position and a flag count too
    EXPECT_EQ(refusal_to_export(barrel, 2048, box, "world"), "no error");
    EXPECT_THAT(refusal_to_export(barrel, 2049, box, "world"), HasSubstr("128 MiB"));
}

TEST(LimitOfContents, BlocksThatHaveThemInASchematic) {
    const Box box{{}, {255, 64, 255}};
    for (const char* const name : {"a.schem", "a.litematic"}) {
        EXPECT_EQ(refusal_to_export(barrel_of(32), 1 << 22, box, name), "no error");
        EXPECT_THAT(refusal_to_export(barrel_of(32), (1 << 22) + 1, box, name), HasSubstr("4,194,304"));
    }
}

/// Prints how many different blocks a new process takes in, and why it takes no more.
[[noreturn]] void take_in_until_refused(const std::function<Block(int)>& block_number) {
    int count = 0;
    const std::string refusal = error_of([&] {
        for (; count <= 1 << 22; ++count) {
            block_number(count);
        }
    });
    std::fprintf(stderr, "took %d: %s", count, refusal.c_str());
    std::_Exit(0);
}

TEST(LimitOfContents, DifferentBlocksOfOneRun) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto of_a_version = [](int number) { return imported({blocks::stone, number, barrel_state}); };
    EXPECT_EXIT(take_in_until_refused(of_a_version), ::testing::ExitedWithCode(0), "took 4194304: .*4,194,304");
    const auto full = [](int number) {
        return barrel_of((4 << 20) - (number == 0 ? barrel_state.size() : 0), static_cast<char>(number));
    };
    EXPECT_EXIT(take_in_until_refused(full), ::testing::ExitedWithCode(0), "took 128: .*512 MiB");
}

}  // namespace
}  // namespace fieldstone::testing
