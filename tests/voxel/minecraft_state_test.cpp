#include "voxel/imported/minecraft_state.h"

#include <gmock/gmock.h>

#include "base/boxes.h"
#include "support/errors.h"
#include "support/random.h"
#include "voxel/chunk_builder.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone {
namespace {

TEST(MinecraftState, IsReadAsPeopleAndProgramsWriteIt) {
    const MinecraftState state = MinecraftState::parse("mod:pipe[ z = 1 ,,facing=east,odd]");
    EXPECT_EQ(state.text(), "mod:pipe[z=1,facing=east]");
    EXPECT_EQ(state.stem(), "pipe");
    EXPECT_TRUE(state.is_of_mod());
    EXPECT_EQ(state.value("half"), "");
    EXPECT_EQ(MinecraftState::parse("stone[]").text(), "stone");
    EXPECT_EQ(MinecraftState::parse("log[axis=x").text(), "log[axis=x]");
}

TEST(MinecraftState, TurnsAndMirrorsByItsWords) {
    struct Case {
        std::string given, turned, mirrored;
    };
    for (const auto& [given, turned, mirrored] : std::vector<Case>{
             {"log[axis=x]", "log[axis=z]", "log[axis=x]"},
             {"mod:pipe[facing=east]", "mod:pipe[facing=south]", "mod:pipe[facing=west]"},
             {"stairs[facing=north,shape=outer_left]", "stairs[facing=east,shape=outer_left]",
              "stairs[facing=north,shape=outer_right]"},
             {"wire[east=up,north=side,south=none,west=none]", "wire[east=side,north=none,south=up,west=none]",
              "wire[east=none,north=side,south=none,west=up]"},
             {"rail[shape=north_east]", "rail[shape=south_east]", "rail[shape=north_west]"},
             {"rail[shape=east_west]", "rail[shape=north_south]", "rail[shape=east_west]"},
             {"rail[shape=ascending_west]", "rail[shape=ascending_north]", "rail[shape=ascending_east]"},
             {"sign[rotation=13]", "sign[rotation=1]", "sign[rotation=3]"},
             {"chest[facing=south,type=left]", "chest[facing=west,type=left]", "chest[facing=south,type=right]"},
             {"crafter[orientation=up_east]", "crafter[orientation=up_south]", "crafter[orientation=up_west]"},
         }) {
        const MinecraftState state = MinecraftState::parse(given);
        EXPECT_EQ(state.changed({.turns = 1}).text(), turned);
        EXPECT_EQ(state.changed({.mirrors = true}).text(), mirrored);
        EXPECT_EQ(state.changed({.turns = 1}).changed({.turns = 3}), state);
    }
}

TEST(MinecraftState, TurnsUpsideDownOnlyIntoStatesThatExist) {
    for (const auto& [given, flipped] : std::vector<std::pair<std::string, std::string>>{
             {"stairs[facing=east,half=top]", "stairs[facing=east,half=bottom]"},
             {"piston[facing=up]", "piston[facing=down]"},
             {"mushroom_stem[down=true,up=false]", "mushroom_stem[down=false,up=true]"},
             {"crafter[orientation=down_east]", "crafter[orientation=up_east]"},
             {"crafter[orientation=east_up]", "crafter[orientation=east_up]"},
             {"wall[up=true]", "wall[up=true]"},
             {"hopper[facing=down]", "hopper[facing=down]"},
             {"redstone_wire[east=up]", "redstone_wire[east=up]"},
         }) {
        EXPECT_EQ(MinecraftState::parse(given).upside_down().text(), flipped);
    }
}

TEST(ImportedBlocks, FollowALookOnlyWhereMinecraftsBlockCan) {
    const auto after = [](const std::string& state, const std::string& look, const std::string& new_look) {
        const Block block = with_look(imported({Block::named(look), 3700, state}), Block::named(new_look));
        EXPECT_EQ(look_of(block), Block::named(new_look));
        return is_imported(block) ? std::string(imported_parts(block).state) : "ours";
    };
    EXPECT_EQ(after("door[open=false,powered=true]", "planks_door", "planks_door[open=true]"),
              "door[open=true,powered=true]");
    EXPECT_EQ(after("mod:door", "planks_door", "planks_door[open=true]"), "mod:door[open=true]");
    EXPECT_EQ(after("old_wall[east=false]", "stone_wall", "stone_wall[east=tall]"), "old_wall[east=true]");
    EXPECT_EQ(after("rail[shape=north_south]", "rail", "rail[shape=south_east]"), "rail[shape=south_east]");
    EXPECT_EQ(after("powered_rail[shape=north_south]", "rail", "rail[shape=south_east]"), "ours");
    EXPECT_EQ(after("repeater[delay=1]", "stone_layer", "stone_layer[layers=2]"), "ours");
    EXPECT_EQ(after("door[open=false]", "planks_door", "iron_door"), "ours");
    EXPECT_EQ(after("andesite", "stone", "stone"), "ours");
}

TEST(ImportedBlocks, ThatLookTheSameShareAnEntryOfTheirChunksLooks) {
    testing::Random random(5);
    const std::array palette{blocks::air, blocks::stone, imported({blocks::stone, 3700, "andesite"}),
                             imported({blocks::stone, 3700, "tuff"}), imported({blocks::water, 3700, "kelp"})};
    const Box cells = box_of(ChunkPos{});
    ChunkBuilder builder;
    for_each_position(cells, [&](BlockPos at) { builder.set(local_of(at), palette.at(random.integer(0, 4))); });
    const ChunkRef chunk = builder.build();
    const ChunkRef looks = looks_of(chunk);

    EXPECT_THAT(std::vector(looks->palette().begin(), looks->palette().end()),
                ::testing::UnorderedElementsAre(blocks::air, blocks::stone, blocks::water));
    int wrong = 0;
    for_each_position(
        cells, [&](BlockPos at) { wrong += looks->at(local_of(at)) == look_of(chunk->at(local_of(at))) ? 0 : 1; });
    EXPECT_EQ(wrong, 0);
}

TEST(ImportedBlocks, WithTooLongANameAreRefused) {
    EXPECT_TRUE(is_imported(imported({blocks::stone, 3700, std::string(longest_imported_state, 'a')})));
    EXPECT_THAT(testing::error_of([] {
                    return imported({blocks::stone, 3700, std::string(longest_imported_state + 1, 'a')});
                }),
                ::testing::HasSubstr("the limit is 4,096 bytes"));
}

}  // namespace
}  // namespace fieldstone
