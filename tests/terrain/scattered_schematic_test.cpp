#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/files/files.h"
#include "support/asset_files.h"
#include "support/errors.h"
#include "support/model_files.h"
#include "support/process.h"
#include "terrain/far/far_generator.h"
#include "terrain/recipe_compiler.h"
#include "terrain/vegetation/tree_finder.h"

namespace fieldstone::terrain {
namespace {

class ScatteredSchematics : public ::testing::Test {
protected:
    /// A pole of gold, with an arm of two top slabs along +X on its highest layer.
    void write_pole(int height, glm::ivec3 offset) const {
        namespace nbt = testing::nbt;
        std::vector<int> cells;
        for (int y = 0; y < height; ++y) {
            cells.insert(cells.end(), {1, y + 1 == height ? 2 : 0, y + 1 == height ? 2 : 0});
        }
        std::string file =
            nbt::sponge(2, {3, height, 1}, {{"air", 0}, {"gold_block", 1}, {"oak_slab[type=top]", 2}}, cells);
        file.insert(file.size() - 1, nbt::tag(11, "Offset",
                                              nbt::number(3, 4) + nbt::number(offset.x, 4) + nbt::number(offset.y, 4) +
                                                  nbt::number(offset.z, 4)));
        write_file(folder / "model", file);
    }

    [[nodiscard]] Recipe recipe_with(const std::string& more, int version = 2, const char* solid = "y < 32") const {
        write_file(folder / "a.toml",
                   fmt::format("version = {}\nterrain.solid = '{}'\n[[trees]]\nmodel = 'model'\nspacing = 25\n{}",
                               version, solid, more));
        return Recipe::load(folder / "a.toml");
    }

    /// All that is not stone.
    static testing::Cells scattered_in(const Terrain& terrain, const Box& box) {
        testing::Cells cells;
        terrain.for_each_block(box, [&](BlockPos at, Block block) {
            if (block != blocks::stone) {
                cells[{at.x, at.y, at.z}] = block.name();
            }
        });
        return cells;
    }

    /// The poles in a box, if each has its lowest block at `start` from the cell above its site.
    static testing::Cells poles_in(const Terrain& terrain, const Box& box, int height, glm::ivec3 start,
                                   const std::string& arm = "planks_slab[type=top]") {
        testing::Cells cells;
        for (const Tree& site : sites_near(*terrain.compiled()->formulas(), 0, grown(box, 100))) {
            for (int i = 0; i < height + 2; ++i) {
                glm::ivec3 place = start + glm::ivec3(std::max(i + 1 - height, 0), std::min(i, height - 1), 0);
                for (int turn = 0; turn < site.turns(); ++turn) {
                    place = {-place.z, place.y, place.x};
                }
                if (const BlockPos at = BlockPos{site.ground.x, 32, site.ground.z} + place; box.contains(at)) {
                    cells[{at.x, at.y, at.z}] = i < height ? "gold" : arm;
                }
            }
        }
        EXPECT_GT(cells.size(), 3);
        return cells;
    }

    testing::TemporaryFolder folder;
    const Box area{{-40, -20, -40}, {39, 50, 39}};
};

TEST_F(ScatteredSchematics, StandByTheirOffsetAndTurnAboutIt) {
    for (const auto& [height, offset] :
         {std::pair(2, glm::ivec3(0, -1, 0)), {45, {2, -40, -5}}, {3, {-1, -36, 0}}, {3, {1, 4, 0}}}) {
        write_pole(height, offset);
        const Terrain terrain(recipe_with(""));
        EXPECT_EQ(scattered_in(terrain, area), poles_in(terrain, area, height, offset)) << height;
    }
}

TEST_F(ScatteredSchematics, HangBelowThinGroundWhereTheBoundsShowNone) {
    write_pole(70, {0, -68, 0});
    const Terrain terrain(recipe_with("turn = false", 2, "y < 32 and y > 29"));
    const Box below{{0, -32, 0}, {63, -1, 63}};
    EXPECT_EQ(scattered_in(terrain, below), poles_in(terrain, below, 70, {0, -68, 0}));
    const Tree site = sites_near(*terrain.compiled()->formulas(), 0, {{10, 0, 10}, {50, 0, 50}}).at(0);
    const BlockPos cell{site.ground.x, -20, site.ground.z};
    EXPECT_TRUE(TreeFinder(*terrain.compiled()->formulas(), {}).may_reach({chunk_of(cell)}));

    FarColumns columns;
    columns.reset({1, 0, 0}, {-32, 0});
    terrain.compiled()->make_far_generator()->generate(columns);
    for_each_piece(columns.at({cell.x >> 1, cell.z >> 1}), {-30, -2},
                   [&](Extent, Block block) { EXPECT_EQ(block.name(), "gold"); });
}

TEST_F(ScatteredSchematics, GrowNoPlantOnWhatHasReplacedTheSoil) {
    write_pole(1, {0, -1, 0});
    const Terrain terrain(recipe_with("[[plants]]\nblock = 'fern'\non = 'stone'\nchance = 1"));
    const std::size_t replaced = scattered_in(terrain, {{0, 31, 0}, {63, 31, 63}}).size();
    EXPECT_GT(replaced, 0);
    EXPECT_EQ(scattered_in(terrain, {{0, 32, 0}, {63, 32, 63}}).size(), std::size_t{64} * 64 - replaced);
}

TEST_F(ScatteredSchematics, StandOnTheirLowestLayerInVersion1OrOnRequest) {
    write_pole(4, {2, -3, 900});
    EXPECT_THAT(testing::error_of([&] { return Terrain(recipe_with("")); }), ::testing::HasSubstr("anchor = false"));
    const Terrain without(recipe_with("anchor = false"));
    EXPECT_EQ(scattered_in(without, area), poles_in(without, area, 4, {}));
    const Terrain old(recipe_with("", 1));
    EXPECT_EQ(scattered_in(old, area), poles_in(old, area, 4, {}, "planks"));
    EXPECT_THAT(testing::error_of([&] { return recipe_with("anchor = true", 1); }),
                ::testing::HasSubstr("needs version = 2"));
}

TEST_F(ScatteredSchematics, IgnoreAnOriginThatSaysNothing) {
    write_pole(1, {0, 0, 0});
    const Terrain terrain(recipe_with(""));
    EXPECT_EQ(scattered_in(terrain, area), poles_in(terrain, area, 1, {-1, 0, 0}));

    namespace vox = testing::vox;
    write_file(folder / "model", vox::file(vox::model({1, 1, 1}, {{0, 0, 0, 1}}) +
                                           vox::transform(0, 1, {{"_t", "500 0 -9"}}) + vox::shape(1, 0)));
    EXPECT_EQ(scattered_in(Terrain(recipe_with("")), area), scattered_in(Terrain(recipe_with("", 1)), area));
}

TEST_F(ScatteredSchematics, AreListedWhereVersion2WouldChangeThem) {
    write_pole(2, {0, -1, 0});
    EXPECT_THAT(differences_from_present_version(recipe_with("", 1)),
                ::testing::ElementsAre(::testing::HasSubstr("a.toml:4:10: in version 2, this model")));
    write_file(folder / "model", testing::vox_file({{0, 0, 0, 1}}));
    EXPECT_THAT(differences_from_present_version(recipe_with("", 1)), ::testing::IsEmpty());
}

}  // namespace
}  // namespace fieldstone::terrain
