#include <set>

#include <gmock/gmock.h>

#include "formats/minecraft/minecraft_states.h"
#include "formats/model_file.h"
#include "support/model_files.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::formats {
namespace {

Block look_for(const std::string& text) {
    const MinecraftState state = MinecraftState::parse(text);
    const Match match = match_minecraft_shape(state.name);
    EXPECT_TRUE(match.is_good) << text;
    return in_minecraft_state(match.block, state);
}

TEST(MinecraftLooks, FollowTheNameAndTheState) {
    for (const auto& [theirs, ours] : std::vector<std::pair<std::string, std::string>>{
             {"resin_brick_stairs[facing=east]", "#c4561c_stairs[facing=east]"},
             {"chiseled_resin_bricks", "#c4561c"},
             {"pale_moss_carpet[bottom=true]", "#6b7068_carpet"},
             {"polished_andesite_slab[type=top]", "smooth_stone_slab[type=top]"},
             {"stripped_birch_wood[axis=y]", "#c5b076"},
             {"bamboo[age=0]", "#5d8c22_post[width=2]"},
             {"bamboo_slab", "#c2ad50_slab"},
             {"red_candle[candles=2,lit=false]", "red_wool_post[height=8,width=2]"},
             {"waxed_oxidized_copper_grate", "weathered_copper_grate"},
             {"zombie_wall_head[facing=west]", "#4c7a3c_head[facing=west]"},
             {"zombie_head[rotation=4]", "#4c7a3c_head"},
             {"vine[east=true,north=false]", "leaves_vine[facing=west]"},
             {"small_dripleaf[facing=east]", "leaves_tuft"},
             {"lava[level=4]", "orange_lamp_layer[layers=4]"},
             {"lava[level=15]", "orange_lamp"},
             {"cherry_sapling[stage=0]", "fern"},
             {"spruce_shelf[facing=north]", "pine_upright_slab[facing=south]"},
             {"wall_sign[facing=east]", "planks_wall_sign[facing=east]"},
             {"grass", "tall_grass"}}) {
        EXPECT_EQ(look_for("minecraft:" + theirs).name(), Block::named(ours).name()) << theirs;
    }
}

TEST(MinecraftLooks, DifferForEachDyeAndEachOre) {
    for (const char* const kind : {"_wool", "_carpet", "_bed", "_concrete", "_terracotta", "_candle"}) {
        std::set<Block> looks;
        for (const std::string dye : {"white", "light_gray", "gray", "black", "brown", "red", "orange", "yellow",
                                      "lime", "green", "cyan", "light_blue", "blue", "purple", "magenta", "pink"}) {
            looks.insert(look_for(dye + kind));
        }
        EXPECT_EQ(looks.size(), 16) << kind;
    }
    std::set<Block> looks{look_for("stone"), look_for("deepslate"), look_for("andesite")};
    for (const std::string ore : {"coal", "iron", "copper", "gold", "redstone", "lapis", "diamond", "emerald"}) {
        looks.insert({look_for(ore + "_ore"), look_for("deepslate_" + ore + "_ore")});
    }
    EXPECT_EQ(looks.size(), 19);
}

TEST(MinecraftLooks, ShineOnlyWhenLit) {
    for (const std::string name : {"redstone_lamp", "furnace", "smoker", "campfire", "soul_campfire", "candle",
                                   "blue_candle", "lime_candle_cake", "waxed_exposed_copper_bulb", "redstone_torch",
                                   "redstone_wall_torch", "deepslate_redstone_ore"}) {
        EXPECT_NE(shapes::lamp_in(look_for(name + "[lit=true]")), blocks::air) << name;
        EXPECT_EQ(shapes::lamp_in(look_for(name + "[lit=false]")), blocks::air) << name;
    }
}

TEST(MinecraftLooks, DoNotBarTheWayWhereMinecraftDoesNot) {
    for (const char* const name : {"vine[north=true]", "cobweb", "fire", "nether_portal[axis=z]", "end_portal",
                                   "glow_lichen[up=true]", "sculk_vein[down=true]", "pink_petals", "red_mushroom",
                                   "nether_wart", "weeping_vines", "horn_coral", "kelp"}) {
        const Block look = look_for(name);
        EXPECT_TRUE(look.is_plant() || (look.is_shaped() && shapes::parts_of(look).geometry->collision.empty()))
            << name;
    }
    for (const char* const name : {"anvil", "cake", "player_head", "small_amethyst_bud", "pointed_dripstone", "bell",
                                   "scaffolding", "lectern", "brewing_stand", "hopper", "turtle_egg", "sea_pickle"}) {
        EXPECT_TRUE(look_for(name).is_shaped()) << name;
    }
}

TEST(MinecraftLooks, LeaveNoHoleInTheSea) {
    for (const char* const name : {"kelp[age=3]", "kelp_plant", "seagrass", "tall_seagrass[half=upper]", "tube_coral",
                                   "bubble_column[drag=true]", "dead_fire_coral_wall_fan[facing=east]"}) {
        EXPECT_TRUE(look_for(name).has_water()) << name;
    }
    for (const std::string name : {"brain_coral_fan", "sea_pickle", "conduit", "mangrove_propagule", "mangrove_roots",
                                   "glow_lichen", "candle", "big_dripleaf", "barrier", "light", "fern", "oak_leaves"}) {
        EXPECT_TRUE(look_for(name + "[waterlogged=true]").has_water()) << name;
        EXPECT_FALSE(look_for(name + "[waterlogged=false]").has_water()) << name;
    }
    const std::string file = testing::nbt::sponge(2, {2, 1, 1}, {{"light[waterlogged=true]", 0}, {"kelp", 1}}, {0, 1});
    EXPECT_EQ(testing::cells_of(read_model(file)).at({0, 0, 0}), "water");
    EXPECT_EQ(testing::cells_of(read_model(file, {.detail = Detail::cubes})), (testing::Cells{{{0, 0, 0}, "water"}}));
}

TEST(MinecraftLooks, LeaveTheCubesOfVersion1AsTheyWere) {
    for (const auto& [theirs, ours] : {std::pair("resin_block", "stone"),
                                       {"lodestone", "stone"},
                                       {"polished_andesite", "tread_plate"},
                                       {"light_gray_wool", "grey_wool"},
                                       {"vine", "leaves"},
                                       {"diamond_ore", "stone"}}) {
        EXPECT_EQ(match_minecraft_name(theirs).block.name(), ours);
    }
}

TEST(MinecraftLooks, OfAModsBlocksAreGuessedFromTheirNames) {
    const Match candle = match_minecraft_shape("mod:tallow_candle");
    EXPECT_FALSE(candle.is_good);
    EXPECT_EQ(candle.block.shape(), "post");
    EXPECT_EQ(match_minecraft_shape("mod:resin_brick_pane").block.material(), look_for("resin_bricks"));
    EXPECT_EQ(look_for("mod:emerald_chest").material(), look_for("emerald_block"));
}

}  // namespace
}  // namespace fieldstone::formats
