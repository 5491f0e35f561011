#include "formats/minecraft/minecraft_states.h"

#include <gmock/gmock.h>

#include "fieldstone/physics.h"
#include "formats/model_file.h"
#include "support/grids.h"
#include "support/model_files.h"
#include "support/shaped_blocks.h"

namespace fieldstone::formats {
namespace {

std::string imported(const std::string& state, const ReadOptions& options = {}) {
    return testing::cells_of(read_model(testing::nbt::sponge(2, {1, 1, 1}, {{state, 0}}, {0}), options)).at({0, 0, 0});
}

TEST(MinecraftStates, BecomeAMaterialAShapeAndAState) {
    for (const auto& [theirs, ours] : std::vector<std::pair<std::string, std::string>>{
             {"spruce_stairs[facing=east,half=top,shape=outer_left,waterlogged=true]",
              "pine_stairs[facing=east,half=top,shape=outer_left,waterlogged=true]"},
             {"waxed_cut_copper_slab[type=top]", "copper_slab[type=top]"},
             {"brick_slab[type=double,waterlogged=false]", "bricks"},
             {"stone_brick_wall[east=tall,up=false]", "stone_brick_wall[east=tall,up=false]"},
             {"cobblestone_wall[north=true,south=false]", "cobblestone_wall[north=low]"},
             {"birch_fence_gate[in_wall=true,open=true,powered=false]", "birch_fence_gate[open=true]"},
             {"red_stained_glass_pane[west=true]", "red_glass_pane[west=true]"},
             {"iron_trapdoor[half=top]", "iron_trapdoor[half=top]"},
             {"snow[layers=3]", "snow_layer[layers=3]"},
             {"snow_block", "snow"},
             {"wall_torch[facing=west]", "torch[facing=west]"},
             {"soul_lantern[hanging=true]", "blue_lamp_lantern[hanging=true]"},
             {"sea_lantern", "white_lamp"},
             {"powered_rail[powered=true,shape=ascending_east]", "rail[shape=ascending_east]"},
             {"potted_poppy", "pot"},
             {"oak_sign[rotation=5]", "planks_sign[facing=west]"},
             {"oak_sign[rotation=15]", "planks_sign[facing=south]"},
             {"oak_wall_sign[facing=east]", "planks_wall_sign[facing=east]"},
             {"blue_bed[occupied=false,part=head]", "blue_wool_bed[part=head]"},
             {"oak_wood[axis=x]", "log[axis=x]"},
             {"crimson_stem[axis=z]", "#653147"},
             {"barrel[facing=down,open=false]", "crate[facing=down]"},
             {"furnace[facing=east]", "cobblestone"},
             {"water[axis=x]", "water"},
             {"oak_log[axis=w]", "log"},
             {"oak_door[,=,facing=sideways,hinge,open=true", "planks_door[open=true]"}}) {
        EXPECT_EQ(imported("minecraft:" + theirs), Block::named(ours).name()) << theirs;
    }
    EXPECT_EQ(imported("mod:bamboo_thing_slab[type=top]"), "stone_slab[type=top]");
}

TEST(MinecraftStates, AreLeftOutOnRequest) {
    for (const auto& [theirs, ours] : {std::pair("oak_stairs[facing=east]", "planks"),
                                       {"oak_log[axis=x]", "log"},
                                       {"torch", "lamp"},
                                       {"potted_poppy", "poppy"}}) {
        EXPECT_EQ(imported(theirs, {.detail = Detail::cubes}), ours);
    }
}

TEST(MinecraftStates, AreReadFromALitematicFile) {
    namespace nbt = testing::nbt;
    const std::string region = nbt::region("a", {}, {1, 1, 1}, {"minecraft:oak_door[half=upper,open=true]"}, {0});
    EXPECT_EQ(testing::cells_of(read_model(nbt::compound("", nbt::compound("Regions", region)))).at({0, 0, 0}),
              Block::named("planks_door[half=upper,open=true]").name());
}

TEST(MinecraftStates, LetAPlayerWalkIntoAHouse) {
    const Model doorway = read_model(testing::nbt::sponge(2, {1, 3, 3},
                                                          {{"air", 0},
                                                           {"red_carpet", 1},
                                                           {"oak_door[half=lower,open=true]", 2},
                                                           {"oak_door[half=upper,open=true]", 3},
                                                           {"wall_torch[facing=east]", 4},
                                                           {"stone", 5}},
                                                          {1, 2, 0, 4, 3, 0, 5, 5, 5}));
    const testing::FunctionGrid house([&](BlockPos p) {
        return doorway.box.contains(p) ? doorway.chunks.at({})->at(local_of(p)) : testing::stone_if(p.y < 0);
    });
    Player player{.body = {{0.5, 0, 4}}};
    for (int tick = 0; tick < 120; ++tick) {
        player.tick(house, {.forward = 1});
    }
    EXPECT_LT(player.body.feet.z, -2);
}

TEST(MinecraftStates, AreWrittenWithTheNearestMaterialInTheShape) {
    for (const auto& [ours, theirs, is_true] : std::vector<std::tuple<std::string, std::string, bool>>{
             {"marble_slab[type=top,waterlogged=true]", "quartz_slab[type=top,waterlogged=true]", true},
             {"torch", "torch", true},
             {"blue_lamp_torch[facing=east]", "soul_wall_torch[facing=east]", true},
             {"birch_sign[facing=east]", "birch_sign[rotation=12]", true},
             {"log[axis=z]", "oak_log[axis=z]", true},
             {"crate[facing=east]", "barrel[facing=east]", true},
             {"log[facing=west]", "oak_log[axis=x]", false},
             {"bricks[axis=x]", "bricks", false},
             {"plaster_slab", "smooth_quartz_slab[type=bottom]", false},
             {"#ff0000_carpet", "red_carpet", false},
             {"red_wool_carpet[waterlogged=true]", "red_carpet", false},
             {"blue_wool_torch", "torch", false},
             {"campfire[glow=blue,waterlogged=true]",
              "soul_campfire[facing=north,lit=true,signal_fire=false,waterlogged=true]", true},
             {"leaves_vine[facing=west]", "vine[east=true,north=false,south=false,up=false,west=false]", true},
             {"marble_head[facing=east]", "skeleton_wall_skull[facing=east,powered=false]", false},
             {"iron_basin[glow=orange]", "lava_cauldron", false},
             {"brick_post[width=4]", "brick_wall", false},
             {"brick_slope[facing=east]", "brick_stairs[facing=east,half=bottom,shape=straight]", false}}) {
        const MinecraftName written = minecraft_state_of(Block::named(ours));
        EXPECT_EQ(written.name, "minecraft:" + theirs);
        EXPECT_EQ(written.is_true, is_true) << ours;
    }
}

TEST(MinecraftStates, ComeBackInTheSameShapeAndState) {
    for (const char* const material : {"planks", "gold", "#123456"}) {
        for (const Block block : testing::every_state_of(Block::named(material))) {
            const Block again = Block::named(imported(minecraft_state_of(block).name));
            if (block.shape() == "slope" || block.shape() == "upright_slab") {
                EXPECT_EQ(again.shape(), "stairs");
                EXPECT_EQ(again.property("facing"), block.property("facing"));
            } else if (block.shape() == "post") {
                EXPECT_EQ(again.shape(), "wall");
            } else if (block.shape() == "grate" || block.shape() == "head" || block.shape() == "tuft") {
                EXPECT_EQ(again.shape(), block.shape());  // Minecraft lacks some of their states
            } else {
                EXPECT_EQ(shapes::parts_of(again).geometry, shapes::parts_of(block).geometry) << block.name();
            }
        }
    }
}

}  // namespace
}  // namespace fieldstone::formats
