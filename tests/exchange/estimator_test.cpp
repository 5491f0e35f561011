#include "exchange/estimator.h"

#include <gmock/gmock.h>

#include "support/grids.h"
#include "support/process.h"

namespace fieldstone::exchange {
namespace {

class Estimating : public ::testing::Test {
protected:
    ExportEstimate estimate_of(const Region& region, const std::string& name, const ExportOptions& options = {}) {
        ExportEstimator estimator(region, name, options);
        for (steps = 1;; ++steps) {
            if (const std::optional<ExportEstimate> estimate = estimator.step()) {
                return *estimate;
            }
        }
    }

    double size_of(const std::string& name) { return static_cast<double>(std::filesystem::file_size(folder / name)); }

    static Terrain terrain_of(const std::string& solid) {
        return Terrain(Recipe::parse("version = 1\nterrain.solid = '" + solid + "'\n"));
    }

    testing::TemporaryFolder folder;
    const Region ball{terrain_of("x^2 + (2 * y)^2 + z^2 < 400"), {{-40, -40, -40}, {39, 39, 39}}};
    int steps = 0;
};

TEST_F(Estimating, ASmallBoxIsCountedInFull) {
    const ExportEstimate estimate = estimate_of(ball, "ball.stl");
    EXPECT_DOUBLE_EQ(estimate.triangles, static_cast<double>(export_region(ball, folder / "ball.stl").triangles));
    EXPECT_NEAR(estimate.bytes, size_of("ball.stl"), 100);
    EXPECT_NEAR(estimate.sides.value().x, 40, 1.1);
    EXPECT_NEAR(estimate.sides.value().y, 20, 1.1);
    EXPECT_FALSE(estimate_of(ball, "ball.stl", {.drops_loose_pieces = true}).sides);
    EXPECT_DOUBLE_EQ(estimate_of(ball, "ball.schem").blocks, static_cast<double>(census_of(ball).solid));
}

TEST_F(Estimating, EachFormatOfMeshesComesNearItsFile) {
    for (const std::string name : {"ball.glb", "ball.obj", "ball.3mf"}) {
        const ExportOptions smooth{.is_smooth = true};
        export_region(ball, folder / name, smooth);
        EXPECT_NEAR(estimate_of(ball, name, smooth).bytes / size_of(name), 1, 0.4) << name;
    }
}

TEST_F(Estimating, ALargeBoxIsOnlySampled) {
    const Region hills{terrain_of("y < 12 + 9 * sin(x / 37) * cos(z / 23)"), {{0, 0, 0}, {383, 31, 383}}};
    const ExportEstimate estimate = estimate_of(hills, "hills.glb");
    EXPECT_EQ(steps, 64);  // of 144 columns
    EXPECT_FALSE(estimate.sides);
    EXPECT_NEAR(estimate.triangles / static_cast<double>(export_region(hills, folder / "hills.glb").triangles), 1, 0.1);
    EXPECT_NEAR(estimate.bytes / size_of("hills.glb"), 1, 0.15);
}

TEST_F(Estimating, ABudgetBoundsTheTriangles) {
    EXPECT_NEAR(estimate_of(ball, "ball.glb", {.is_smooth = true, .triangles = 500}).triangles, 500, 1e-6);
}

TEST_F(Estimating, AWallHasTwoSides) {
    const ExportOptions hollow{.fit = 40, .wall = 2};
    const auto triangles = static_cast<double>(export_region(ball, folder / "ball.stl", hollow).triangles);
    EXPECT_NEAR(estimate_of(ball, "ball.stl", hollow).triangles / triangles, 1, 0.3);
}

TEST_F(Estimating, AnEmptyBoxHasNothingAndWrongOptionsAreRefused) {
    EXPECT_EQ(estimate_of({ball.terrain, {{99, 99, 99}, {120, 120, 120}}}, "air.glb").triangles, 0);
    EXPECT_THROW(estimate_of(ball, "ball.vox", {.is_smooth = true}), Error);
}

}  // namespace
}  // namespace fieldstone::exchange
