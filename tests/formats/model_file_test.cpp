#include "formats/model_file.h"

#include <fstream>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include "formats/gzip.h"
#include "formats/minecraft/minecraft_names.h"
#include "support/errors.h"
#include "support/model_files.h"
#include "support/random.h"
#include "voxel/block_types.h"

namespace fieldstone::formats {
namespace {

using testing::Cells;
using ::testing::HasSubstr;
namespace nbt = testing::nbt;
namespace vox = testing::vox;

Cells cells_in(const std::string& file) {
    return testing::cells_of(read_model(file));
}

std::string fault_of(const std::string& file) {
    return testing::error_of([&] { return read_model(file); });
}

std::string one_voxel(int colour) {
    return vox::model({1, 1, 1}, {{0, 0, 0, colour}});
}

TEST(Samples, GiveTheirCellsSizeAndShape) {
    const char* const folder = std::getenv("FIELDSTONE_SAMPLES");
    if (folder == nullptr) {
        GTEST_SKIP() << "FIELDSTONE_SAMPLES names no folder with files and their expected.tsv";
    }
    std::ifstream table(std::filesystem::path(folder) / "expected.tsv");
    int files = 0;
    std::string line;
    for (std::getline(table, line); std::getline(table, line); ++files) {
        const std::string name = line.substr(0, line.find('\t'));
        const Model model = load_model(std::filesystem::path(folder) / name);
        const Cells cells = testing::cells_of(model);
        std::string listing;
        for (const auto& [at, block] : cells) {
            listing += fmt::format("{} {} {}\n", at[0], at[1], at[2]);
        }
        const glm::ivec3 size = corner_of(model.box.max) - corner_of(model.box.min) + 1.0;
        const auto crc = crc32_z(0, reinterpret_cast<const Bytef*>(listing.data()), listing.size());
        EXPECT_THAT(line, ::testing::StartsWith(fmt::format("{}\t{}\t{},{},{}\t{:08x}", name, cells.size(), size.x,
                                                            size.y, size.z, crc)));
    }
    EXPECT_GT(files, 0);
}

TEST(VoxFile, HasZUpAndIsNotMirrored) {
    std::string palette("\x12\x34\x56\xff\xab\xcd\xef\xff");
    palette.resize(1024, '\x07');
    const std::string model =
        vox::model({3, 3, 3}, {{0, 0, 0, 1}, {1, 0, 0, 2}, {0, 2, 0, 255}, {0, 0, 1, 1}, {2, 2, 2, 0}});
    EXPECT_EQ(cells_in(vox::file(vox::chunk("WHAT", "?") + model + vox::chunk("RGBA", palette))),
              (Cells{{{0, 0, 2}, "#123456"}, {{1, 0, 2}, "#abcdef"}, {{0, 0, 0}, "#070707"}, {{0, 1, 2}, "#123456"}}));
}

TEST(VoxFile, WithoutAPaletteHasTheDefaultOne) {
    for (const auto& [index, colour] : {std::pair(1, "#ffffff"),
                                        {2, "#ffffcc"},
                                        {7, "#ffccff"},
                                        {37, "#ccffff"},
                                        {215, "#000033"},
                                        {216, "#ee0000"},
                                        {226, "#00ee00"},
                                        {245, "#000011"},
                                        {255, "#111111"}}) {
        EXPECT_EQ(cells_in(vox::file(one_voxel(index))).begin()->second, colour);
    }
}

TEST(VoxFile, NestedTransformsTurnModelsAboutTheirMiddles) {
    const std::string quarter_turn = "17";  // x becomes y, and y becomes -x
    const std::string scene = vox::shape(5, 1) + vox::transform(4, 5, {{"_t", "10 0 0"}}) + vox::group(1, {2, 6}) +
                              vox::transform(0, 1) + vox::transform(2, 3, {{"_r", quarter_turn}, {"_t", "0 0 5"}}) +
                              vox::group(3, {4}) + vox::transform(6, 7) + vox::shape(7, 0);
    const std::string bar = vox::model({2, 1, 1}, {{0, 0, 0, 216}, {1, 0, 0, 226}});
    EXPECT_EQ(
        cells_in(vox::file(one_voxel(1) + bar + scene)),
        testing::moved_to_origin({{{0, 0, -1}, "#ffffff"}, {{-1, 5, -10}, "#ee0000"}, {{-1, 5, -11}, "#00ee00"}}));
}

TEST(VoxFile, LeavesOutWhatIsHiddenAndLaterFrames) {
    const std::string frames = vox::chunk("nSHP", vox::numbers({6, 0, 2, 1}) + vox::dictionary({{"_f", "5"}}) +
                                                      vox::numbers({0}) + vox::dictionary({{"_f", "0"}}));
    const std::string layer =
        vox::chunk("LAYR", vox::numbers({3}) + vox::dictionary({{"_hidden", "1"}}) + vox::numbers({-1}));
    const std::string scene = vox::transform(0, 1) + vox::group(1, {2, 3, 4}) + vox::transform(2, 6) +
                              vox::transform(3, 6, {{"_t", "3 0 0"}}, {{"_hidden", "1"}}) +
                              vox::transform(4, 6, {{"_t", "6 0 0"}}, {}, 3) + frames + layer;
    const Cells first{{{0, 0, 0}, "#ffffff"}};
    EXPECT_EQ(cells_in(vox::file(one_voxel(1) + one_voxel(2) + scene)), first);
    EXPECT_EQ(cells_in(vox::file(vox::chunk("PACK", vox::numbers({2})) + one_voxel(1) + one_voxel(2))), first);
}

TEST(VoxFile, BadScenesAreRefusedByTheirCause) {
    std::string deep;
    std::string doubling;
    for (int id = 0; id < 300; ++id) {
        deep += vox::transform(id, id + 1);
        doubling += id < 60 ? vox::group(id, {id + 1, id + 1}) : vox::group(id, {});
    }
    for (const auto& [chunks, cause] : std::vector<std::pair<std::string, std::string>>{
             {vox::transform(0, 1) + vox::group(1, {0}), "cyclic"},
             {deep, "nested too deeply"},
             {doubling, "scene is too large"},
             {vox::transform(0, 9), "node 9"},
             {vox::shape(0, 4), "model 4"},
             {vox::transform(0, 1, {{"_t", "2000000000 0 0"}}), "from its origin"},
             {vox::transform(0, 1, {{"_t", "1 two 3"}}), "whole number"},
             {vox::transform(0, 1, {{"_r", "0"}}), "rotation"},
             {vox::model({257, 1, 1}, {}), "257 x 1 x 1"},
             {vox::model({1, 1, 1}, {{0, 1, 0, 1}}) + vox::shape(0, 1), "outside"},
             {vox::chunk("XYZI", vox::numbers({1 << 30})), "ends too soon"},
             {vox::chunk("TDCZ", ""), "Teardown"},
             {vox::group(0, {}), "no blocks"}}) {
        EXPECT_THAT(fault_of(vox::file(one_voxel(1) + chunks)), HasSubstr(cause));
    }
}

TEST(SpongeFile, EveryVersionGivesTheSameCells) {
    const std::map<std::string, int> palette{
        {"minecraft:oak_stairs[facing=east]", 0}, {"minecraft:cave_air", 1}, {"mod:gizmo", 300}, {"mod:unused", 2}};
    for (const int version : {1, 2, 3}) {
        const Model model = read_model(
            testing::gzipped(nbt::sponge(version, {3, 2, 2}, palette, {1, 0, 1, 1, 1, 300, 1, 1, 1, 1, 0, 1})));
        const std::string stairs = "planks_stairs[facing=east,half=bottom,shape=straight]";
        EXPECT_EQ(testing::cells_of(model), (Cells{{{0, 0, 0}, stairs}, {{1, 0, 1}, "stone"}, {{0, 1, 1}, stairs}}));
        EXPECT_EQ(model.losses.note(), "no good match for 1 name: mod:gizmo");
    }
}

TEST(SpongeFile, SizesAreUnsigned) {
    EXPECT_EQ(cells_in(nbt::sponge(2, {40'000, 1, 1}, {{"stone", 0}}, std::vector<int>(40'000))).size(), 40'000);
}

TEST(LitematicFile, IndicesStraddleWordsAndSizesMayBeNegative) {
    testing::Random random(1);
    for (const int kinds : {2, 5, 17, 70}) {
        std::vector<std::string> palette{"minecraft:air"};
        for (int kind = 1; kind < kinds; ++kind) {
            palette.push_back(minecraft_name_of(Block::named(block_types()[kind].name)).name);
        }
        std::vector<int> cells;
        Cells expected{{{-50, 0, 0}, "water"}};
        for_each_position({{-6, 1, 3}, {0, 5, 5}}, [&](BlockPos at) {
            cells.push_back(random.integer(0, kinds - 1));
            if (cells.back() != 0) {
                expected[{at.x, at.y, at.z}] = block_types()[cells.back()].name;
            }
        });
        const std::string regions = nbt::region("a", {0, 1, 5}, {-7, 5, -3}, palette, cells) +
                                    nbt::region("b", {-50, 0, 0}, {1, 1, 1}, palette, {1});
        EXPECT_EQ(cells_in(testing::gzipped(nbt::compound("", nbt::compound("Regions", regions)))),
                  testing::moved_to_origin(expected));
    }
}

TEST(ModelFile, WhatIsWrongIsNamed) {
    const std::map<std::string, int> stone{{"stone", 0}};
    const auto litematic = [](glm::ivec3 size) {
        return nbt::compound("", nbt::compound("Regions", nbt::region("a", {}, size, {"stone"}, {0})));
    };
    for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "empty"},
             {"solid cube", "not a MagicaVoxel"},
             {"\x89PNG\r\n", "PNG"},
             {vox::numbers({2, 2, 2}) + std::string(8 + 768, '\1'), "Slab6"},
             {nbt::compound("Schematic", nbt::tag(7, "Blocks", nbt::number(0, 4))), "'Width' is missing"},
             {nbt::compound("", nbt::compound("Data", "")), "not a schematic or a structure"},
             {testing::repeated(nbt::tag(10, "", ""), 100'000), "nested too deeply"},
             {nbt::compound("", nbt::tag(9, "Regions", nbt::number(10, 1) + nbt::number(2'000'000'000, 4))),
              "too soon"},
             {nbt::sponge(2, {65'535, 65'535, 65'535}, stone, {0}), "too large"},
             {nbt::sponge(2, {2, 2, 2}, stone, {0}), "fewer blocks"},
             {nbt::sponge(3, {1, 1, 1}, stone, {0, 0}), "more blocks"},
             {nbt::sponge(2, {1, 1, 1}, stone, {7}), "no block 7"},
             {nbt::sponge(2, {1, 1, 1}, {{"stone", -1}}, {0}), "numbered from 0"},
             {nbt::sponge(2, {1, 1, 1}, {{"minecraft:barrier", 0}}, {0}), "no blocks"},
             {litematic({100, 100, 100}), "fewer blocks"},
             {nbt::compound("",
                            nbt::compound("Regions", nbt::region("a", {}, {1, 1, 1}, {"stone"}, std::vector<int>(99)))),
              "more blocks"},
             {litematic({std::numeric_limits<int>::min(), 1, 1}), "too large"}}) {
        EXPECT_THAT(fault_of(file), HasSubstr(cause));
    }
    const std::string zeros = testing::gzipped(std::string(1 << 20, '\0'));
    EXPECT_EQ(inflated(zeros + zeros, 2 << 20).size(), 2 << 20);
    EXPECT_THAT(testing::error_of([&] { return inflated(zeros + zeros + zeros, 2 << 20); }),
                HasSubstr("limit of 2 MiB"));
}

TEST(ModelFile, ReadingCanBeStopped) {
    std::stop_source source;
    source.request_stop();
    EXPECT_THAT(testing::error_of([&] { return read_model(vox::file(one_voxel(1)), {source.get_token()}); }),
                HasSubstr("cancelled"));
}

TEST(ModelFile, OneThatIsCutOffAnywhereIsRefused) {
    const std::string schematic = nbt::sponge(3, {1, 1, 2}, {{"stone", 0}}, {0, 0});
    for (const std::string& file :
         {vox::file(one_voxel(1) + vox::transform(0, 1) + vox::shape(1, 0)), schematic, testing::gzipped(schematic)}) {
        EXPECT_EQ(fault_of(file), "no error");
        for (std::size_t size = 0; size < file.size(); ++size) {
            EXPECT_NE(fault_of(file.substr(0, size)), "no error") << size;
        }
    }
}

TEST(MinecraftNames, ShapesAndFinishesKeepTheirMaterial) {
    for (const auto& [theirs, ours] : {std::pair("cracked_stone_bricks", "stone_bricks"),
                                       {"mossy_stone_brick_wall", "mossy_stone_bricks"},
                                       {"dark_oak_fence_gate", "dark_planks"},
                                       {"red_stained_glass_pane", "red_glass"},
                                       {"waxed_cut_copper_slab", "copper"},
                                       {"blue_carpet", "blue_wool"},
                                       {"stripped_spruce_log", "pine_log"},
                                       {"light", "air"},
                                       {"structure_void", "air"}}) {
        const Match match = match_minecraft_name(std::string("minecraft:") + theirs);
        EXPECT_EQ(match.block.name(), ours);
        EXPECT_TRUE(match.is_good) << theirs;
    }
    for (const char* const name : {"mod:light", "minecraft:light_slab", "", "minecraft:sculk_shrieker"}) {
        EXPECT_NE(match_minecraft_name(name).block, blocks::air) << name;
    }
}

}  // namespace
}  // namespace fieldstone::formats
