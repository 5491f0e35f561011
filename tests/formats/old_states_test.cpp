#include "formats/minecraft/numeric/old_states.h"

#include <gmock/gmock.h>

#include "formats/model_file.h"
#include "support/model_files.h"

namespace fieldstone::formats {
namespace {

TEST(OldStates, BecomeTodays) {
    for (const auto& [old, today] : std::vector<std::pair<std::string, std::string>>{
             {"wool[color=blue]", "minecraft:blue_wool"},
             {"wool[color=light_blue]", "minecraft:light_blue_wool"},
             {"stained_hardened_clay[color=silver]", "minecraft:light_gray_terracotta"},
             {"planks[variant=dark_oak]", "minecraft:dark_oak_planks"},
             {"stone[variant=smooth_diorite]", "minecraft:polished_diorite"},
             {"stonebrick[variant=cracked_stonebrick]", "minecraft:cracked_stone_bricks"},
             {"grass[snowy=true]", "minecraft:grass_block[snowy=true]"},
             {"tallgrass[type=tall_grass]", "minecraft:short_grass"},
             {"log[axis=z,variant=birch]", "minecraft:birch_log[axis=z]"},
             {"quartz_block[variant=lines_x]", "minecraft:quartz_pillar[axis=x]"},
             {"stone_slab[half=top,variant=brick]", "minecraft:brick_slab[type=top,waterlogged=false]"},
             {"stone_stairs[facing=north,half=top,shape=inner_left]",
              "minecraft:cobblestone_stairs[facing=north,half=top,shape=inner_left,waterlogged=false]"},
             {"wooden_door[facing=west,half=upper,hinge=right,open=true,powered=false]",
              "minecraft:oak_door[facing=west,half=upper,hinge=right,open=true,powered=false]"},
             {"cobblestone_wall[east=true,north=false,up=true,variant=mossy_cobblestone]",
              "minecraft:mossy_cobblestone_wall[east=low,north=none,south=none,up=true,waterlogged=false,west=none]"},
             {"double_plant[facing=north,half=upper,variant=syringa]", "minecraft:lilac[half=upper]"},
             {"torch[facing=south]", "minecraft:wall_torch[facing=south]"},
             {"torch[facing=up]", "minecraft:torch"},
             {"mod:pipe[north=true]", "mod:pipe[north=true]"},
         }) {
        EXPECT_EQ(from_old_state(MinecraftState::parse(old)).text(), today);
    }
}

TEST(OldStates, AreToldFromTodaysInAFileThatStatesAnOldVersion) {
    const auto first_block = [](const std::vector<std::string>& palette) {
        using namespace testing::nbt;
        const std::string version = tag(3, "MinecraftDataVersion", number(1343, 4));
        const std::string regions = compound("Regions", region("a", {}, {1, 1, 1}, palette, {0}));
        return testing::cells_of(read_model(compound("", version + regions))).at({0, 0, 0});
    };
    EXPECT_EQ(first_block({"minecraft:grass[snowy=false]", "minecraft:wool[color=red]"}), "grass");
    EXPECT_EQ(first_block({"minecraft:grass", "minecraft:red_wool"}), "tall_grass");
}

}  // namespace
}  // namespace fieldstone::formats
