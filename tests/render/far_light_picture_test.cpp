#include "render/sky/atmosphere.h"
#include "render/white_land.h"
#include "support/eventually.h"
#include "support/random.h"
#include "terrain/block_cache.h"
#include "world/world_streamer.h"

namespace fieldstone {
namespace {

class FarLightPicture : public testing::WhiteLandPicture {
protected:
    /// A low sun is red and the sky is blue.
    static bool is_sunlit(glm::dvec3 colour) { return colour.r > 0.9 * colour.b; }

    /// The brightest of each pixel while the clouds pass.
    Image between_clouds(const Camera& camera, double hours) {
        Image brightest = picture(camera, {hours});
        for (const double seconds : {300, 1100}) {
            const Image later = picture(camera, {.hours = hours, .seconds = seconds});
            std::ranges::transform(brightest.pixels, later.pixels, brightest.pixels.begin(),
                                   [](glm::u8vec4 a, glm::u8vec4 b) { return a.r > b.r ? a : b; });
        }
        return brightest;
    }

    static glm::dvec3 surface_at(const terrain::BlockCache& blocks, int x, int z) {
        Extent heights{-1024, 1024};
        while (heights.size() > 1) {
            const int middle = heights.low + heights.size() / 2;
            (blocks.block_at({x, middle, z}) == blocks::air ? heights.high : heights.low) = middle;
        }
        return {x, heights.high, z};
    }

    static bool is_ray_free(const terrain::BlockCache& blocks, glm::dvec3 point, glm::dvec3 direction) {
        for (; point.y < 420; point += 6.0 * direction) {
            if (blocks.block_at(block_containing(point)) != blocks::air) {
                return false;
            }
        }
        return true;
    }
};

TEST_P(FarLightPicture, ARangeThousandsOfBlocksAwayShadesTheGroundAtTheEye) {
    const Camera camera{{0, 6, 0}, {0, -90}};
    open("y < 0", 8192);
    const glm::ivec3 plain = centre_of(picture(camera, {16.5}));
    open("y < 0 or (3000 < hypot(x, z) < 3400 and y < 2400)", 8192);
    EXPECT_LT(centre_of(picture(camera, {16.5})).r, plain.r - 35);
    EXPECT_GT(centre_of(picture(camera, {12})).r, plain.r) << "a high sun reaches over the range";
}

TEST_P(FarLightPicture, FarShadowsAgreeWithRaysThroughTheTrueTerrain) {
    for (const int seed : {1, 2, 3}) {
        testing::Random random(seed);
        const double hours = seed % 2 == 0 ? random.real(6.9, 7.3) : random.real(16.7, 17.1);
        open("y < 400 * fbm2(x / 1300, z / 1300, 3)", 8192, seed);
        const Camera camera{{random.real(-9e4, 9e4), 1800, random.real(-9e4, 9e4)}, {0, -90}};
        const Image image = between_clouds(camera, hours);
        const terrain::BlockCache blocks(world->terrain(), nullptr);
        const glm::dvec3 light = render::Atmosphere::at({}, {hours}).light_direction;

        // Points near a shadow's edge, which is soft and is only as exact as a column, are not judged.
        const double column = camera.eye.y / (2 * world->world_streamer().range().detail);
        std::array<int, 2> judged{};
        int wrong = 0;
        for (int sample = 0; sample < 200; ++sample) {
            const glm::dvec3 point = surface_at(blocks, static_cast<int>(camera.eye.x) + random.integer(-1500, 1500),
                                                static_cast<int>(camera.eye.z) + random.integer(-900, 900));
            const bool is_lit = is_ray_free(blocks, point + glm::dvec3(0, 1, 0), light - glm::dvec3(0, 0.1, 0));
            if (is_lit || !is_ray_free(blocks, point + glm::dvec3(0, 20 + 1.4 * column, 0), light)) {
                ++judged[is_lit ? 1 : 0];
                wrong += is_sunlit(seen_from_above(image, camera, point)) == is_lit ? 0 : 1;
            }
        }
        EXPECT_GT(std::min(judged[0], judged[1]), 15) << "seed " << seed;
        EXPECT_LE(wrong, (judged[0] + judged[1]) / 25) << "seed " << seed;
    }
}

TEST_P(FarLightPicture, AFloatingSlabsShadowLiesApartFromItAndATowersFollowsAnEdit) {
    constexpr double hours = 16.5;
    open("y < 0 or (200 < y < 230 and max(abs(x + 600), abs(z - 250)) < 70)", 4096);
    const Camera camera{{-200, 900, 100}, {0, -90}};
    const glm::dvec3 light = render::Atmosphere::at({}, {hours}).light_direction;
    const auto shadow_of = [&](glm::dvec3 point) { return point - light * (point.y / light.y); };
    const Image image = between_clouds(camera, hours);
    EXPECT_FALSE(is_sunlit(seen_from_above(image, camera, shadow_of({-600, 215, 250}))));
    EXPECT_TRUE(is_sunlit(seen_from_above(image, camera, shadow_of({-600, 100, 250}))));

    // Frames that do not wait for the world get the shadow from a worker.
    const Camera near{{0, 40, 600}, {0, -90}};
    EXPECT_TRUE(is_sunlit(centre_of(picture(near, {hours}))));
    const BlockPos foot = block_containing(glm::dvec3(0, 0, 600) + 40.0 * glm::dvec3(light.x, 0, light.z));
    for_each_position({{foot.x - 6, 0, foot.z - 6}, {foot.x + 6, 30, foot.z + 6}},
                      [&](BlockPos position) { world->set_block(position, blocks::stone); });
    EXPECT_TRUE(testing::eventually([&] {
        world->update(near.eye);
        renderer->draw({.camera = near, .size = size, .moment = {hours}});
        return !is_sunlit(centre_of(read_pixels(size)));
    }));
}

TEST_P(FarLightPicture, ColouredGlassShadesNothingFarBeyondTheShadowMaps) {
    open("y < 0", 4096);
    const Camera camera{{0, 200, 0}, {90, -8}, 30};
    const Image plain = picture(camera, {17.33});
    world->set_block({-8, 200, 0}, Block::named("red_glass"));
    EXPECT_EQ(differing_pixels(picture(camera, {17.33}), plain), 0);
}

TEST_P(FarLightPicture, AValleyGetsLessSkyLightThanARidgeAndPeaksKeepTheSun) {
    open("y < 450 - 450 * cos(x / 200)", 4096);
    const Moment overcast{.weather = WeatherLevels::of(WeatherKind::overcast)};
    const int valley = centre_of(picture({{0, 10, 0}, {0, -90}}, overcast)).g;
    EXPECT_LT(valley, centre_of(picture({{628, 910, 0}, {0, -90}}, overcast)).g - 15);

    open("y < 0 or (max(abs(x - 1500), abs(z)) < 150 and y < 1800)", 4096);
    const Image tower = between_clouds({{0, 900, 0}, {90, 0}}, 18.1);
    EXPECT_GT(tower.at(size.x / 2, size.y / 2 - 80).r, tower.at(size.x / 2, size.y / 2 + 95).r + 25);
}

TEST_P(FarLightPicture, MistLiesLowAndCloudsCastShadowsThatMove) {
    open("y < 0", 16'384);
    const Camera above{{0, 2000, 0}, {0, -90}};
    const Image first = picture(above, {12});
    const Image later = picture(above, {.hours = 12, .seconds = 250});
    int darkened = 0;
    for (std::size_t pixel = 0; pixel < first.pixels.size(); ++pixel) {
        darkened += later.pixels[pixel].r < first.pixels[pixel].r - 15 ? 1 : 0;
    }
    EXPECT_GT(darkened, size.x * size.y / 50);
    EXPECT_LT(darkened, size.x * size.y / 2);

    // The dark north side of a wall, at one range, from low down and from high up.
    open("y < 0 or (3000 < z < 3300 and abs(x) < 400 and y < 1500)", 16'384);
    const int low = centre_of(picture({{0, 40, 0}, {180, 0}}, {7})).b;
    EXPECT_GT(low, centre_of(picture({{0, 1200, 0}, {180, 0}}, {7})).b + 12);
}

TEST_P(FarLightPicture, TerrainThatHasFadedOutHidesNoCloud) {
    const Camera camera{{0, 10, 0}, {0, 25}, 30};
    open("y < 0", 512);
    const Image open_sky = picture(camera, {});
    open("y < 0 or (500 < hypot(x, y - 10, z) < 560)", 512);
    const Image behind_dome = picture(camera, {});
    EXPECT_GT(stats.quads_drawn, 500);
    int cloudy = 0;
    int hidden = 0;
    for (std::size_t pixel = 0; pixel < open_sky.pixels.size(); ++pixel) {
        cloudy += open_sky.pixels[pixel].r > 190 ? 1 : 0;
        hidden += open_sky.pixels[pixel].r > std::max(behind_dome.pixels[pixel].r + 30, 190) ? 1 : 0;
    }
    EXPECT_GT(cloudy, 2000);
    EXPECT_LT(hidden, cloudy / 20);
}

INSTANTIATE_TEST_SUITE_P(BothWays, FarLightPicture, ::testing::Values(Quality::fast, Quality::balanced),
                         testing::quality_in_name);

}  // namespace
}  // namespace fieldstone
