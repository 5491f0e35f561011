#include <set>

#include <fmt/format.h>

#include "exchange/print/aabb_tree.h"
#include "exchange/prints.h"
#include "support/random.h"

namespace fieldstone::exchange {
namespace {

using testing::error_of;
using ::testing::HasSubstr;
using testing::Triangle;

using PrintBudgets = testing::PrintExport;

/// Twice the vertices less the triangles. It changes if a piece, a cavity or a hole comes or goes.
std::ptrdiff_t twice_euler_characteristic(const std::vector<Triangle>& triangles) {
    std::set<std::array<double, 3>> vertices;
    for (const Triangle& triangle : triangles) {
        for (const glm::dvec3 corner : triangle) {
            vertices.insert({corner.x, corner.y, corner.z});
        }
    }
    return 2 * std::ssize(vertices) - std::ssize(triangles);
}

/// How many edges pass through a triangle, and how many triangles have no area.
int faults_among(const std::vector<Triangle>& triangles) {
    std::vector<Aabb> boxes(triangles.size());
    std::ranges::transform(triangles, boxes.begin(), [](const Triangle& at) {
        return SolidFacet{{at[0], at[1], at[2]}}.bounds();
    });
    const AabbTree tree(boxes);
    std::vector<std::uint32_t> near;
    int faults = 0;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const Triangle& triangle = triangles[i];
        faults += glm::length(testing::area_of(triangle)) > 0 ? 0 : 1;
        tree.find(boxes[i], near);
        for (const std::uint32_t other : near) {
            for (int corner = 0; corner < 3; ++corner) {
                const glm::dvec3 edge = triangle[(corner + 1) % 3] - triangle[corner];
                faults += testing::ray_through(triangles[other], triangle[corner], edge).value_or(1) < 0.999 ? 1 : 0;
            }
        }
    }
    return faults;
}

TEST(AnAabbTree, FindsTheBoxesThatAScanFinds) {
    testing::Random random(1);
    std::vector<Aabb> boxes(200);
    for (Aabb& box : boxes) {
        box.low = {random.integer(0, 20), random.integer(0, 20), random.integer(0, 20)};
        box.high = box.low + static_cast<float>(random.integer(0, 5));
    }
    const AabbTree tree(boxes);
    std::vector<std::uint32_t> found;
    for (const Aabb& box : boxes) {
        std::vector<std::uint32_t> scanned;
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            if (glm::all(glm::lessThanEqual(glm::max(box.low, boxes[i].low), glm::min(box.high, boxes[i].high)))) {
                scanned.push_back(i);
            }
        }
        tree.find(box, found);
        std::ranges::sort(found);
        ASSERT_EQ(found, scanned);
    }
}

TEST_F(PrintBudgets, RandomSolidsStayManifoldWithAllTheirPiecesAndHoles) {
    testing::Random random(2);
    for (int trial = 0; trial < 8; ++trial) {
        const std::string noise =
            fmt::format("perlin3(x / {0} + {1}, y / {0}, z / {0})", random.integer(5, 8), 9 * trial);
        const std::string formula = trial % 4 < 2 ? fmt::format("{} < {:.2f}", noise, random.real(-0.2, 0.3))
                                                  : fmt::format("abs({}) < 0.2", noise);
        SCOPED_TRACE(formula);
        const Region region = region_of(formula, grown({}, 6));
        const std::vector<Triangle> whole = print(region, {.is_smooth = trial % 2 == 0});
        const PrintedObject before = object;
        const std::uint64_t budget = whole.size() / random.integer(3, 5);
        const std::vector<Triangle> simple = print(region, {.is_smooth = trial % 2 == 0, .triangles = budget});
        EXPECT_LE(simple.size(), budget);
        EXPECT_GT(simple.size(), budget - 10);
        EXPECT_EQ(twice_euler_characteristic(simple), twice_euler_characteristic(whole));
        EXPECT_LE(faults_among(simple), faults_among(whole));
        EXPECT_NEAR(object.volume / before.volume, 1, 0.15);
    }
}

TEST_F(PrintBudgets, ABoxOfBlocksBecomesTwelveTrianglesWithNoError) {
    EXPECT_DOUBLE_EQ(testing::volume_within(print(region_of("y < 3", grown({}, 10)), {.triangles = 12})), 21 * 21 * 13);
    EXPECT_LT(answer.error, 1e-4);
}

TEST_F(PrintBudgets, SolidsWithFlatFacesReachTheirNaturalSizeWithASmallError) {
    struct Case {
        const char* formula = "";
        std::uint64_t budget = 0;
        double most_error = 0;
    };
    for (const Case& solid :
         {Case{"true", 12, 1e-3}, Case{"true", 100, 1e-3}, Case{"y < 0", 50, 1e-3},
          Case{"max(abs(20*x + 15*z), abs(12*x + 15*y - 16*z), abs(20*y - 9*x + 12*z)) < 150", 12, 0.2},
          Case{"x^2 + z^2 < 100", 200, 0.2}, Case{"x^2 + z^2 > 25", 200, 0.2},
          Case{"x^2 + z^2 < (10 - y)^2 / 4 and y < 10", 200, 0.2}}) {
        SCOPED_TRACE(solid.formula);
        const std::vector<Triangle> simple = print(region_of(solid.formula, {{-12, -12, -12}, {11, 11, 11}}),
                                                   {.is_smooth = true, .triangles = solid.budget});
        EXPECT_LE(simple.size(), solid.budget);
        EXPECT_LT(answer.error, solid.most_error);
        EXPECT_EQ(faults_among(simple), 0);
    }
}

TEST_F(PrintBudgets, ARefusalNamesABudgetThatWorks) {
    const Region region = region_of("hypot(hypot(x, z) - 5, y) < 2", grown({}, 7));
    const std::string refusal = error_of([&] { return write(region, "a.stl", {.is_smooth = true, .triangles = 10}); });
    EXPECT_THAT(refusal, ::testing::Not(HasSubstr("pieces")));
    const std::uint64_t budget = std::stoull(refusal.substr(refusal.find("budget to ") + 10));
    EXPECT_LT(budget, 40);
    EXPECT_EQ(twice_euler_characteristic(print(region, {.is_smooth = true, .triangles = budget})), 0);
}

TEST_F(PrintBudgets, TheErrorIsHowFarTheSurfaceHasMoved) {
    double deepest = 0;
    for (const Triangle& triangle : print(region_of("hypot(x, y, z) < 10", {{-12, -12, -12}, {11, 11, 11}}),
                                          {.is_smooth = true, .triangles = 200})) {
        deepest =
            std::max(deepest, 10 - glm::distance((triangle[0] + triangle[1] + triangle[2]) / 3.0, glm::dvec3(12)));
    }
    EXPECT_NEAR(answer.error / deepest, 1, 0.25);
    EXPECT_LT(answer.error, 1);
    EXPECT_THAT(answer.notes, ::testing::Contains(HasSubstr("moved the surface by up to 0.")));
}

TEST_F(PrintBudgets, TheSidesOfAThinWallDoNotPassThroughEachOther) {
    const Region region = region_of("abs(hypot(x, y, z) - 9) < 0.9", grown({}, 11));
    EXPECT_EQ(faults_among(print(region, {.is_smooth = true, .triangles = 80})), 0);
    EXPECT_GT(answer.error, 0.9);  // both sides may meet in the middle;
    EXPECT_GT(object.volume, 0);
}

TEST_F(PrintBudgets, AShapedBlockKeepsTheFaceThatItStandsOn) {
    const Region region = built("void", {"fill 0,0,0:15,3,15 stone", "set 7,4,7 stone_slab"}, {{}, {15, 5, 15}});
    print(region, {.triangles = 100});
    EXPECT_NEAR(object.volume, 1024.5, 0.01);
}

TEST_F(PrintBudgets, AnImpossibleBudgetIsRefusedAndNothingIsWritten) {
    const auto fault = [&](std::string_view formula, std::uint64_t triangles) {
        return error_of([&] { return write(region_of(formula, grown({}, 7)), "a.stl", {.triangles = triangles}); });
    };
    EXPECT_THAT(fault("hash(x, y, z) < 0.1", 100),
                ::testing::ContainsRegex("separate pieces; raise the budget to .*, or drop the loose"));
    EXPECT_THAT(fault("hypot(hypot(x, z) - 5, y) < 2", 10), HasSubstr("10 triangles are too few"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(PrintBudgets, TheBytesDoNotDependOnTheThreads) {
    const Region region = region_of("perlin3(x / 9, y / 9, z / 9) < 0", grown({}, 12));
    EXPECT_TRUE(write(region, "a.3mf", {.threads = 1, .triangles = 2500}) ==
                write(region, "a.3mf", {.threads = 5, .triangles = 2500}));
}

}  // namespace
}  // namespace fieldstone::exchange
