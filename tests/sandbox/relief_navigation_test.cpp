#include "sandbox/relief_navigation.h"

#include <gtest/gtest.h>

namespace fieldstone::sandbox {
namespace {

TEST(ReliefNavigation, TheFirstViewShowsAWholeIslandUnlessTheUserChoseADistance) {
    const terrain::HeightSurvey survey{.highest = 20, .island = terrain::HeightSurvey::Island{{100, -50}, 300}};
    OrbitCamera camera;
    frame_first_view(camera, survey, 0, {});
    EXPECT_EQ(glm::dvec2(camera.centre.x, camera.centre.z), glm::dvec2(100, -50));
    EXPECT_GT(camera.distance, 300);
    frame_first_view(camera, survey, 0, {.distance = 40});
    EXPECT_EQ(camera.distance, 40);
}

TEST(ReliefNavigation, TheFirstViewStandsBackFromTallMountains) {
    OrbitCamera camera;
    frame_first_view(camera, {.highest = 400}, 0, {});
    EXPECT_EQ(camera.distance, 680);
    frame_first_view(camera, {.highest = 900}, 0, {});
    EXPECT_GT(camera.distance, 1800);
}

TEST(ReliefNavigation, APlayerLandsOnTheRealBlocksAndNeverInTheSky) {
    const Terrain terrain(Recipe::parse("version = 1\nterrain.solid = 'y < 12'"));
    const SurfaceHeight too_low = [](glm::dvec2) { return std::optional(5.0); };
    const Camera camera{.eye = {0, 50, 0}, .look = {0, -20}, .field_of_view = 90};
    const auto landing = [&](glm::dvec2 point) {
        return landing_place(terrain, too_low, ray_through_picture(camera, point, 1), 1000);
    };
    ASSERT_TRUE(landing({0.5, 0.9}).has_value());
    EXPECT_EQ(landing({0.5, 0.9})->y, 12);
    EXPECT_FALSE(landing({0.5, 0.1}).has_value());
}

}  // namespace
}  // namespace fieldstone::sandbox
