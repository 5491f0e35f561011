#include <gmock/gmock.h>

#include "base/coordinates.h"
#include "render/picture.h"

namespace fieldstone {
namespace {

using ::testing::Contains;
using ::testing::Not;

constexpr Moment midnight{.hours = 0};
const std::string white_ground = "terrain.solid = 'y < 0'\npaint = [{ block = '#e0e0e0' }]";

int brightness(glm::ivec3 colour) {
    return (colour.r + colour.g + colour.b) / 3;
}

Camera looking_down(double x, double z, double height = 12) {
    return {{x, height, z}, {0, -90}};
}

std::string name_of_quality(const ::testing::TestParamInfo<Quality>& quality) {
    return std::string(quality_names[static_cast<int>(quality.param)]);
}

class LitPicture : public testing::PictureTest, public ::testing::WithParamInterface<Quality> {
protected:
    void open(const std::string& recipe, bool force_gl33 = false) {
        renderer.reset();
        world = std::make_unique<World>(Terrain(Recipe::parse("version = 1\n" + recipe)), WorldOptions{.view = 64});
        renderer = std::make_unique<Renderer>(*world, RendererOptions{.force_gl33 = force_gl33, .quality = GetParam()});
    }

    void fill(const Box& box, std::string_view block) const {
        for_each_position(box, [&](BlockPos p) { world->set_block(p, Block::named(block)); });
    }

    Image picture(Frame frame) {
        frame.size = size;
        renderer->load_all(frame.camera.eye);
        stats = renderer->draw(frame);
        return read_pixels(size);
    }

    /// The mean colour around the middle.
    glm::ivec3 seen(const Camera& camera, const Moment& moment = {}) {
        const Image image = picture({.camera = camera, .moment = moment});
        glm::ivec3 sum(0);
        for (int i = 0; i < 25; ++i) {
            sum += glm::ivec3(image.at(size.x / 2 - 2 + i % 5, size.y / 2 - 2 + i / 5));
        }
        return sum / 25;
    }

    std::unique_ptr<World> world;
    std::unique_ptr<Renderer> renderer;
};

TEST_P(LitPicture, ASealedCaveIsDarkUntilLampsLightItsWalls) {
    open("terrain.solid = 'y < 30 and max(abs(x), abs(y), abs(z)) > 6'\npaint = [{ block = '#e0e0e0' }]");
    const Camera at_wall{{0.5, 0.5, 0.5}, {0, 0}};
    const Image dark = picture({.camera = at_wall, .moment = {.hours = 12}});
    EXPECT_TRUE(std::ranges::all_of(dark.pixels, [](glm::ivec3 pixel) { return brightness(pixel) < 32; }));

    world->set_block({-3, 0, -4}, Block::named("red_lamp"));
    const glm::ivec3 red = seen(at_wall);
    EXPECT_GT(red.r, 150);
    EXPECT_LT(std::max(red.g, red.b), 70);

    world->set_block({3, 0, -4}, Block::named("green_lamp"));
    const glm::ivec3 yellow = seen(at_wall);
    EXPECT_GT(std::min(yellow.r, yellow.g), 150);
    EXPECT_LT(yellow.b, 70);
}

TEST_P(LitPicture, ARoofFarOverheadAndTheNightBothDarkenTheGround) {
    open(white_ground);
    const int by_day = brightness(seen(looking_down(0, 0)));
    EXPECT_GT(by_day, 180);
    EXPECT_THAT(brightness(seen(looking_down(0, 0), midnight)),
                ::testing::AllOf(::testing::Gt(35), ::testing::Lt(100)));
    fill({{-16, 200, -16}, {16, 200, 16}}, "stone");
    EXPECT_LT(brightness(seen(looking_down(0, 0))), 40);
}

TEST_P(LitPicture, TheSkyIsWarmAtDawnAndHasStarsAtNight) {
    open(white_ground);
    const Camera east{{0, 9, 0}, {70, 3}};
    const glm::ivec3 dawn = seen(east, {.hours = 6.1});
    const glm::ivec3 noon = seen(east, {.hours = 12});
    EXPECT_GT(dawn.r, dawn.b + 40);
    EXPECT_GT(noon.b, noon.r + 30);
    const Image night = picture({.camera = {{0, 9, 0}, {0, 50}}, .moment = midnight});
    const auto stars = std::ranges::count_if(night.pixels, [](glm::ivec3 pixel) { return brightness(pixel) > 110; });
    EXPECT_GT(stars, 20);
    EXPECT_LT(stars, size.x * size.y / 30);
    EXPECT_GT(brightness(seen({{0, 9, 0}, {180, 53.13}}, midnight)), 150) << "the moon";
}

TEST_P(LitPicture, GlassShowsBehindWaterAndWaterBehindGlass) {
    open("terrain = { solid = 'y < -6', water = 'y < 0' }\npaint = [{ block = '#e0e0e0' }]");
    const Camera camera = looking_down(0.5, 0.5, 4);
    const glm::ivec3 water = seen(camera);
    fill({{-1, -2, -1}, {1, -2, 1}}, "red_glass");
    const glm::ivec3 glass_in_water = seen(camera);
    EXPECT_LT(glass_in_water.g, water.g - 40);
    fill({{-1, -2, -1}, {1, -2, 1}}, "water");

    fill({{-1, 1, -1}, {1, 1, 1}}, "glass");
    EXPECT_LT(glm::distance(glm::vec3(seen(camera)), glm::vec3(water)), 25);
    fill({{-1, 1, -1}, {1, 1, 1}}, "red_glass");
    const glm::ivec3 water_behind_glass = seen(camera);
    EXPECT_LT(water_behind_glass.b, glass_in_water.b - 4) << "the water in front of glass adds its own blue";
    fill({{-4, -6, -4}, {4, -1, 4}}, "#e0e0e0");
    EXPECT_GT(seen(camera).r, water_behind_glass.r + 50);
}

TEST_P(LitPicture, AShapeFillsOnlyItsPartOfTheCellAndALogTurnsItsRings) {
    open("terrain.solid = 'y < 0'\npaint = [{ block = '#e0e0e0' }]");
    const auto redness_at = [&](double z) {
        const glm::ivec3 colour = seen(looking_down(0.5, z, 4));
        return colour.r - colour.b;
    };
    for (const char* const name : {"#ff0000_upright_slab", "red_glass_upright_slab"}) {
        fill({}, name);
        EXPECT_GT(redness_at(0.25), 60) << name;
        EXPECT_LT(redness_at(0.8), 25) << name;
    }
    fill({}, "birch_log");
    const int of_rings = redness_at(0.5);
    fill({}, "birch_log[axis=x]");
    EXPECT_LT(redness_at(0.5), of_rings - 15) << "the bark is white";
}

TEST_P(LitPicture, WaterDarkensWithDepthAndTintsAllFromWithin) {
    open("terrain = { solid = 'y < if(x < 0, -1, -20)', water = 'y < 0' }\npaint = [{ block = '#e0e0e0' }]");
    const glm::ivec3 shallow = seen(looking_down(-8, 0, 3));
    const glm::ivec3 deep = seen(looking_down(8, 0, 3));
    EXPECT_GT(shallow.r, deep.r + 70);
    EXPECT_GT(deep.b, deep.r + 50);
    const glm::ivec3 wall = seen({{12, -6, 0}, {270, 0}});
    EXPECT_GT(wall.b, wall.r + 50);
}

TEST_P(LitPicture, SeasonsChangeLeavesGrassAndSnowWithNoRemeshing) {
    open(
        "terrain.solid = 'y < 0 or (x > 20 and y < 9)'\npaint = [{ block = 'leaves', where = 'y > 0' }, { block = "
        "'grass' }]");
    const Camera at_grass = looking_down(9, 0);
    const Camera at_leaves{{9, 5, 0}, {90, 0}};
    const glm::ivec3 summer_grass = seen(at_grass);
    const glm::ivec3 summer_leaves = seen(at_leaves);
    const std::uint64_t jobs = world->stats().jobs_ever;
    EXPECT_GT(summer_leaves.g, summer_leaves.r);
    const glm::ivec3 autumn_leaves = seen(at_leaves, {.season = Season::autumn});
    EXPECT_GT(autumn_leaves.r, autumn_leaves.g + 15);
    EXPECT_GT(seen(at_grass, {.season = Season::spring}).g, summer_grass.g + 5);
    EXPECT_GT(seen(at_grass, {.season = Season::winter}).b, 190);
    EXPECT_EQ(world->stats().jobs_ever, jobs);
}

TEST_P(LitPicture, OneSeesThroughLeavesAndPlantsAndSeesParticles) {
    open("terrain.solid = 'y < 0'\npaint = [{ block = '#ff00ff' }]");
    const auto share_of_ground = [&](const Frame& frame) {
        const Image image = picture(frame);
        const auto is_ground = [](glm::ivec3 pixel) { return pixel.b > pixel.g + 20; };
        return static_cast<double>(std::ranges::count_if(image.pixels, is_ground)) / size.x / size.y;
    };
    const Camera slanting{{0.5, 1, 1.3}, {0, -45}, 30};
    EXPECT_EQ(share_of_ground({slanting}), 1);
    const std::array particles{Particle{{0.5, 0.2, 0.5}, 0.15f, Block::named("gold")}};
    EXPECT_NEAR(share_of_ground({.camera = slanting, .particles = particles}), 0.9, 0.07);
    world->set_block({0, 0, 0}, Block::named("tall_grass"));
    EXPECT_NEAR(share_of_ground({slanting}), 0.5, 0.4);
    fill({{-3, 1, -3}, {3, 1, 3}}, "leaves");
    EXPECT_NEAR(share_of_ground({looking_down(0.5, 0.5, 3.5)}), 0.2, 0.19);
}

TEST_P(LitPicture, BothOpenGlPathsGiveTheSamePictureAndItsPassesAreTimed) {
    const std::string lagoon = R"toml(terrain = { solid = "y < 5 * perlin2(x / 14, z / 14)", water = "y < 0" }
        paint = [{ block = "red_glass", where = "x > 9" }, { block = "lamp", where = "hash(x, z) < 0.01" }])toml";
    const Frame frame{.camera = {{0, 9, 20}, {0, -20}}, .outlined = BlockPos{0, 2, 9}, .times_passes = true};
    open(lagoon, /*force_gl33=*/true);
    const Image plain = picture(frame);
    open(lagoon);
    EXPECT_EQ(differing_pixels(picture(frame), plain), 0);

    picture(frame);  // a GPU's times come late
    std::vector<std::string> names;
    std::ranges::transform(stats.passes, std::back_inserter(names), &PassTime::name);
    EXPECT_THAT(names, ::testing::IsSupersetOf({"solids", "sky", "water", "glass", "marks"}));
    EXPECT_EQ(std::ranges::count(names, "shadows"), GetParam() == Quality::fast ? 0 : 1);
    EXPECT_THAT(names, Not(Contains("underwater fog")));
}

INSTANTIATE_TEST_SUITE_P(EveryQuality, LitPicture, ::testing::Values(Quality::fast, Quality::balanced, Quality::high),
                         name_of_quality);

class PlantPicture : public LitPicture {};

TEST_P(PlantPicture, FlowersWitherAndTuftsShrinkButNeitherVanishes) {
    open("terrain.solid = 'y < 0'\npaint = [{ block = 'sand' }]");
    const auto pixels_of = [&](std::string_view plant, Season season, auto is_counted) {
        const Frame frame{.camera = {{0.5, 0.8, 2}, {0, -15}}, .moment = {.season = season}};
        fill({}, "air");
        const Image bare = picture(frame);
        fill({}, plant);
        const Image image = picture(frame);
        int count = 0;
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            count += image.pixels[i] != bare.pixels[i] && is_counted(glm::ivec3(image.pixels[i])) ? 1 : 0;
        }
        return count;
    };
    const auto is_petal = [](glm::ivec3 pixel) { return pixel.b > pixel.r + 40; };
    const auto any = [](glm::ivec3) { return true; };
    EXPECT_GT(pixels_of("cornflower", Season::spring, is_petal), 300);
    EXPECT_EQ(pixels_of("cornflower", Season::autumn, is_petal), 0);
    EXPECT_EQ(pixels_of("cornflower", Season::winter, is_petal), 0);
    EXPECT_GT(pixels_of("cornflower", Season::winter, any), 200);
    const int in_summer = pixels_of("tall_grass", Season::summer, any);
    EXPECT_LT(pixels_of("tall_grass", Season::spring, any), in_summer * 3 / 4);
    EXPECT_THAT(pixels_of("tall_grass", Season::winter, any),
                ::testing::AllOf(::testing::Gt(in_summer / 8), ::testing::Lt(in_summer / 2)));
}

INSTANTIATE_TEST_SUITE_P(AtOneQuality, PlantPicture, ::testing::Values(Quality::fast), name_of_quality);

class TintPicture : public LitPicture {};

TEST_P(TintPicture, ColouredGlassTintsTheSunlightUnderItAndNotOverIt) {
    open(white_ground);
    const Camera under = looking_down(0, 0, 1.5);
    const glm::ivec3 in_the_open = seen(under, {12});
    fill({{-6, 2, -6}, {6, 2, 6}}, "red_glass");
    fill({{-6, 4, -6}, {6, 4, 6}}, "glass");
    const glm::ivec3 tinted = seen(under, {12});
    EXPECT_NEAR(tinted.r, in_the_open.r, 6);
    EXPECT_LT(tinted.g, in_the_open.g - 40);

    fill({{-1, 5, -1}, {1, 5, 1}}, "#e0e0e0");
    EXPECT_NEAR(seen(looking_down(0, 0, 7.5), {12}).g, in_the_open.g, 6);
    fill({{-1, 5, -1}, {1, 5, 1}}, "air");
    fill({{-6, 2, -6}, {6, 2, 6}}, "air");
    EXPECT_NEAR(seen(under, {12}).g, in_the_open.g, 2);
}

INSTANTIATE_TEST_SUITE_P(AtOneQuality, TintPicture, ::testing::Values(Quality::balanced), name_of_quality);

class ShadowPicture : public LitPicture {};

TEST_P(ShadowPicture, APillarsShadowFallsAwayFromTheSunAndOpenGroundHasNoSpeckle) {
    open(white_ground);
    for (const double hours : {6.5, 9.0, 12.0}) {
        const Image ground = picture({.camera = looking_down(0, 0), .moment = {hours}});
        const auto [darkest, brightest] =
            std::ranges::minmax(ground.pixels, {}, [](glm::ivec3 pixel) { return brightness(pixel); });
        EXPECT_LT(brightness(brightest) - brightness(darkest), 14) << hours;
    }
    fill({{-1, 0, -1}, {1, 11, 1}}, "stone");
    for (const auto& [hours, towards_sun] : {std::pair(9.0, 1.0), {15.0, -1.0}}) {
        const int behind = brightness(seen(looking_down(0.5 - 7 * towards_sun, 0.5 - 4.2), {hours}));
        const int before = brightness(seen(looking_down(0.5 + 7 * towards_sun, 0.5 + 4.2), {hours}));
        EXPECT_LT(behind, before - 40) << hours;
    }
}

/// The camera moves by whole pixels, so a shadow that keeps to the ground keeps its very pixels.
TEST_P(ShadowPicture, AShadowStaysPutWhileTheCameraMoves) {
    open(white_ground);
    fill({{6, 0, 3}, {6, 2, 3}}, "stone");
    constexpr double height = 6;
    const double pixel = 2 * height * std::tan(glm::radians(35.0)) / size.y;
    const Image first = picture({.camera = looking_down(0, 0, height), .moment = {7}});
    for (const int shift : {1, 7, 20}) {
        const Image moved = picture({.camera = looking_down(-shift * pixel, 0, height), .moment = {7}});
        int largest = 0;
        int shaded = 0;
        for (int i = 0; i < 200 * size.y; ++i) {
            const int before = brightness(first.at(40 + i % 200, i / 200));
            largest = std::max(largest, std::abs(before - brightness(moved.at(40 + i % 200 + shift, i / 200))));
            shaded += before < brightness(first.at(40, 0)) - 15 ? 1 : 0;
        }
        EXPECT_GT(shaded, 1000);
        EXPECT_LE(largest, 4) << shift;
    }
}

INSTANTIATE_TEST_SUITE_P(WithShadows, ShadowPicture, ::testing::Values(Quality::balanced, Quality::high),
                         name_of_quality);

}  // namespace
}  // namespace fieldstone
