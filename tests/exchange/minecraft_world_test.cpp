#include <thread>

#include <gmock/gmock.h>

#include "base/files/draft_folder.h"
#include "base/text.h"
#include "exchange/export.h"
#include "exported_world.h"
#include "formats/minecraft/nbt_writer.h"
#include "support/errors.h"
#include "support/plain_light.h"
#include "support/random.h"
#include "support/saves.h"
#include "support/temporary_folder.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::exchange {
namespace {

using formats::NbtType;
using ::testing::Contains;
using ::testing::ElementsAre;
using testing::ExportedWorld;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class MinecraftWorld : public ::testing::Test {
protected:
    void run(std::initializer_list<std::string_view> lines) { testing::run(editor, lines); }
    void set(BlockPos at, Block block) { std::ignore = editor.apply(edit::Fill{{at, at}, block}, progress); }

    Exported write(const Box& box, const std::string& name = "world", int threads = 2) {
        return export_region({terrain, box, save}, worlds / name, {.threads = threads, .is_minecraft_world = true},
                             &progress);
    }

    ExportedWorld exported(const Box& box) {
        notes = write(box).notes;
        return ExportedWorld(worlds / "world");
    }

    std::string refusal_of(const Box& box, const std::string& name = "world") {
        return testing::error_of([&] { return write(box, name); });
    }

    [[nodiscard]] std::vector<std::string> names_in(const std::string& name = "") const {
        std::vector<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(worlds / name)) {
            names.push_back(entry.path().filename().string());
        }
        std::ranges::sort(names);
        return names;
    }

    testing::TemporaryFolder saves;
    testing::TemporaryFolder worlds;
    Recipe recipe = Recipe::from_formula("y < -5000");
    Terrain terrain{recipe};
    std::shared_ptr<store::Save> save = store::Save::begin(recipe, saves / "saves");
    edit::Editor editor{save, "player"};
    Progress progress;
    std::vector<std::string> notes;
};

TEST_F(MinecraftWorld, HasTheBoxAtItsOwnPlaceAndAirAroundIt) {
    terrain = Terrain(Recipe::from_formula("hash(x, y, z) < 0.5"));
    const Box box{{-7, -19, 505}, {18, 4, 514}};
    std::set<std::tuple<int, int, int>> filled;
    for_each_block({terrain, box}, [&](BlockPos at, Block) { filled.emplace(at.x, at.y, at.z); });
    EXPECT_EQ(write(box).summary, counted(filled.size(), "block") + " in 6 chunks, for Minecraft 1.20.4 or later");
    EXPECT_EQ(progress.fraction(), 1);
    EXPECT_THAT(names_in("world"), ElementsAre("level.dat", "region"));
    EXPECT_THAT(names_in("world/region"), ElementsAre("r.-1.0.mca", "r.-1.1.mca", "r.0.0.mca", "r.0.1.mca"));
    ExportedWorld world(worlds / "world");
    for_each_position({{-16, -21, 503}, {20, 6, 516}}, [&](BlockPos at) {
        ASSERT_EQ(world.state(at) != "air", filled.contains({at.x, at.y, at.z})) << to_text(at);
    });
}

TEST_F(MinecraftWorld, StoresEmptyChunksSoThatTheGameGeneratesNothing) {
    run({"set 0,0,0 stone"});
    ExportedWorld world = exported({{0, 0, 0}, {99, 0, 0}});
    EXPECT_EQ(world.chunk({99, 0, 0}).at("Status").content(NbtType::string), "minecraft:full");
    EXPECT_EQ(world.height("WORLD_SURFACE", 99, 0), -64);
    EXPECT_EQ(world.sky_light({99, -64, 0}), 15);
}

TEST_F(MinecraftWorld, LightSpreadsAcrossTheBordersOfRegionsAsInAPlainFloodFill) {
    const Box box{{-20, -8, -20}, {19, 23, 19}};
    const std::array kinds{blocks::stone, Block::named("glass"), Block::named("leaves"), Block::named("stone_stairs")};
    testing::Random random{3};
    std::map<std::tuple<int, int, int>, Block> cells;
    edit::SetBlocks change;
    for_each_position(box, [&](BlockPos at) {
        const int draw = random.integer(0, 2999);
        const bool is_roof = at.y >= 21 && draw % 50 != 0;
        if (is_roof || draw < 900) {
            const Block block = is_roof ? blocks::stone : draw == 0 ? Block::named("lamp") : kinds[draw % 4];
            cells[{at.x, at.y, at.z}] = block;
            change.cells.push_back({at, block});
        }
    });
    std::ignore = editor.apply(change, progress);
    const auto block_at = [&](BlockPos at) {
        const auto found = cells.find({at.x, at.y, at.z});
        return found == cells.end() ? blocks::air : found->second;
    };
    std::map<std::pair<int, int>, int> shaded_up_to;
    for (const auto& [at, block] : cells) {
        if (const auto [x, y, z] = at; block != kinds[1]) {
            shaded_up_to[{x, z}] = block.is_shaped() ? y - 1 : y;
        }
    }
    // The box's lamps shine a little past it, but no shorter way leads through there.
    const testing::PlainLight plain(grown(box, 1), block_at, [&](BlockPos at) {
        const auto found = shaded_up_to.find({at.x, at.z});
        return found == shaded_up_to.end() || at.y > found->second;
    });
    ExportedWorld world = exported(box);
    std::set<int> levels;
    for_each_position(box, [&](BlockPos at) {
        ASSERT_EQ(world.sky_light(at), plain.level(0, at)) << to_text(at);
        ASSERT_EQ(world.block_light(at), plain.level(1, at)) << to_text(at);
        levels.insert(world.sky_light(at) + 16 * world.block_light(at));
    });
    EXPECT_GT(levels.size(), 150);
}

TEST_F(MinecraftWorld, BlocksGiveAndStopLightAsMinecraftsDo) {
    run({"fill 0,-60,0:95,0,63 stone", "fill 20,-5,20:29,0,29 water", "set 40,0,20 ice", "set 50,1,20 stone_slab",
         "set 20,-40,20 torch", "set 60,-40,20 blue_lamp_torch", "set 60,1,20 stone_slab[type=top]"});
    ExportedWorld world = exported({{0, -60, 0}, {95, 9, 63}});
    EXPECT_EQ(world.sky_light({25, -3, 25}), 11);
    EXPECT_EQ(world.sky_light({40, 0, 20}), 14);
    EXPECT_EQ(world.sky_light({50, 1, 20}), 15);
    EXPECT_EQ(world.sky_light({60, 1, 20}), 14);
    EXPECT_EQ(world.sky_light({20, -40, 20}), 0);
    EXPECT_EQ(world.block_light({20, -40, 20}), 14);
    EXPECT_EQ(world.block_light({60, -40, 20}), 10);
}

TEST_F(MinecraftWorld, HeightmapsTellPlantsLeavesWaterAndGroundApart) {
    run({"fill 0,0,0:1,0,0 sand", "fill 0,1,0:0,2,0 water", "set 1,5,0 leaves", "set 1,6,0 poppy"});
    ExportedWorld world = exported({{0, 0, 0}, {1, 9, 0}});
    const auto heights_at = [&](int x) {
        return std::array{world.height("WORLD_SURFACE", x, 0), world.height("MOTION_BLOCKING", x, 0),
                          world.height("MOTION_BLOCKING_NO_LEAVES", x, 0), world.height("OCEAN_FLOOR", x, 0)};
    };
    EXPECT_THAT(heights_at(0), ElementsAre(3, 3, 3, 1));
    EXPECT_THAT(heights_at(1), ElementsAre(7, 6, 1, 6));
}

TEST_F(MinecraftWorld, BiomesFollowWhatIsOnTop) {
    run({"fill 0,-1,0:399,0,15 grass", "fill 0,0,0:99,0,15 water", "fill 100,0,0:159,0,15 sand",
         "fill 180,0,0:191,0,15 water", "fill 220,0,0:251,0,15 snow", "fill 260,6,0:291,6,15 birch_leaves",
         "fill 300,6,0:331,6,15 pine_leaves", "fill 360,200,0:391,200,15 stone"});
    ExportedWorld world = exported({{0, -1, 0}, {399, 200, 15}});
    std::vector<std::string> biomes;
    for (const int x : {50, 102, 140, 185, 205, 235, 275, 315, 375}) {
        biomes.push_back(world.biome({x, 0, 8}));
        EXPECT_EQ(world.biome({x, 300, 8}), biomes.back());
    }
    EXPECT_THAT(biomes, ElementsAre("ocean", "beach", "desert", "river", "plains", "snowy_plains", "birch_forest",
                                    "taiga", "stony_peaks"));
}

TEST_F(MinecraftWorld, NoBiomeIsColdEnoughToSnowOnAWoodOrToFreezeWater) {
    run({"fill 0,250,0:31,250,15 pine_leaves", "fill 64,300,0:95,300,15 water", "fill 128,0,0:159,0,15 snow",
         "set 158,0,8 water"});
    ExportedWorld world = exported({{0, 0, 0}, {159, 300, 15}});
    EXPECT_EQ(world.biome({8, 0, 8}), "forest");
    EXPECT_EQ(world.biome({80, 0, 8}), "plains");
    EXPECT_EQ(world.biome({140, 0, 8}), "snowy_plains");
    EXPECT_EQ(world.biome({154, 0, 8}), "taiga");
}

TEST_F(MinecraftWorld, TheSpawnIsOnTheDryGroundNearestToTheMiddle) {
    run({"fill -50,7,-50:50,7,50 water", "set 1,7,1 cactus", "set 3,7,0 grass", "set 3,12,0 leaves", "set -20,9,5 sand",
         "set 40,7,40 sand"});
    ExportedWorld world = exported({{-50, 0, -50}, {50, 20, 50}});
    EXPECT_EQ(to_text(world.spawn()), "-20,10,5");
    EXPECT_THAT(notes, ElementsAre("the spawn is at -20,10,5"));
    EXPECT_THAT(write({{20, 0, 20}, {22, 20, 22}}, "sea").notes, ElementsAre(HasSubstr("21,8,21; the box has no dry")));
}

TEST_F(MinecraftWorld, LandThatTheBoxCutsIsReportedAndIsNoPlaceToStart) {
    run({"fill 0,0,0:9,0,9 stone", "fill 0,0,0:7,30,9 stone"});
    EXPECT_THAT(write({{0, 0, 0}, {9, 20, 8}}).notes,
                ElementsAre(HasSubstr("the top of the box in 80% of its area"), "the spawn is at 8,1,4"));
}

TEST_F(MinecraftWorld, OnlyBlocksBeyondTheUsualHeightsBringADataPack) {
    run({"set 0,-64,0 stone", "set 0,319,0 stone", "set 40,-65,0 gold", "set 80,1000,0 gold", "set 120,2031,0 gold"});
    write({{0, -2032, 0}, {9, 2031, 0}}, "plain");
    EXPECT_THAT(names_in("plain"), ElementsAre("level.dat", "region"));

    ExportedWorld world = exported({{0, -2032, 0}, {99, 2031, 0}});
    EXPECT_THAT(notes, Contains(HasSubstr("from -80 to 1039")));
    EXPECT_EQ(world.state({40, -65, 0}), "gold_block");
    EXPECT_EQ(world.height("OCEAN_FLOOR", 80, 0), 1001);
    EXPECT_EQ(ExportedWorld::children_of(world.level().at("DataPacks").at("Enabled")).back().content(NbtType::string),
              "file/fieldstone_heights");
    EXPECT_THAT(
        read_file(worlds / "world/datapacks/fieldstone_heights/data/minecraft/dimension_type/overworld.json", 9999),
        HasSubstr("\"min_y\": -80,\n  \"height\": 1120,"));

    write({{120, 2000, 0}, {120, 2031, 0}}, "highest");
    EXPECT_EQ(ExportedWorld(worlds / "highest").height("WORLD_SURFACE", 120, 0), 2032);
}

TEST_F(MinecraftWorld, ImportedBlocksKeepTheirStatesAndContentsButLeavesDoNotDecay) {
    formats::NbtWriter contents;
    contents.put_string("id", "minecraft:chest");
    contents.put_string("Lock", "key");
    contents.end();
    set({-3, 4, 5}, imported({Block::named("chest"), 4189, "minecraft:chest[facing=west]", contents.bytes()}));
    set({-4, 4, 5}, imported({Block::named("leaves"), 3700, "minecraft:oak_leaves[distance=1,persistent=false]", ""}));
    run({"set 40,4,5 birch_leaves", "set 41,4,5 birch_leaves[axis=x]"});
    ExportedWorld world = exported({{-9, 0, 0}, {49, 9, 9}});
    EXPECT_EQ(world.state({-3, 4, 5}), "chest[facing=west]");
    EXPECT_EQ(world.state({-4, 4, 5}), "oak_leaves[distance=1,persistent=true]");
    EXPECT_EQ(world.state({40, 4, 5}), "birch_leaves[distance=7,persistent=true,waterlogged=false]");
    EXPECT_EQ(world.state({41, 4, 5}), world.state({40, 4, 5}));
    EXPECT_THAT(notes, Contains(HasSubstr("leaves persistent")));
    const formats::Nbt chest = ExportedWorld::children_of(world.chunk({-3, 4, 5}).at("block_entities")).at(0);
    EXPECT_THAT((std::array{chest.at("x").integer(), chest.at("y").integer(), chest.at("z").integer()}),
                ElementsAre(-3, 4, 5));
    EXPECT_EQ(chest.at("Lock").content(NbtType::string), "key");
    EXPECT_EQ(world.level().at("DataVersion").integer(), 4189);
    EXPECT_EQ(world.chunk({-3, 4, 5}).at("DataVersion").integer(), 4189);
    EXPECT_EQ(world.chunk({40, 4, 5}).at("DataVersion").integer(), 3700);
}

TEST_F(MinecraftWorld, ABannerThatCameWithoutItsBlockEntityGetsOne) {
    set({}, imported({Block::named("planks_sign"), 3700, "minecraft:red_banner[rotation=0]", ""}));
    ExportedWorld world = exported({});
    const formats::Nbt banner = ExportedWorld::children_of(world.chunk({}).at("block_entities")).at(0);
    EXPECT_EQ(banner.at("id").content(NbtType::string), "minecraft:banner");
}

TEST_F(MinecraftWorld, AFutureBlockLeavesTheFilesInFormsThatTheGameUpgrades) {
    set({0, 0, 0}, imported({blocks::stone, 9000, "minecraft:moon_rock", ""}));
    EXPECT_THAT(write({}, "a \xf0\x9f\x8c\x8d").summary, HasSubstr("for Minecraft of data version 9000"));
    ExportedWorld world(worlds / "a \xf0\x9f\x8c\x8d");
    EXPECT_EQ(world.state({}), "moon_rock");
    EXPECT_EQ(world.level().at("DataVersion").integer(), 4440);
    EXPECT_EQ(world.level().at("LevelName").content(NbtType::string), "a _");
    EXPECT_EQ(world.chunk({}).at("DataVersion").integer(), 4903);
}

TEST_F(MinecraftWorld, AChunkOfOverAMebibyteGetsAFileOfItsOwn) {
    testing::Random random{1};
    std::string noise(60'000, '\0');
    std::ranges::generate(noise, [&] { return static_cast<char>(random.integer(0, 255)); });
    formats::NbtWriter contents;
    contents.put_bytes("noise", noise);
    contents.end();
    const Block heavy = imported({blocks::stone, 3700, "somemod:disk", contents.bytes()});
    std::ignore = editor.apply(edit::Fill{{{-1, 0, 0}, {-1, 19, 0}}, heavy}, progress);
    ExportedWorld world = exported({{-1, 0, 0}, {-1, 19, 16}});
    EXPECT_THAT(names_in("world/region"), ElementsAre("c.-1.0.mcc", "r.-1.0.mca"));
    EXPECT_EQ(ExportedWorld::children_of(world.chunk({-1, 0, 0}).at("block_entities")).size(), 20);
    EXPECT_EQ(world.state({-1, 0, 16}), "air");
}

TEST_F(MinecraftWorld, RefusesWhatCannotBeWrittenAndLeavesNothing) {
    run({"set 0,0,0 stone"});
    EXPECT_THAT(refusal_of({{0, 0, 0}, {0, 2032, 0}}), HasSubstr("-2032 to 2031"));
    EXPECT_THAT(refusal_of({{0, -2033, 0}, {0, 0, 0}}), HasSubstr("-2032 to 2031"));
    EXPECT_THAT(refusal_of({{0, 0, 29'999'999}, {0, 0, 30'000'000}}), HasSubstr("29,999,999"));
    EXPECT_THAT(refusal_of({{1, 0, 0}, {9, 9, 9}}), HasSubstr("the box is empty"));
    EXPECT_THAT(refusal_of({}, "missing/world"), HasSubstr("cannot write"));
    EXPECT_THAT(testing::error_of([] { check_export("a", {.is_smooth = true, .is_minecraft_world = true}); }),
                HasSubstr("cannot be smooth"));
    EXPECT_THAT(testing::error_of([] { check_export("a", {.millimetres = 2, .is_minecraft_world = true}); }),
                HasSubstr("takes no scale"));
    EXPECT_THAT(names_in(), IsEmpty());
}

TEST_F(MinecraftWorld, FillsAnEmptyFolderAndSparesAnyOther) {
    run({"set 0,0,0 stone"});
    make_folder(worlds / "world");
    write({}, "world/");
    EXPECT_THAT(names_in("world"), ElementsAre("level.dat", "region"));
    EXPECT_THAT(refusal_of({}), HasSubstr("it has other content"));
    EXPECT_THAT(refusal_of({}, "world/level.dat"), HasSubstr("is not a folder"));
    EXPECT_EQ(ExportedWorld(worlds / "world").state({}), "stone");
    {
        const DraftFolder draft(worlds / "late");
        make_folder(worlds / "late/mine");
        EXPECT_THAT(testing::error_of([&] { draft.finish(""); }), HasSubstr("such as 'mine'"));
    }
    EXPECT_THAT(names_in(), ElementsAre("late", "world"));
}

TEST_F(MinecraftWorld, ACancelledExportLeavesNothing) {
    terrain = Terrain(Recipe::built_in("flat"));
    make_folder(worlds / "empty");
    for (const char* const name : {"new", "empty"}) {
        progress.reset();
        std::jthread canceller([&](const std::stop_token& stop) {
            while (progress.fraction() == 0 && !stop.stop_requested()) {
                std::this_thread::yield();
            }
            progress.cancel();
        });
        EXPECT_THROW(write({{0, -1, 0}, {19'999, 0, 19'999}}, name), Cancelled);
    }
    EXPECT_THAT(names_in(), ElementsAre("empty"));
    EXPECT_THAT(names_in("empty"), IsEmpty());
}

}  // namespace
}  // namespace fieldstone::exchange
