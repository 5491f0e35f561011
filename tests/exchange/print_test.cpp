#include <numbers>
#include <set>

#include <fmt/format.h>

#include "exchange/prints.h"

namespace fieldstone::exchange {
namespace {

using ::testing::Contains;
using testing::error_of;
using testing::extent_of;
using ::testing::HasSubstr;
using ::testing::Not;

using Prints = testing::PrintExport;

/// The groups of solid blocks that share faces, by flood fill, as their sizes.
std::multiset<int> groups_of_blocks(const Region& region) {
    std::set<std::array<int, 3>> left;
    for_each_block(region, [&](BlockPos at, Block /*block*/) { left.insert({at.x, at.y, at.z}); });
    std::multiset<int> sizes;
    while (!left.empty()) {
        std::vector group{left.extract(left.begin()).value()};
        for (std::size_t i = 0; i < group.size(); ++i) {
            for (int side = 0; side < 6; ++side) {
                std::array next = group[i];
                next[side / 2] += side % 2 * 2 - 1;
                if (left.erase(next) > 0) {
                    group.push_back(next);
                }
            }
        }
        sizes.insert(static_cast<int>(group.size()));
    }
    return sizes;
}

TEST_F(Prints, TheAnswerGivesTheObjectsSizeAndNotTheBoxs) {
    const Region region = region_of("abs(x) < 2 and abs(y) < 3 and abs(z) < 5", grown({}, 20));
    EXPECT_EQ(extent_of(print(region, {.millimetres = 2}))[0], glm::dvec3(36, 32, 34));
    EXPECT_EQ(answer.summary, "496 triangles, 8 x 20 x 12 mm, 1.92 cubic cm, 1 piece");
    EXPECT_THAT(answer.notes, ::testing::IsEmpty());
    EXPECT_EQ(progress.fraction(), 1);
}

TEST_F(Prints, AFittedObjectHasItsLengthAndStandsOnTheBed) {
    const Region region = region_of("hypot(x - 3, y, z / 2) < 6", grown({}, 20));
    for (const bool is_smooth : {false, true}) {
        const auto [low, high] = extent_of(print(region, {.is_smooth = is_smooth, .fit = 60}));
        EXPECT_EQ(low, glm::dvec3(0));
        EXPECT_EQ(high.y, 60);
        EXPECT_NEAR(high.z, 30, 0.5);
    }
}

TEST_F(Prints, AShortSmoothObjectThatIsFittedGetsMoreDetailUnlessOneIsGiven) {
    const Region region = region_of("x^2 + y^2 + z^2 < 1", grown({}, 3));
    print(region, {.is_smooth = true, .fit = 50});
    EXPECT_NEAR(object.volume / (std::numbers::pi / 6 * 50 * 50 * 50), 1, 0.01);
    EXPECT_THAT(answer.notes, Contains(HasSubstr("made with a detail of 16")));
    print(region, {.is_smooth = true, .detail = 1, .fit = 50});
    EXPECT_THAT(answer.notes, Not(Contains(HasSubstr("detail"))));
}

TEST_F(Prints, RandomBlocksHaveThePiecesOfAFloodFill) {
    for (const double share : {0.2, 0.35, 0.6, 0.85}) {
        const Region region = region_of(fmt::format("hash(x, y, z) < {}", share), {{-6, -6, -6}, {6, 6, 6}});
        const std::multiset<int> groups = groups_of_blocks(region);
        print(region);
        EXPECT_EQ(object.pieces, groups.size()) << share;
        print(region, {.drops_loose_pieces = true});
        EXPECT_EQ(object.pieces, 1);
        EXPECT_NEAR(object.volume / *groups.rbegin(), 1, 0.003) << share;
    }
}

TEST_F(Prints, ACavityIsNoPieceButWhatLiesLooseInItIs) {
    // A hollow ball holds a smaller hollow ball.
    const Region region =
        region_of("abs(hypot(x, y, z) - 12) < 2 or abs(hypot(x, y, z) - 5) < 1.5", {{-16, -16, -16}, {40, 16, 16}});
    for (const bool is_smooth : {false, true}) {
        print(region, {.is_smooth = is_smooth});
        EXPECT_EQ(object.pieces, 2);
        EXPECT_THAT(answer.notes, Contains(HasSubstr("drop the loose pieces")));
        print(region, {.is_smooth = is_smooth, .drops_loose_pieces = true});
        EXPECT_NEAR(object.volume / (4 * std::numbers::pi / 3 * (14 * 14 * 14 - 1000)), 1, 0.02);
        EXPECT_THAT(answer.notes, Contains(::testing::MatchesRegex("dropped 1 loose piece, with 1.% of the volume")));
    }
}

TEST_F(Prints, OnlyWhatIsKeptIsFitted) {
    const Region region = built("void", {"fill 0,0,0:3,1,1 stone", "set 40,9,0 stone"}, {{}, {40, 9, 9}});
    EXPECT_EQ(extent_of(print(region, {.fit = 40, .drops_loose_pieces = true}))[1], glm::dvec3(40, 20, 20));
}

TEST_F(Prints, AShapedBlockIsOfThePieceThatItTouches) {
    const Box box{{28, 0, 0}, {36, 4, 4}};
    print(built("void", {"set 31,0,0 stone", "fill 32,0,0:34,0,0 stone_slab", "set 31,1,0 stone_stairs"}, box));
    EXPECT_EQ(object.pieces, 1);
    EXPECT_NEAR(object.volume, 3.25, 1e-3);
    print(built("void", {"set 31,0,0 stone_slab", "set 32,0,0 stone_slab[type=top]"}, box));
    EXPECT_EQ(object.pieces, 2);
    print(built("void", {"set 31,0,0 stone_slab", "set 31,1,0 stone", "set 32,0,1 stone"}, box));
    EXPECT_EQ(object.pieces, 3);
    print(built("void", {"fill 30,0,0:32,2,2 stone", "set 31,1,1 stone_slab"}, box));
    EXPECT_EQ(object.pieces, 1);
}

TEST_F(Prints, AThinWallIsReportedWithItsThicknessItsPlaceAndTheCure) {
    const Region region = built("void", {"fill 0,0,0:9,9,9 stone", "fill 10,0,4:19,9,4 stone"}, {{}, {19, 9, 9}});
    print(region, {.millimetres = 0.5});
    EXPECT_NEAR(object.thin_share, 200.0 / 820, 0.02);
    EXPECT_THAT(answer.notes, Contains(HasSubstr("thinner than 0.8 mm, which may not print; the thinnest is 0.5 mm")));
    EXPECT_THAT(answer.notes, Contains(::testing::AnyOf(HasSubstr("Y 2.5, Z"), HasSubstr("Y 3.0, Z"))));
    EXPECT_THAT(answer.notes, Contains(HasSubstr("fit it to 16 mm")));
    print(region, {.fit = 16});
    EXPECT_EQ(object.thin_share, 0);
    print(region, {.millimetres = 0.5, .thinnest_wall = 0.4});
    EXPECT_EQ(object.thin_share, 0);
}

TEST_F(Prints, AThinSmoothSheetIsReportedAndTheRimOfAThickOneIsNot) {
    const Region region =
        region_of("abs(sin(x/5)*cos(y/5) + sin(y/5)*cos(z/5) + sin(z/5)*cos(x/5)) < 0.4", grown({}, 12));
    print(region, {.is_smooth = true, .millimetres = 0.4});
    EXPECT_EQ(object.thin_share, 0);
    print(region, {.is_smooth = true, .millimetres = 0.2});
    EXPECT_GT(object.thin_share, 0.5);
}

TEST_F(Prints, TheEdgeOfAWedgeIsNoThinWallButAThinFloorIs) {
    print(region_of("abs(y) < (x + 10) / 4", grown({}, 12)), {.is_smooth = true, .thinnest_wall = 2});
    EXPECT_EQ(object.thin_share, 0);
    print(region_of("y < 1.5", {{}, {19, 9, 19}}), {.is_smooth = true, .thinnest_wall = 2});
    EXPECT_GT(object.thin_share, 0.8);
}

TEST_F(Prints, AThinShapeIsAThinWallOnlyWhereItStandsFree) {
    print(built("void", {"fill 0,0,0:1,1,1 stone", "fill 0,2,0:1,2,1 stone_carpet"}, grown({}, 4)));
    EXPECT_THAT(answer.notes, Not(Contains(HasSubstr("thinner"))));
    print(built("void", {"fill 0,0,0:2,0,0 stone", "fill 0,1,0:2,1,0 glass_pane"}, grown({}, 4)));
    EXPECT_THAT(answer.notes, Contains(HasSubstr("the thinnest is 0.13 mm")));
}

TEST(ExportOptionsThatDoNotSuit, AreRefusedWithTheReason) {
    const double nan = std::nan("");
    const std::vector<std::tuple<const char*, ExportOptions, const char*>> cases{
        {"a.stl", {.millimetres = 2, .fit = 60}, "not both"},
        {"a.stl", {.detail = 2}, "only a smooth mesh"},
        {"a.glb", {.is_smooth = true, .detail = nan}, "from 0.0625 to 16"},
        {"a.3mf", {.fit = nan}, "the size to fit must be from 0.1"},
        {"a.3mf", {.wall = 0}, "the wall must be from 0.01"},
        {"a.3mf", {.thinnest_wall = -1}, "the thinnest wall must be from 0"},
        {"a.stl", {.fit = 10, .wall = 5}, "less than half"},
        {"a.stl", {.triangles = 3}, "at least 4"},
        {"a.stl", {.tile = 64}, "is for printing, so it has no tiles; that needs .glb or .obj"},
        {"a.3mf", {.with_collision = true}, "no collision mesh"},
        {"a.glb", {.tile = 31}, "from 32 to"},
        {"a.obj", {.levels_of_detail = 5}, "from 0 to 4"},
        {"a.glb", {.wall = 1}, "is not for printing, so it takes no wall; that needs .stl or .3mf"},
        {"a.obj", {.millimetres = 2}, "takes no scale"},
        {"a.vox", {.triangles = 100}, "a .vox file holds blocks, so it takes no budget"},
        {"a.schem", {.drops_loose_pieces = true}, "cannot drop loose pieces"},
        {"a", {.is_minecraft_world = true, .levels_of_detail = 1}, "a Minecraft world holds blocks"}};
    for (const auto& refused : cases) {
        EXPECT_THAT(error_of([&] { check_export(std::get<0>(refused), std::get<1>(refused)); }),
                    HasSubstr(std::get<2>(refused)));
    }
    EXPECT_NO_THROW(check_export("a.3mf", {.detail = 2, .triangles = 4, .fit = 60, .wall = 1}));
}

}  // namespace
}  // namespace fieldstone::exchange
