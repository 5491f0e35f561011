#include <random>

#include <gmock/gmock.h>

#include "base/box_geometry.h"
#include "edit/site/building_commands.h"
#include "fieldstone/preview.h"
#include "support/errors.h"
#include "support/temporary_folder.h"
#include "support/tool_lines.h"
#include "terrain/block_cache.h"

namespace fieldstone::edit {
namespace {

using ::testing::AllOf;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::Lt;

/// A site on grass over dirt, whose highest ground is at y = -1 unless another height is given.
class ToolCommands : public ::testing::Test {
protected:
    void start(const std::string& height, const std::string& more = "") {
        site.emplace(Site::begin(Recipe::parse(testing::meadow(height, more)), folder.path()));
    }

    void SetUp() override { start("0"); }

    std::string run(const std::string& line) { return site->run(line); }

    std::string refusal_of(const std::string& line) {
        return testing::error_of([&] { return run(line); });
    }

    [[nodiscard]] terrain::BlockCache world() const { return {site->terrain(), site->region({}).edits}; }
    [[nodiscard]] std::string at(BlockPos position) const { return world().block_at(position)->name(); }

    [[nodiscard]] std::uint64_t count(const std::string& block, const Box& box = grown({}, 60)) const {
        return census_of(site->region(box)).blocks[block];
    }

    [[nodiscard]] int top_at(int x, int z) const {
        const terrain::BlockCache blocks = world();
        int y = 100;
        while (!blocks.block_at({x, y, z})->is_opaque()) {
            --y;
        }
        return y;
    }

    /// Compares a command's gold with a slow test of each cell.
    void expect_gold_where(const std::string& line, const Box& box, const std::function<bool(BlockPos)>& is_gold) {
        SCOPED_TRACE(line);
        run(line);
        const terrain::BlockCache blocks = world();
        const Block gold = Block::named("gold");
        int wrong = 0;
        for_each_position(grown(box, 1), [&](BlockPos cell) {
            wrong += (blocks.block_at(cell) == gold) != (box.contains(cell) && is_gold(cell)) ? 1 : 0;
        });
        EXPECT_EQ(wrong, 0);
        run("undo");
    }

    testing::TemporaryFolder folder;
    std::optional<Site> site;
};

TEST_F(ToolCommands, AMixKeepsItsSharesAndIsTheSameOnEveryMachine) {
    EXPECT_EQ(run("fill 0,10,0:49,29,49 70%marble, 30%slate"), "fill: 50,000 blocks");
    EXPECT_THAT(count("marble"), AllOf(Gt(34'500), Lt(35'500)));
    EXPECT_EQ(count("marble") + count("slate"), 50'000);
    EXPECT_EQ(census_of(site->region({{0, 10, 0}, {49, 29, 49}})).hash, 13213670956275150636U);

    run("fill 0,10,0:49,29,49 50%gold,iron,#f00_slab[type=top,waterlogged=false]  # the rest is shared");
    EXPECT_THAT(count("iron"), AllOf(Gt(12'000), Lt(13'000)));
}

TEST_F(ToolCommands, AGradientIsPureAtItsEndsAndBlendsColours) {
    run("fill 0,10,0:29,30,29 gradient:marble,slate");
    EXPECT_EQ(count("marble", {{0, 10, 0}, {29, 10, 29}}), 900);
    EXPECT_THAT(count("marble", {{0, 20, 0}, {29, 20, 29}}), AllOf(Gt(400), Lt(500)));
    EXPECT_EQ(count("slate", {{0, 30, 0}, {29, 30, 29}}), 900);

    run("fill 0,40,0:64,40,0 gradient-x:#000,#fff");
    EXPECT_EQ(at({0, 40, 0}) + at({32, 40, 0}) + at({64, 40, 0}), "#000000#808080#ffffff");
}

TEST_F(ToolCommands, MasksGoByTheWorldBeforeTheCommand) {
    const Box box{{-3, -4, -3}, {3, 3, 3}};
    const std::string fill = "fill " + to_text(box) + " gold ";
    expect_gold_where(fill + "on-surface", box, [](BlockPos p) { return p.y == -1; });
    expect_gold_where(fill + "above-surface", box, [](BlockPos p) { return p.y == 0; });
    expect_gold_where(fill + "only air, grass", box, [](BlockPos p) { return p.y >= -1; });
    expect_gold_where(fill + "except air where x > z", box, [](BlockPos p) { return p.y < 0 && p.x > p.z; });
    expect_gold_where("sculpt " + to_text(box) + " gold only air x < 0", box,
                      [](BlockPos p) { return p.y >= 0 && p.x < 0; });
    expect_gold_where("replace " + to_text(box) + " grass gold,gold", box, [](BlockPos p) { return p.y == -1; });
    EXPECT_EQ(run("set 0,-1,0 gold only air"), "set: 0 blocks");
}

TEST_F(ToolCommands, FaultsInPatternsAndMasksNameTheirCause) {
    const std::string fill = "fill 0,0,0:1,1,1 ";
    EXPECT_THAT(refusal_of(fill + "70%marbel,slate"), HasSubstr("did you mean 'marble'"));
    EXPECT_THAT(refusal_of(fill + "0%marble,slate"), HasSubstr("a share above 0"));
    EXPECT_THAT(refusal_of(fill + "100%marble,slate"), HasSubstr("leave nothing"));
    EXPECT_THAT(refusal_of(fill + "marble,,slate"), HasSubstr("missing beside a comma"));
    EXPECT_THAT(refusal_of(fill + "gradient marble"), HasSubstr("needs a colon"));
    EXPECT_THAT(refusal_of(fill + "marble onsurface"), HasSubstr("did you mean 'on-surface'"));
    EXPECT_THAT(refusal_of(fill + "marble where x >"), HasSubstr("formula"));
    EXPECT_THAT(refusal_of(fill + "air" + testing::repeated(",air", 256)), HasSubstr("at most 256 blocks"));
    EXPECT_FALSE(site->has_edits());
}

TEST_F(ToolCommands, SolidsOfOddAndEvenWidthsMatchTheirDefinitions) {
    std::mt19937 random(24);
    for (int trial = 0; trial < 8; ++trial) {
        const auto pick = [&](int low, int span) { return low + static_cast<int>(random() % span); };
        const BlockPos low{pick(-40, 50), pick(10, 30), pick(-40, 50)};
        const Box box{low, low + glm::ivec3(pick(0, 40), pick(0, 40), pick(0, 40))};
        const auto squares = [&](BlockPos p) {
            const glm::dvec3 unit =
                (2.0 * corner_of(p) - corner_of(box.min) - corner_of(box.max)) / glm::dvec3(dimensions_of(box));
            return unit * unit;
        };
        using Test = std::function<bool(BlockPos)>;
        const Test in_box = [&](BlockPos p) { return box.contains(p); };
        const Test in_walls = [&](BlockPos p) { return box.contains({p.x, low.y, p.z}); };
        const Test in_egg = [&](BlockPos p) { return squares(p).z + squares(p).x + squares(p).y <= 1; };
        const Test in_pipe = [&](BlockPos p) { return squares(p).y + squares(p).z <= 1; };
        const auto shell_of = [](const Test& is_inside) {
            return [is_inside](BlockPos p) {
                const auto is_covered = [&](Face face) { return is_inside(p + normal_of(face)); };
                return is_inside(p) && !std::ranges::all_of(all_faces, is_covered);
            };
        };
        const std::string arguments = ' ' + to_text(box) + " gold";
        expect_gold_where("hollow" + arguments, box, shell_of(in_box));
        expect_gold_where("walls" + arguments, box, shell_of(in_walls));
        expect_gold_where("ellipsoid" + arguments, box, in_egg);
        expect_gold_where("ellipsoid" + arguments + " hollow", box, shell_of(in_egg));
        expect_gold_where("cylinder" + arguments + " along x hollow", box, shell_of(in_pipe));
    }
}

TEST_F(ToolCommands, ConesAndPyramidsNarrowFromTheirBaseToATip) {
    EXPECT_EQ(run("pyramid 0,0,0:6,3,6 gold"), "pyramid: 84 blocks");
    EXPECT_EQ(run("pyramid 0,10,0:5,12,5 gold hollow along down"), "pyramid: 36 blocks");
    EXPECT_EQ(count("gold", {{0, 10, 0}, {5, 10, 5}}), 4);
    run("cone 10,0,10:49,20,30 iron along west");
    EXPECT_EQ(count("iron", {{10, 0, 10}, {10, 20, 30}}), 1);
    EXPECT_THAT(count("iron", {{49, 0, 10}, {49, 20, 30}}), AllOf(Gt(330), Lt(360)));
    EXPECT_EQ(run("sphere 0,40,0 2 glass hollow"), "sphere: 26 blocks");
}

TEST_F(ToolCommands, ARoofRisesFromBothSidesToARidgeOverItsGables) {
    run("roof 0,4,0:8,4,4 slate overhang 1 gables planks");
    EXPECT_EQ(at({-1, 3, -1}), Block::named("slate_stairs[facing=south]").name());
    EXPECT_EQ(at({9, 5, 3}), Block::named("slate_stairs[facing=north]").name());
    EXPECT_EQ(at({4, 6, 2}), Block::named("slate_slab").name());
    EXPECT_EQ(count("planks"), 2 * (3 + 1));

    EXPECT_EQ(run("roof 20,4,0:23,4,1 thatch_slope along z open"), "roof: 8 blocks");
    EXPECT_EQ(at({22, 5, 0}), Block::named("thatch_slope[facing=west]").name());
    EXPECT_THAT(refusal_of("roof 0,4,0:8,4,4 air"), HasSubstr("air"));
}

TEST_F(ToolCommands, RaisingAndLoweringMoveTheGrassWithWhatStandsOnIt) {
    run("set 1,0,0 poppy");
    run("plant 40,-1,1 0 oak");
    const std::uint64_t leaves = count("leaves");
    run("raise 0,-1,0 0,-1,0 10 3");
    EXPECT_EQ(at({0, 5, 0}) + at({0, 4, 0}) + at({0, -1, 0}) + at({1, 6, 0}), "grassdirtdirtpoppy");
    EXPECT_EQ(top_at(0, 11), -1);
    EXPECT_THAT(top_at(0, 6), AllOf(Gt(0), Lt(5)));

    run("lower 40 -1 0 10 4");
    EXPECT_EQ(at({40, -5, 0}) + at({40, -4, 0}) + at({40, -4, 1}), "grassairlog");
    run("raise 40,-5,0 12 10");
    EXPECT_EQ(at({40, 5, 1}) + at({40, 6, 1}), "grasslog");
    EXPECT_EQ(count("leaves"), leaves);
}

TEST_F(ToolCommands, BrushesAndPathsPassByBuildings) {
    run("walls 0,0,0:6,3,6 bricks");
    run("roof 0,4,0:6,4,6 slate overhang 1");
    run("walls 10,0,0:12,2,2 log");
    run("line 0,0,-4 6,0,-4 planks_fence");
    const auto built = [&] {
        std::map<std::string, int> materials;
        for_each_block(site->region({{-1, 0, -4}, {12, 9, 7}}),
                       [&](BlockPos /*cell*/, Block block) { ++materials[block.material().name()]; });
        materials.erase("grass");
        materials.erase("dirt");
        return materials;
    };
    const auto before = built();
    for (const char* const line : {"path 3,-1,-9 3,-1,-1 3 gravel", "paint 3,-1,-3 9 sand", "smooth -3,-1,3 12",
                                   "flatten -3,-1,3 30 -3", "raise -3,-1,3 20 5", "roughen -3,-1,3 20 5"}) {
        run(line);
        EXPECT_EQ(built(), before) << line;
        EXPECT_EQ(at({3, 0, 3}) + at({0, -1, 0}) + at({10, -2, 0}), "airgrassdirt") << line;
        run("undo");
    }
}

TEST_F(ToolCommands, ABrushGoesOnWithGroundOfAnyMaterialThatItHasMadeOrPainted) {
    run("paint 0,-1,0 9 3 marble");
    for (int top = -1; top < 19; top += 5) {
        run("raise " + to_text(BlockPos{0, top, 0}) + " 8 5");
    }
    EXPECT_EQ(at({0, 19, 0}) + at({0, 20, 0}), "marbleair");
    run("paint 0,19,0 3 gold");
    EXPECT_EQ(at({0, 19, 0}), "gold");
}

TEST_F(ToolCommands, WaterIsNeitherDugAwayNorLeftOutOfShapedBlocks) {
    run("fill -9,-6,-9:9,-2,9 water");
    EXPECT_EQ(run("lower 0,-1,0 5 3"), "lower: 0 blocks");
    run("fill -9,-1,-9:9,-1,9 air");
    EXPECT_EQ(run("fill -9,-9,-9:9,5,9 poppy above-surface"), "fill: 0 blocks");

    run("fill 20,-3,0:26,-1,6 air");
    run("set 22,-3,2 planks_fence");
    run("flood 23,-4,3 8");
    EXPECT_TRUE(world().block_at({22, -3, 2})->has_water());
}

TEST_F(ToolCommands, APercentageAloneLeavesTheOtherCellsAsTheyAre) {
    run("fill 0,-3,0:49,3,49 10%poppy above-surface");
    EXPECT_THAT(count("poppy"), AllOf(Gt(200), Lt(300)));
    run("paint -25,-1,-25 20 5%sand,5%gravel,keep");
    EXPECT_THAT(count("sand"), AllOf(Gt(40), Lt(95)));
    EXPECT_EQ(run("fill 0,9,0:9,9,9 33%gold,33%iron,33%copper"), "fill: 100 blocks");
    EXPECT_THAT(refusal_of("fill 0,9,0:9,9,9 5%gold,5%iron"), HasSubstr("add up to 10"));
    EXPECT_THAT(refusal_of("fill 0,9,0:9,9,9 keep"), HasSubstr("a block is missing"));
}

TEST_F(ToolCommands, WorldEditsHabitsWork) {
    EXPECT_EQ(run("//replace 0 -2 0 1 0 1 grass,minecraft:dirt gold"), "fill: 8 blocks");
    EXPECT_EQ(run("set 0,5,0 1,6,1 gold"), "fill: 8 blocks");
    EXPECT_EQ(std::get<Fill>(parse_operation("//set gold", {.selection = grown({}, 1)})).box, grown({}, 1));
    EXPECT_EQ(run("brush 0,30,0 2 iron shape 'x < 0' where 'y > 31'  # quoted"), "brush: 8 blocks");
}

TEST_F(ToolCommands, WaterRunsIntoWhatIsDugBesideIt) {
    run("fill -20,-3,-20:-1,-1,20 water");
    run("lower 2,-1,0 6,-1,0 10,-1,0 4 2");
    EXPECT_EQ(at({10, -1, 0}) + at({10, 0, 0}), "waterair");
}

TEST_F(ToolCommands, FlatteningLevelsASiteAndFellsItsTrees) {
    start("x / 4 + 2 * sin(z / 3)");
    run("plant 4,0,4 0 oak");
    run("plant 30,7,0 0 pine");
    const std::uint64_t pine_leaves = count("pine_leaves");
    ASSERT_GT(count("leaves") * pine_leaves, 0);
    run("flatten 0,0,0 16 2");
    EXPECT_EQ(count("grass", {{-7, 2, -7}, {7, 2, 7}}), 225);
    EXPECT_EQ(count("log") + count("leaves"), 0);
    EXPECT_EQ(count("pine_leaves"), pine_leaves);
}

TEST_F(ToolCommands, SmoothingUndoesRougheningAndLeavesAPlainAlone) {
    const auto roughness = [&] {
        int sum = 0;
        for (int x = -8; x < 8; ++x) {
            sum += std::abs(top_at(x, 0) - top_at(x + 1, 0));
        }
        return sum;
    };
    EXPECT_EQ(run("smooth 0,-1,0 16"), "smooth: 0 blocks");
    run("roughen 0,-1,0 16 6");
    const int rough = roughness();
    EXPECT_GE(rough, 6);
    run("smooth 0,-1,0 0,-1,0 16 8");
    EXPECT_LE(roughness(), rough / 2);
}

TEST_F(ToolCommands, ABrushInACaveLeavesTheLandAboveAlone) {
    run("fill -15,-20,-15:15,-10,15 air");
    run("raise 0,-21,0 5 2");
    EXPECT_EQ(top_at(0, 0), -1);
    EXPECT_EQ(at({0, -19, 0}), "dirt");
    run("raise 0,-1,0 5 2");
    EXPECT_EQ(top_at(0, 0), 1);
}

TEST_F(ToolCommands, AHollowFillsToTheLowestPointOfItsRim) {
    start("if(hypot(x, z) < 8, -5, if(hypot(x, z) < 12, if(abs(z) < 2 and x > 0, -2, 0), -9))");
    run("flood 0,-6,0 32");
    EXPECT_EQ(at({0, -3, 0}) + at({0, -2, 0}) + at({14, -5, 0}), "waterairair");
    EXPECT_EQ(at({0, -6, 0}), "sand");
    EXPECT_THAT(refusal_of("flood 20,-10,0 6"), HasSubstr("no hollow"));
}

TEST_F(ToolCommands, PaintCoversTheSurfaceToItsDepthWhereTheMaskAllows) {
    run("set 0,0,0 poppy");
    EXPECT_EQ(run("paint 0,-1,0 2 2 sand where x < 1"), "paint: 27 blocks");
    EXPECT_EQ(at({0, 0, 0}) + at({0, -2, 0}) + at({0, -3, 0}) + at({1, -1, 0}), "airsanddirtgrass");
    run("paint 0,-1,0 2 snow_layer only grass");
    EXPECT_EQ(count(Block::named("snow_layer").name()), 8);
}

TEST_F(ToolCommands, PlantingAPlaceAgainAddsNothing) {
    for (const std::string what : {"forest", "poppy,daisy"}) {
        EXPECT_NE(run("plant 0,-1,0 20 6 " + what), "plant: 0 blocks");
        EXPECT_EQ(run("plant 0,-1,0 20 6 " + what), "plant: 0 blocks");
    }
    EXPECT_THAT(refusal_of("plant 0,-1,0 9 clipboard"), HasSubstr("use 'copy' first"));
    run("fill 50,20,50:51,22,50 gold");
    run("copy 50,20,50:51,22,50");
    EXPECT_EQ(run("plant 50,-1,-50 0 clipboard"), "plant: 6 blocks");
    EXPECT_EQ(at({50, 0, -50}), "gold");
}

TEST_F(ToolCommands, AFreeBrushStampsItsFormulaAroundEachPoint) {
    start("0", "params.size = 99\n");
    EXPECT_EQ(run("brush 0,20,0 9,20,0 2 gold shape |x| + |y| + |z| < size"), "brush: 16 blocks");
    EXPECT_EQ(count("gold", {{-1, 19, -1}, {0, 20, 0}}), 8);
    EXPECT_EQ(run("brush 0,30,0 2 iron shape true where y > 31"), "brush: 16 blocks");
    EXPECT_EQ(run("brush 0,40,0 1 iron"), "brush: 19 blocks");
}

TEST_F(ToolCommands, APathFollowsTheGroundThroughItsPointsAndAFenceAlongItHasNoGap) {
    start("x / 5");
    run("path 0,0,0 20,0,10 40,0,0 3 gravel");
    for (const auto& [x, z] : {std::pair(0, 0), {20, 10}, {20, 11}, {40, 0}}) {
        EXPECT_EQ(at({x, top_at(x, z), z}), "gravel");
    }
    EXPECT_EQ(at({20, top_at(20, 12), 12}), "grass");

    start("0");
    run("path 0,0,0 9,0,7 15,0,-4 1 planks_fence");
    int ends = 0;
    for_each_block(site->region({{-20, 0, -20}, {20, 0, 20}}), [&](BlockPos /*cell*/, Block post) {
        const auto is_joined = [&](const char* side) { return post.property(side) == "true"; };
        ends += std::ranges::count_if(std::array{"north", "east", "south", "west"}, is_joined) < 2 ? 1 : 0;
    });
    EXPECT_EQ(ends, 2);
}

TEST_F(ToolCommands, ABoxMovesStacksTurnsAndMirrorsWithItsStates) {
    run("set 0,5,0 gold");
    run("set 2,5,0 stone_stairs[facing=east]");
    run("move 0,5,0:2,5,0 1,0,0");
    EXPECT_EQ(at({0, 5, 0}) + at({1, 5, 0}) + at({2, 5, 0}), "airgoldair");
    run("turn 1,5,0:3,5,0 90");
    EXPECT_EQ(at({1, 5, 0}) + at({2, 5, -1}), "airgold");
    EXPECT_EQ(at({2, 5, 1}), Block::named("stone_stairs[facing=south]").name());
    run("mirror 2,5,-1:2,5,1 z");
    EXPECT_EQ(at({2, 5, -1}), Block::named("stone_stairs[facing=north]").name());
    EXPECT_EQ(run("stack 2,5,-1:2,5,1 15 south skip-air"), "stack: 30 blocks");
    EXPECT_EQ(at({2, 5, 46}), "gold");
    run("move 2,5,46:2,5,46 4 up");
    EXPECT_EQ(at({2, 9, 46}), "gold");
}

TEST_F(ToolCommands, AHugeStackIsMeasuredBeforeItsCopiesAreListed) {
    CommandPreviewer previewer(*site, site->terrain());
    EXPECT_THAT(testing::error_of([&] { return previewer.preview("stack 0,0,0:0,0,499999 4095 east"); }),
                HasSubstr("too large to preview"));
}

TEST_F(ToolCommands, WhatIsPastALimitIsRefusedAndChangesNothing) {
    EXPECT_THAT(refusal_of("raise 0,0,0 129"), HasSubstr("from 0 to 128"));
    EXPECT_THAT(refusal_of("raise" + testing::repeated(" 0,0,0", 2001) + " 1"), HasSubstr("2,000 positions"));
    EXPECT_THAT(refusal_of("path 0,0,0 1000000000,0,0 1 gravel"), HasSubstr("20,000 blocks"));
    EXPECT_THAT(refusal_of("stack 0,0,0:999,999,999 4096 up"), HasSubstr("too large"));
    EXPECT_THAT(refusal_of("move 9,0,0:9,9,9 1073741824,0,0"), HasSubstr("leave the world"));
    EXPECT_THAT(refusal_of("roof -1073741824,0,0:1073741824,0,0 slate"), HasSubstr("too large"));
    EXPECT_THAT(refusal_of("raise 1073741824,1073741824,1073741824 8"), HasSubstr("no open ground within 40 blocks"));
    EXPECT_THAT(refusal_of("path 0,64,0 9,64,0 1 gravel"), HasSubstr("no open ground"));
    EXPECT_THAT(refusal_of("flatten 0,-1,0 5 60"), HasSubstr("at most 36 blocks"));
    EXPECT_FALSE(site->has_edits());
}

TEST_F(ToolCommands, ALineThatIsCutShortAnywhereIsReadOrRefused) {
    int refused = 0;
    for (const std::string_view line : testing::tool_lines) {
        for (std::size_t length = 1; length < line.size(); ++length) {
            refused += testing::error_of([&] { return parse_operation(line.substr(0, length)); }) != "no error" ? 1 : 0;
        }
    }
    EXPECT_GT(refused, 500);
}

/// How many cells of a box are not as a preview has said.
int differences_from(const CommandPreview& preview, const BlockView& before, const BlockView& after, const Box& box) {
    std::uint64_t changed = 0;
    int wrong = 0;
    for_each_position(box, [&](BlockPos cell) {
        const std::optional<Block> old = before.block_at(cell);
        const std::optional<Block> now = after.block_at(cell);
        changed += old != now ? 1 : 0;
        wrong += preview.after(cell) != (old != now ? now : std::nullopt) ? 1 : 0;
    });
    return wrong + (changed != preview.blocks() ? 1 : 0);
}

TEST_F(ToolCommands, EachPreviewEqualsItsResultAndUndoRestoresTheHash) {
    start(std::string(testing::rolling_height));
    const Box box{{-30, -20, -30}, {30, 30, 30}};
    for (const std::string_view line : testing::lines_before_tools) {
        run(std::string(line));
    }
    const std::uint64_t hash = census_of(site->region(box)).hash;
    const terrain::BlockCache before = world();
    Stacks(box).for_each_chunk([&](ChunkPos position) { std::ignore = before.chunk_at(position); });
    CommandPreviewer previewer(*site, site->terrain());
    for (const std::string_view line : testing::tool_lines) {
        SCOPED_TRACE(line);
        const CommandPreview preview = previewer.preview(line);
        EXPECT_GT(preview.blocks(), 0);
        run(std::string(line));
        EXPECT_EQ(differences_from(preview, before, world(), box), 0);
        run("undo");
        EXPECT_EQ(census_of(site->region(box)).hash, hash);
    }
    EXPECT_THAT(testing::error_of([&] { return previewer.preview("undo"); }), HasSubstr("no preview"));
}

TEST_F(ToolCommands, APreviewThatGrowsDabByDabEqualsTheWholeStroke) {
    start(std::string(testing::rolling_height));
    const Box box{{-30, -20, -30}, {30, 30, 30}};
    for (const std::string name : {"raise", "flatten", "smooth", "plant"}) {
        const terrain::BlockCache before = world();
        Stacks(box).for_each_chunk([&](ChunkPos position) { std::ignore = before.chunk_at(position); });
        CommandPreviewer previewer(*site, site->terrain());
        CommandPreview preview;
        std::string points;
        const std::string settings = name == "plant" ? " 6 10 birch" : " 6 1";
        for (int x = -12; x <= 12; x += 3) {
            points += ' ' + to_text(BlockPos{x, 0, x / 2});
            preview = previewer.preview((name + points).append(settings));
        }
        run((name + points).append(settings));
        EXPECT_EQ(differences_from(preview, before, world(), box), 0) << name;
    }
}

}  // namespace
}  // namespace fieldstone::edit
