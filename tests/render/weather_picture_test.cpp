#include <numeric>

#include "base/coordinates.h"
#include "render/white_land.h"

namespace fieldstone {
namespace {

class WeatherPicture : public testing::WhiteLandPicture {
protected:
    static Moment in(WeatherKind kind) { return {.weather = WeatherLevels::of(kind)}; }

    /// How many pixels the drops and the flakes of a kind of weather change, since they move and nothing else does.
    int falling_pixels(const Camera& camera, WeatherKind kind) {
        Moment moment = in(kind);
        const Image first = picture(camera, moment);
        moment.seconds += 0.1;
        const Image second = picture(camera, moment);
        return std::transform_reduce(first.pixels.begin(), first.pixels.end(), second.pixels.begin(), 0, std::plus(),
                                     [](glm::ivec4 a, glm::ivec4 b) { return std::abs(a.g - b.g) > 4 ? 1 : 0; });
    }

    void build_roof(Block block) const {
        for_each_position({{-20, 6, -20}, {20, 6, 20}}, [&](BlockPos position) { world->set_block(position, block); });
    }
};

TEST_P(WeatherPicture, NothingFallsUnderARoofOfAnyKindOrHeight) {
    open("y < 0", 256);
    const Camera camera{{0, 4, 0}, {0, -55}};
    EXPECT_EQ(falling_pixels(camera, WeatherKind::overcast), 0);
    EXPECT_GT(falling_pixels(camera, WeatherKind::rain), 100);
    EXPECT_GT(falling_pixels(camera, WeatherKind::snow), 100);
    for (const std::string_view roof : {"glass", "planks_slab"}) {
        build_roof(Block::named(roof));
        EXPECT_EQ(falling_pixels(camera, WeatherKind::rain), 0) << roof;
        EXPECT_EQ(falling_pixels(camera, WeatherKind::snow), 0) << roof;
    }
    open("y < 0 or (600 < y < 680 and hypot(x, z) < 200)", 2048);
    EXPECT_EQ(falling_pixels(camera, WeatherKind::rain), 0);
    open("y < 600 and hypot(x, y, z) > 20", 48);
    EXPECT_EQ(falling_pixels(camera, WeatherKind::snow), 0) << "in a cave, with the surface out of view";
}

TEST_P(WeatherPicture, WetGroundIsDarkerButNotUnderARoofAndFogHidesTheDistance) {
    open("y < 0 or (z < -400 and y < 60)", 1024);
    const Camera down{{0, 4, 0}, {0, -90}};
    const Moment wet{.weather = {.wetness = 1}};
    EXPECT_LT(centre_of(picture(down, wet)).g, centre_of(picture(down, {})).g - 15);

    const auto skyline_contrast = [&](const Moment& moment) {
        const Image image = picture({{0, 10, 0}}, moment);
        return glm::distance(glm::vec3(image.at(size.x / 2, size.y / 2 - 12)),
                             glm::vec3(image.at(size.x / 2, size.y / 2 - 30)));
    };
    EXPECT_GT(skyline_contrast({}), 40);
    EXPECT_LT(skyline_contrast(in(WeatherKind::fog)), 8);

    build_roof(blocks::stone);
    EXPECT_EQ(centre_of(picture(down, wet)), centre_of(picture(down, {})));
}

TEST_P(WeatherPicture, TheMoonWanesAndWaxes) {
    open("y < 0", 64);
    const auto bright_pixels = [&](int day) {
        const Image image = picture({{0, 4, 0}, {180, 53}, 10}, {.hours = 0, .seconds = 600, .day = day});
        return std::ranges::count_if(image.pixels, [](glm::u8vec4 pixel) { return pixel.g > 130; });
    };
    const auto full = static_cast<double>(bright_pixels(0));
    EXPECT_GT(full, 3000);
    EXPECT_NEAR(static_cast<double>(bright_pixels(2)), full / 2, full / 8);
    EXPECT_EQ(bright_pixels(4), 0);
    EXPECT_EQ(static_cast<double>(bright_pixels(-8)), full);
}

INSTANTIATE_TEST_SUITE_P(BothWays, WeatherPicture, ::testing::Values(Quality::fast, Quality::balanced),
                         testing::quality_in_name);

}  // namespace
}  // namespace fieldstone
