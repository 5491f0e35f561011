#include <gmock/gmock.h>

#include "formats/minecraft/numeric/numeric_table.h"
#include "formats/model_file.h"
#include "support/errors.h"
#include "support/nbt_text.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::formats {
namespace {

/// The cells are ids and data, in the order x, z, y. `more` is further tags as text.
Model mcedit_model(glm::ivec3 size, const std::vector<std::pair<int, int>>& cells, std::string_view more = "",
                   const ReadOptions& options = {}) {
    std::string ids;
    std::string data;
    for (const auto& [id, bits] : cells) {
        ids += fmt::format("{},", id);
        data += fmt::format("{},", bits);
    }
    const std::string text = fmt::format("{{Width:{}s,Height:{}s,Length:{}s,Blocks:[B;{}],Data:[B;{}],{}}}", size.x,
                                         size.y, size.z, ids, data, more);
    return read_model(testing::gzipped(testing::nbt::tag(10, "Schematic", testing::nbt::payload_from(text))), options);
}

Block mcedit_block(const Model& model, BlockPos at) {
    return model.chunks.at(chunk_of(at))->at(local_of(at));
}

/// The state without Minecraft's namespace, or the name of a block that is not imported.
std::string mcedit_state(const Model& model, BlockPos at) {
    const Block block = mcedit_block(model, at);
    const std::string text = is_imported(block) ? std::string(imported_parts(block).state) : block.name();
    return text.substr(text.starts_with("minecraft:") ? 10 : 0);
}

TEST(McEditSchematic, HasItsCellsMarginsAnchorAndLosses) {
    const Model model =
        mcedit_model({3, 2, 1}, {{0, 0}, {35, 14}, {166, 0}, {0, 0}, {18, 1}, {253, 0}},
                     "Materials:Alpha,WEOffsetX:-1,WEOffsetY:0,WEOffsetZ:4,Entities:[{id:Pig}],Biomes:[B;1]");
    EXPECT_EQ(mcedit_state(model, {1, 0, 0}), "red_wool");
    EXPECT_EQ(mcedit_state(model, {1, 1, 0}), "spruce_leaves[distance=7,persistent=true,waterlogged=false]");
    EXPECT_EQ(mcedit_state(model, {2, 1, 0}), "stone");
    EXPECT_EQ(model.box.min, (BlockPos{1, 0, 0}));
    EXPECT_EQ(model.whole.min, BlockPos{});
    EXPECT_EQ(model.anchor, glm::dvec3(1, 0, -4));
    EXPECT_THAT(model.losses.note(), ::testing::AllOf(::testing::HasSubstr("id 253"), ::testing::HasSubstr("1 Pig"),
                                                      ::testing::HasSubstr("biomes")));
}

TEST(McEditSchematic, GivesEveryIdOfMinecraftAState) {
    for (std::uint16_t id = 0; id < 256; ++id) {
        for (std::uint8_t data = 0; data < 16; ++data) {
            const std::optional<MinecraftState> state = numeric_state({id, data});
            ASSERT_EQ(state.has_value(), id != 253 && id != 254) << id;
            EXPECT_EQ(state.value_or(MinecraftState()).text().find_first_of("{}<>|"), std::string::npos) << id;
        }
    }
}

struct NeighbourCase {
    glm::ivec3 size;
    std::vector<std::pair<int, int>> cells;
    BlockPos at;
    std::string part;  ///< of the state
};

TEST(McEditSchematic, TakesFromNeighboursWhatTheNumbersLack) {
    constexpr glm::ivec3 row{3, 1, 1};
    constexpr glm::ivec3 column{1, 2, 1};
    for (const NeighbourCase& it : std::vector<NeighbourCase>{
             {row, {{53, 0}, {67, 3}, {0, 0}}, {0, 0, 0}, "oak_stairs[facing=east,half=bottom,shape=outer_left,"},
             {row,
              {{1, 0}, {85, 0}, {113, 0}},
              {1, 0, 0},
              "[east=false,north=false,south=false,waterlogged=false,west=true]"},
             {row,
              {{86, 0}, {102, 0}, {101, 0}},
              {1, 0, 0},
              "[east=true,north=false,south=false,waterlogged=false,west=false]"},
             {row, {{4, 0}, {139, 0}, {139, 0}}, {1, 0, 0}, "[east=low,north=none,south=none,up=false,"},
             {row, {{4, 0}, {139, 0}, {139, 0}}, {2, 0, 0}, "[east=none,north=none,south=none,up=true,"},
             {row, {{139, 0}, {107, 0}, {0, 0}}, {1, 0, 0}, "in_wall=true"},
             {column, {{64, 5}, {64, 9}}, {0, 0, 0}, "oak_door[facing=south,half=lower,hinge=right,open=true,"},
             {column, {{64, 5}, {64, 9}}, {0, 1, 0}, "oak_door[facing=south,half=upper,hinge=right,open=true,"},
             {column, {{175, 4}, {175, 10}}, {0, 1, 0}, "rose_bush[half=upper]"},
             {column, {{2, 0}, {78, 0}}, {0, 0, 0}, "snowy=true"},
             {column, {{2, 0}, {31, 1}}, {0, 0, 0}, "snowy=false"},
             {column, {{106, 1}, {1, 0}}, {0, 0, 0}, "south=true,up=true"},
             {column, {{121, 0}, {199, 0}}, {0, 1, 0}, "down=true"},
             {column, {{12, 0}, {25, 0}}, {0, 1, 0}, "instrument=snare"},
             {row, {{54, 2}, {54, 2}, {146, 2}}, {0, 0, 0}, "type=left"},
             {row, {{54, 2}, {54, 2}, {146, 2}}, {1, 0, 0}, "type=right"},
             {row, {{54, 2}, {54, 2}, {54, 2}}, {0, 0, 0}, "type=single"},
             {row, {{103, 0}, {105, 7}, {0, 0}}, {1, 0, 0}, "attached_melon_stem[facing=west]"},
             {row,
              {{131, 3}, {132, 0}, {131, 3}},
              {1, 0, 0},
              "east=false,north=false,powered=false,south=false,west=true"},
             {row, {{93, 0}, {94, 3}, {0, 0}}, {0, 0, 0}, "locked=true"},
             {{2, 2, 1},
              {{55, 9}, {1, 0}, {0, 0}, {55, 8}},
              {0, 0, 0},
              "[east=up,north=none,power=9,south=none,west=side]"},
             {{2, 2, 1},
              {{55, 9}, {1, 0}, {0, 0}, {55, 8}},
              {1, 1, 0},
              "[east=side,north=none,power=8,south=none,west=side]"}}) {
        EXPECT_THAT(mcedit_state(mcedit_model(it.size, it.cells), it.at), ::testing::HasSubstr(it.part));
    }
}

TEST(McEditSchematic, TakesColoursAndKindsFromBlockEntities) {
    for (const auto& [cell, tags, state] : std::vector<std::tuple<std::pair<int, int>, std::string, std::string>>{
             {{26, 8}, "id:minecraft:bed,color:11", "blue_bed[facing=south,occupied=false,part=head]"},
             {{177, 5}, "id:Banner,Base:1", "red_wall_banner[facing=east]"},
             {{144, 1}, "id:Skull,SkullType:4b,Rot:6b", "creeper_head[powered=false,rotation=6]"},
             {{144, 4}, "id:Skull,SkullType:1b", "wither_skeleton_wall_skull[facing=west,powered=false]"},
             {{140, 0}, "id:FlowerPot,Item:minecraft:red_flower,Data:2", "potted_allium"},
             {{140, 0}, "id:FlowerPot,Item:31,Data:2", "potted_fern"},
             {{140, 1}, "id:FlowerPot,Item:minecraft:air", "flower_pot"},
             {{25, 0}, "id:Music,note:12b", "note_block[instrument=harp,note=12,powered=false]"}}) {
        const std::string entities = fmt::format("TileEntities:[{{x:0,y:0,z:0,{}}}]", tags);
        EXPECT_EQ(mcedit_state(mcedit_model({1, 1, 1}, {cell}, entities), {}), state);
    }
}

TEST(McEditSchematic, BringsContentsUpToDate) {
    const Model model = mcedit_model({3, 1, 1}, {{146, 2}, {26, 0}, {137, 0}},
                                     "TileEntities:[{id:Chest,x:0,y:0,z:0,Items:[{id:5s,Damage:1s,Count:3b}]},"
                                     "{id:Control,x:2,y:0,z:0,Command:/toggledownfall},{id:Chest,x:9,y:0,z:0},{}]");
    const auto contents_at = [&](int x) {
        return testing::nbt::text_of_payload(imported_parts(mcedit_block(model, {x, 0, 0})).contents);
    };
    EXPECT_EQ(contents_at(0),
              testing::nbt::normalised("{id:minecraft:trapped_chest,Items:[{id:minecraft:spruce_planks,Count:3b}]}"));
    EXPECT_EQ(contents_at(1), testing::nbt::normalised("{id:minecraft:bed}"));
    EXPECT_THAT(model.losses.others,
                ::testing::ElementsAre("contents that belong to no block", ::testing::HasSubstr("command_block")));
}

TEST(McEditSchematic, GivesRecipesOnlyLooks) {
    const Model model = mcedit_model({2, 1, 1}, {{85, 0}, {85, 0}}, "", {.detail = Detail::looks});
    EXPECT_EQ(mcedit_block(model, {}).property("east"), "true");
    EXPECT_FALSE(is_imported(mcedit_block(model, {})));
}

TEST(McEditSchematic, NamesHighIdsInBothOrdersOfNibbles) {
    for (const std::string_view tags : {R"(AddBlocks:[B;16],SchematicaMapping:{"mod:ore":261s,"minecraft:log":2s})",
                                        R"(AddBlocks:[B;1,0],BlockIDs:{261:mod:ore,2:minecraft:log})",
                                        R"(Add:[B;1,0],BlockMapping:{"mod:ore":261s,"minecraft:log":2s})"}) {
        const Model model = mcedit_model({2, 1, 1}, {{5, 3}, {2, 6}}, tags);
        EXPECT_EQ(mcedit_state(model, {0, 0, 0}), "mod:ore[data=3]") << tags;
        EXPECT_EQ(mcedit_state(model, {1, 0, 0}), "birch_log[axis=x]") << tags;
    }
    const auto unmatched = [](int second_id, std::string_view tags) {
        return mcedit_model({2, 1, 1}, {{1, 0}, {second_id, 0}}, tags).losses.unmatched;
    };
    EXPECT_THAT(unmatched(3, "AddBlocks:[B;1]"), ::testing::ElementsAre("id 259"));
    EXPECT_THAT(unmatched(3, "AddBlocks:[B;1],WEOriginX:0"), ::testing::ElementsAre("id 257"));
    EXPECT_THAT(unmatched(0, "AddBlocks:[B;1]"), ::testing::ElementsAre("id 257"));
}

TEST(McEditSchematic, NamesWhatIsWrong) {
    for (const auto& [size, tags, cause] :
         std::vector<std::tuple<glm::ivec3, std::string, std::string>>{{{1, 1, 1}, "Materials:Pocket", "Bedrock"},
                                                                       {{1, 1, 1}, "Materials:Classic", "Classic"},
                                                                       {{1, 1, 1}, "Materials:Other", "'Other'"},
                                                                       {{1, 1, 1}, "Add:[B;]", "'Add' has fewer"},
                                                                       {{2, 1, 1}, "", "fewer blocks"},
                                                                       {{0, 1, 1}, "", "more blocks"},
                                                                       {{-1, -1, -1}, "", "too large"}}) {
        const auto read = [wanted = size, more = tags] { return mcedit_model(wanted, {{1, 0}}, more); };
        EXPECT_THAT(testing::error_of(read), ::testing::HasSubstr(cause));
    }
}

}  // namespace
}  // namespace fieldstone::formats
