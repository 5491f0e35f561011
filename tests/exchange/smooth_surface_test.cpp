#include <numbers>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "exchange/smooth_surfaces.h"
#include "exchange/surface/cube.h"
#include "support/random.h"

namespace fieldstone::exchange {
namespace {

using testing::distance_to;
using testing::SmoothMesh;

class SmoothSurfaces : public testing::MeshExport {
protected:
    /// A mesh that must be a closed manifold.
    static SmoothMesh solid(std::string_view formula, const Box& box, const SmoothOptions& options = {}) {
        SmoothMesh mesh(region_of(formula, box), options);
        EXPECT_EQ(testing::flaw_of(mesh.triangles), "") << formula;
        return mesh;
    }

    glm::dvec3 random_point() { return {random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)}; }

    glm::dmat3 random_turn() {
        const double w = random.real(-1, 1);
        return glm::mat3_cast(glm::normalize(glm::dquat(w, random_point())));
    }

    std::string random_frame() {
        const glm::dmat3 turn = random_turn();
        return frame(turn, random_point());
    }

    /// Defines a, b and c as coordinates along the columns of a matrix, from a centre.
    static std::string frame(const glm::dmat3& turn, glm::dvec3 centre) {
        std::string text;
        for (int axis = 0; axis < 3; ++axis) {
            const glm::dvec3 way = turn[axis];
            text += fmt::format("{} = ({:f}) * x + ({:f}) * y + ({:f}) * z - ({:f}); ", "abc"[axis], way.x, way.y,
                                way.z, glm::dot(way, centre));
        }
        return text;
    }

    testing::Random random{27};
};

/// A corner whose edge grazes the lattice may be off by about one of its steps. One in a hundred does.
TEST_F(SmoothSurfaces, ATurnedCubeKeepsItsCornersAndEdges) {
    int exact = 0;
    for (int round = 0; round < 12; ++round) {
        const glm::dmat3 turn = random_turn();
        const glm::dvec3 centre = random_point();
        const SmoothMesh mesh = solid(frame(turn, centre) + "max(abs(a), abs(b), abs(c)) < 4", grown({}, 9));
        const TriangleTree tree = mesh.tree();
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec3 tip = 8 * offset_of(corner) - 4;
            const float miss = distance_to(tree, centre + turn * tip);
            EXPECT_LT(miss, 0.2) << corner << " of " << frame(turn, centre);
            exact += miss < 0.02 ? 1 : 0;
            const glm::dvec3 on_edge(tip.x, tip.y, random.real(-4, 4));
            EXPECT_LT(distance_to(tree, centre + turn * on_edge), 0.02) << round << " " << corner;
        }
        double area = 0;  // triangles that fold over would add to it
        for (const testing::Triangle& triangle : mesh.triangles) {
            area += glm::length(testing::area_of(triangle));
        }
        EXPECT_NEAR(area, 384, 1.5) << round;
        EXPECT_NEAR(mesh.volume(), 512, 0.2) << round;
        EXPECT_EQ(mesh.euler_characteristic(), 2) << round;
    }
    EXPECT_GE(exact, 12 * 8 - 4);
}

TEST_F(SmoothSurfaces, TheSidesOfASharpEdgeHaveTheirOwnNormals) {
    const SmoothMesh mesh = solid("max(abs(x - 0.2), abs(y), abs(z + 0.1)) < 3.3", grown({}, 5));
    for (std::size_t i = 0; i < mesh.normals.size(); ++i) {
        ASSERT_GT(glm::dot(mesh.normals[i], glm::normalize(testing::area_of(mesh.triangles[i / 3]))), 0.999);
    }
}

TEST_F(SmoothSurfaces, ASheetAQuarterOfABlockThickIsWhole) {
    for (int round = 0; round < 12; ++round) {
        const glm::dmat3 turn = round == 0 ? glm::dmat3(1) : random_turn();
        const SmoothMesh disc = solid(frame(turn, random_point()) + "abs(a) < 0.125 and hypot(b, c) < 6", grown({}, 8));
        EXPECT_NEAR(disc.volume() / (0.25 * 36 * std::numbers::pi), 1, 0.03) << round;
        EXPECT_EQ(disc.euler_characteristic(), 2) << round;
    }
    for (const char* slanted : {"x + y", "x + 2y", "x + y + z"}) {
        const auto formula =
            fmt::format("f = {}; abs(f - 0.03) < 0.125 hypot(at(f, 1, 0, 0), at(f, 0, 1, 0), at(f, 0, 0, 1))", slanted);
        EXPECT_EQ(solid(formula + " and hypot(x, y, z) < 5", grown({}, 6)).euler_characteristic(), 2) << slanted;
    }
}

TEST_F(SmoothSurfaces, ThinShellsAndWiresAreWholeAcrossSections) {
    const SmoothMesh shell = solid("abs(hypot(x, y, z) - 7) < 0.125", {{-32, -8, -32}, {8, 8, 8}});
    EXPECT_NEAR(shell.volume() / (std::numbers::pi * 49), 1, 0.02);
    EXPECT_EQ(shell.euler_characteristic(), 4);

    const SmoothMesh ring =
        solid(frame(random_turn(), {}) + "hypot(hypot(a, b) - 6, c) < 0.15", {{-32, -256, -32}, {8, 8, 8}});
    EXPECT_NEAR(ring.volume() / (12 * std::numbers::pi * std::numbers::pi * 0.0225), 1, 0.2);
    EXPECT_EQ(ring.euler_characteristic(), 0);

    const SmoothMesh wavy = solid("abs(y - 2 perlin2(x / 12, z / 12)) < 0.15", grown({}, 8));
    EXPECT_EQ(wavy.euler_characteristic(), 2);
}

TEST_F(SmoothSurfaces, EveryRandomSolidIsAClosedManifold) {
    constexpr std::array parts{"max(abs(a), abs(b), abs(c)) < {}",
                               "abs(a) + abs(b) + abs(c) < {}",
                               "hypot(a, b) < {} / 8",
                               "abs(hypot(a, b, c) - {}) < 0.1",
                               "hypot(a, b) < c / {}",
                               "perlin3(a / {0}, b / {0}, c) > 0.1",
                               "floor(a) + floor(y) < {}",
                               "max(abs(x), abs(y), abs(z)) < floor(2 * {}) / 2",
                               "hash(x, y, z) < {} / 9"};
    for (int round = 0; round < 40; ++round) {
        const auto part = [&] {
            const double size = random.real(1, 4);
            return fmt::format(fmt::runtime(random.pick(parts)), size);
        };
        std::string formula = random_frame();
        for (const char* joint : {random.pick(std::array{") and (", ") or (", ") and not ("}), ")"}) {
            formula += (formula.ends_with("(") ? "" : "(") + part() + joint;
        }
        const SmoothMesh mesh = solid(formula, grown({}, 3), {.detail = random.pick(std::array{0.5, 1.0, 1.0, 1.7})});
        for (const testing::Triangle& triangle : mesh.triangles) {
            ASSERT_GT(glm::length(testing::area_of(triangle)), 0) << formula;
        }
    }
}

TEST_F(SmoothSurfaces, AHashHasOneValueInEachBlockWhoseEdgesStaySharp) {
    const Box box{{0, 0, 0}, {34, 5, 9}};
    const auto blocks = static_cast<double>(census_of(region_of("hash(x, y, z) < 0.5", box)).solid);
    EXPECT_NEAR(solid("hash(x, y, z) < 0.5", box).volume() / blocks, 1, 0.003);
}

TEST_F(SmoothSurfaces, NoiseThatIsFinerThanACellEverywhereIsMeshedByTheCornersOfTheCells) {
    const Region region = region_of("sin(9x) + sin(9y) + sin(9z) > 2.5", {{}, {47, 47, 47}});
    const std::vector triangles = testing::triangles_of_stl(write(region, "a.stl", {.is_smooth = true}));
    EXPECT_LT(triangles.size(), 48 * 48 * 48 * 2);
    EXPECT_EQ(testing::flaw_of(triangles), "");
    EXPECT_THAT(notes, ::testing::Contains(::testing::HasSubstr("finer than the mesh")));
}

TEST_F(SmoothSurfaces, DetailSetsHowFineItIs) {
    const auto loss_at = [](double detail) {
        const SmoothMesh mesh = solid("hypot(x, y, z) < 2", grown({}, 3), {.detail = detail, .has_bulges = false});
        return 1 - mesh.volume() / (32 * std::numbers::pi / 3);
    };
    EXPECT_GT(loss_at(2), 10 * loss_at(8));
    EXPECT_GT(loss_at(8), 0);
    EXPECT_THAT(testing::error_of([] {
                    SmoothMesh(region_of("y < 0", {{}, {1999, 1, 1}}), {.detail = 9});
                }),
                ::testing::HasSubstr("a detail of at most 8.19"));
}

TEST_F(SmoothSurfaces, WaterIsOnlyWhatNoGroundCovers) {
    const Recipe recipe = Recipe::parse(R"(version = 2
        terrain = { solid = "y < (x^2 + z^2) / 50 - 2", water = "y < 0.25" })");
    const SmoothMesh lake({Terrain(recipe), grown({}, 20)}, {.substance = SmoothOptions::Substance::water});
    double area = 0;
    for (const testing::Triangle& triangle : lake.triangles) {
        if (std::abs(testing::centre_of(triangle).y - 0.25) > 0.01) {
            FAIL() << testing::centre_of(triangle).y;
        }
        area += testing::area_of(triangle).y;
    }
    EXPECT_GT(area, std::numbers::pi * 112.5 * 0.98);
    EXPECT_LT(area, std::numbers::pi * 112.5 * 1.25);

    const SmoothMesh cut({Terrain(recipe), {{-3, -9, -20}, {20, 9, 4}}},
                         {.substance = SmoothOptions::Substance::water});
    double highest = -9;
    for (const testing::Triangle& triangle : cut.triangles) {
        highest = std::max({highest, triangle[0].y, triangle[1].y, triangle[2].y});
    }
    EXPECT_NEAR(highest, 0.25, 0.01);
}

}  // namespace
}  // namespace fieldstone::exchange
