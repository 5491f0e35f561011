#include <numbers>

#include "exchange/smooth_surfaces.h"

namespace fieldstone::exchange {
namespace {

class Walls : public testing::MeshExport {
protected:
    static testing::SmoothMesh walled(std::string_view formula, const Box& box, double wall) {
        testing::SmoothMesh mesh(region_of(formula, box), {.wall = wall});
        EXPECT_EQ(testing::flaw_of(mesh.triangles), "") << formula;
        return mesh;
    }
};

TEST_F(Walls, ASurfaceBecomesASheetOfEvenThicknessWhateverItsSlope) {
    const auto gyroid = [](glm::dvec3 p) {
        p /= 6;
        return std::sin(p.x) * std::cos(p.y) + std::sin(p.y) * std::cos(p.z) + std::sin(p.z) * std::cos(p.x);
    };
    for (const double wall : {0.6, 2.0}) {
        const Box box{{}, {19, 19, 19}};
        const auto mesh =
            walled("exp(x / 3) (sin(x/6) cos(y/6) + sin(y/6) cos(z/6) + sin(z/6) cos(x/6)) = 0", box, wall);
        const auto is_inner = [](glm::dvec3 point, double inset) {
            return glm::clamp(point, inset, 20 - inset) == point;
        };
        const TriangleTree far_side = mesh.tree([&](const testing::Triangle& triangle) {
            return gyroid(testing::centre_of(triangle)) < 0 && is_inner(testing::centre_of(triangle), 0.01);
        });
        int measured = 0;
        for (const testing::Triangle& triangle : mesh.triangles) {
            if (const glm::dvec3 point = testing::centre_of(triangle); gyroid(point) > 0 && is_inner(point, wall)) {
                ASSERT_NEAR(testing::distance_to(far_side, point) / wall, 1, 0.1);
                ++measured;
            }
        }
        EXPECT_GT(measured, 500);
    }
}

TEST_F(Walls, ASheetReachesTheFacesOfTheBoxAndHasNoWallsThere) {
    EXPECT_NEAR(walled("y = 0.3 x", grown({}, 10), 1.5).volume(), 21 * 21 * 1.5 * std::sqrt(1.09), 1);
}

TEST_F(Walls, TheRimOfASheetHasNoNotches) {
    for (const double wall : {0.5, 0.8, 1.0, 1.3}) {
        const TriangleTree tree = walled("y = 0.7 x + 0.1 z", {{-6, -9, 0}, {5, 8, 3}}, wall).tree();
        for (int step = -50; step <= 50; ++step) {
            const double x = step / 10.0;
            ASSERT_LT(testing::distance_to(tree, {x, 0.7 * x + wall / 2 * std::sqrt(1.5), 0}), 0.05)
                << wall << " " << x;
        }
    }
}

TEST_F(Walls, ASheetIsOnlyWhereItsEquationHolds) {
    const auto dome = walled("y = sqrt(64 - x^2 - z^2)", grown({}, 10), 1);
    EXPECT_GT(testing::distance_to(dome.tree(), {8, -6, 0}), 4);
    EXPECT_NEAR(dome.volume() / (2 * std::numbers::pi * 64), 1, 0.1);
    EXPECT_EQ(dome.euler_characteristic(), 2);

    const auto branches = walled("y = 20 / x", {{-10, -10, 0}, {9, 9, 3}}, 1);
    EXPECT_GT(testing::distance_to(branches.tree(), {0, 0, 2}), 5);
    EXPECT_EQ(branches.euler_characteristic(), 4);
}

TEST_F(Walls, ThatLeaveNoCavityAreNoted) {
    write(region_of("hypot(x, y, z) < 5", grown({}, 6)), "ball.stl", {.wall = 4});
    EXPECT_THAT(notes, ::testing::Contains(::testing::HasSubstr("stays solid")));
}

TEST_F(Walls, ASolidOrAClosedSurfaceIsHollowedInwardsAndDrained) {
    for (const char* ball : {"hypot(x, y, z) < 12", "x^2 + y^2 + z^2 = 144"}) {
        const auto mesh = walled(ball, grown({}, 14), 1.5);
        const double shell = 4 * std::numbers::pi / 3 * (std::pow(12, 3) - std::pow(10.5, 3));
        EXPECT_NEAR(mesh.volume() / shell, 1, 0.03) << ball;
        EXPECT_EQ(mesh.euler_characteristic(), 2) << ball;  // the drain joins the two sides
        EXPECT_FALSE(mesh.tree().nearest({0, -11.25, 0}, 0.5f)) << ball;
        EXPECT_TRUE(mesh.tree().nearest({0, 12, 0}, 0.02f)) << ball;
    }
}

TEST_F(Walls, GroundIsHollowedWithinTheFacesOfTheBox) {
    const auto mesh = walled("y < 10", {{}, {19, 19, 19}}, 2);
    EXPECT_NEAR(mesh.volume(), 20 * 20 * 10 - 16 * 16 * 6 - 8 * std::numbers::pi, 40);
    EXPECT_EQ(mesh.euler_characteristic(), 2);
}

TEST_F(Walls, EachCavityGetsADrainUnlessItIsTooSmallToBeHollowed) {
    const auto mesh =
        walled("min(hypot(x - 8, y, z), hypot(x + 8, y, z)) < 6 or hypot(x, y, z - 9) < 2.5", grown({}, 15), 1.5);
    EXPECT_EQ(mesh.euler_characteristic(), 6);
    EXPECT_FALSE(mesh.tree().nearest({0, 0, 9}, 2));
}

TEST_F(Walls, ThatAreTooThinForTheBoxAreRefusedAndThoseTooThickLeaveTheSolid) {
    EXPECT_THAT(testing::error_of([] { walled("y = 0", grown({}, 5), 0.001); }), ::testing::HasSubstr("too thin"));
    EXPECT_NEAR(walled("y < 0", grown({}, 5), 1e6).volume(), 11 * 11 * 5, 1e-6);
    EXPECT_NEAR(walled("y = 0", grown({}, 5), 1e6).volume(), 11 * 11 * 11, 1e-6);
}

}  // namespace
}  // namespace fieldstone::exchange
