#include <algorithm>

#include "render/picture.h"
#include "store/save_folder.h"
#include "support/process.h"
#include "support/saves.h"
#include "world/chunks/chunk_streamer.h"

namespace fieldstone {
namespace {

class HorizonPicture : public testing::PictureTest {
protected:
    static std::vector<std::uint32_t> read_depth() {
        std::vector<std::uint32_t> depth(static_cast<std::size_t>(size.x) * size.y);
        glReadPixels(0, 0, size.x, size.y, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, depth.data());
        return depth;
    }

    static bool is_background(std::uint32_t depth) { return depth >> 8 == 0xffffff; }

    Image picture(Renderer& renderer, const Camera& camera) {
        renderer.load_all(Frame{camera, size});
        stats = renderer.draw({.camera = camera, .size = size, .moment = moment});
        return read_pixels(size);
    }

    Image picture(World& world, const Camera& camera) {
        Renderer renderer(world);
        return picture(renderer, camera);
    }

    /// Which of two coplanar quads gets a pixel of their overlap follows from the order of drawing. That is the
    /// reference's own once a frame has shown what is seen, and the depth never depends on it.
    void expect_same_along_flight(RendererOptions options, int steps) {
        const Terrain terrain(Recipe::built_in("overworld"));
        World world(terrain, {.view = 4096, .full_view = 32});
        World reference_world(terrain, {.view = 4096, .full_view = 32});
        Renderer culling(world, options);
        options.culling = Culling::none;
        Renderer reference(reference_world, options);
        std::size_t culled_quads = 0;
        std::size_t all_quads = 0;
        for (int step = 0; step < steps; ++step) {
            const Camera camera{{-700 + 37.3 * step, 50 + 4.1 * step, -700 - 11.7 * step}, {300 + 23.0 * step, -6}};
            const Image expected = picture(reference, camera);
            const std::vector<std::uint32_t> expected_depth = read_depth();
            all_quads += stats.quads_drawn;
            ASSERT_LE(differing_pixels(picture(culling, camera), expected), size.x * size.y / 500) << "step " << step;
            ASSERT_TRUE(read_depth() == expected_depth) << "step " << step;
            ASSERT_EQ(differing_pixels(picture(culling, camera), expected), 0) << "step " << step;
            picture(culling, camera);  // the compute shader's count comes late
            picture(culling, camera);
            culled_quads += stats.quads_drawn;
        }
        EXPECT_GT(culled_quads, all_quads / 10);
        EXPECT_LT(culled_quads, all_quads * 9 / 10);
    }

    static Terrain hills() {
        return Terrain(Recipe::parse(R"toml(version = 1
            terms.h = "90 * fbm2(x / 400, z / 400, 5)"
            terrain = { solid = "y < h", water = "y < -11" })toml"));
    }

    Moment moment;
};

TEST_F(HorizonPicture, CullingOnTheProcessorChangesNothingAlongAFlight) {
    expect_same_along_flight({.force_gl33 = true, .culling = Culling::processor}, 10);
}

TEST_F(HorizonPicture, CullingInTheComputeShaderChangesNothingAlongAFlight) {
    expect_same_along_flight({.culling = Culling::compute}, 10);
}

TEST_F(HorizonPicture, CullingChangesNothingWithSeveralSamplesAPixel) {
    expect_same_along_flight({.quality = Quality::balanced, .culling = Culling::processor}, 2);
    expect_same_along_flight({.quality = Quality::balanced, .culling = Culling::compute}, 2);
}

TEST_F(HorizonPicture, NoBackgroundShowsBelowTheOutlineEvenWhileTheViewIsBeingMade) {
    World world(hills(), {.view = 8192, .full_view = 32});
    Renderer renderer(world);
    renderer.load_all(Frame{{{0, 130, 0}}, size});
    for (int step = 0; step < 150; ++step) {
        const Camera camera{{19.3 * step, 130 + 3 * (step % 50), 7.7 * step}, {11.0 * step, 0}};
        step % 10 == 9 ? renderer.load_all(camera.eye) : world.update(camera.eye);
        renderer.draw({camera, size});
        const std::vector<std::uint32_t> depth = read_depth();
        for (int x = 0; x < size.x; ++x) {
            int outline = 0;
            while (outline < size.y && !is_background(depth[outline * size.x + x])) {
                ++outline;
            }
            ASSERT_GT(outline, size.y / 2 - 12) << "step " << step << ", column " << x;
            for (int y = outline; y < size.y; ++y) {
                ASSERT_TRUE(is_background(depth[y * size.x + x])) << "step " << step << ", pixel " << x << ", " << y;
            }
        }
    }
}

TEST_F(HorizonPicture, AFarViewStaysCloseToTheSameAtFullDetail) {
    const Terrain terrain(Recipe::built_in("island"));
    const Camera camera{{40, 170, 230}, {-10, -32}};
    moment.weather.cloud = 1;  // shadows are only as fine as the levels, and have tests of their own
    World full(terrain, {.view = 448});
    World coarse(terrain, {.view = 448, .full_view = 32});
    const Image expected = picture(full, camera);
    const std::size_t full_quads = stats.quads_drawn;
    const Image image = picture(coarse, camera);
    EXPECT_LT(stats.quads_drawn, full_quads / 4);

    constexpr int patch = 20;
    std::vector<glm::ivec3> differences(size.x / patch * size.y / patch);
    for (int pixel = 0; pixel < size.x * size.y; ++pixel) {
        differences[pixel / size.x / patch * (size.x / patch) + pixel % size.x / patch] +=
            glm::ivec3(image.pixels[pixel]) - glm::ivec3(expected.pixels[pixel]);
    }
    double sum = 0;
    for (const glm::dvec3 difference : differences) {
        EXPECT_LT(glm::length(difference) / (patch * patch), 40);
        sum += glm::length(difference) / (patch * patch);
    }
    EXPECT_LT(sum / static_cast<double>(differences.size()), 6) << "the shade of hollows is only as fine as the levels";
}

TEST_F(HorizonPicture, NoWallShowsThroughWaterBetweenLevels) {
    World world(Terrain(Recipe::parse("version = 1\nterrain = { solid = 'y < 5', water = 'y < 13' }")),
                {.view = 2048, .full_view = 32});
    const Image image = picture(world, {{3, 40, 5}, {20, -25}});
    for (int y = size.y / 4; y + 1 < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            ASSERT_LT(glm::distance(glm::vec3(image.at(x, y)), glm::vec3(image.at(x, y + 1))), 30) << x << ", " << y;
        }
    }
}

TEST_F(HorizonPicture, ATowerAndAQuarryShowFrom4000BlocksInAReopenedSave) {
    const testing::TemporaryFolder folder;
    const Recipe recipe = Recipe::built_in("flat");
    {
        store::create_save(folder / "a.fsw", recipe);
        const auto save = store::Save::open_to_write(folder / "a.fsw");
        edit::Editor editor(save, "ann");
        testing::run(editor, {"fill 0,0,0:19,199,19 #ff0000", "fill 300,-60,0:459,-1,159 air"});
        save->flush();
    }
    World world(Terrain(recipe), {.view = 16'384, .full_view = 32});
    Renderer renderer(world);
    const Camera camera{{10, 1000, 4000}, {0, -13}, 26};  // with the pixels of 1280x720
    const Image lawn = picture(renderer, camera);
    world.streamer().set_edit_source(store::Save::open_to_read(folder / "a.fsw"));
    const Image built = picture(renderer, camera);
    int tower = 0;
    int quarry = 0;
    for (int pixel = 0; pixel < size.x * size.y; ++pixel) {
        const glm::ivec3 change = glm::ivec3(built.pixels[pixel]) - glm::ivec3(lawn.pixels[pixel]);
        const bool is_right_of_tower = pixel % size.x > size.x / 2 + 25;
        tower += !is_right_of_tower && change.r > change.g + 60 ? 1 : 0;
        quarry += is_right_of_tower && change.b > change.g + 20 ? 1 : 0;
    }
    EXPECT_NEAR(tower, 150, 100);
    EXPECT_NEAR(quarry, 120, 80);
}

TEST_F(HorizonPicture, ADenseWorldGetsLessDistanceAndALighterOneGetsItBack) {
    World world(Terrain(Recipe::from_formula("hash(x, y, z) < 0.02")), {.view = 65'536, .full_view = 16});
    Renderer renderer(world, {.memory_budget = 16});
    picture(renderer, {{0, 0, 0}});
    EXPECT_LE(stats.mesh_bytes, 16 << 20);
    EXPECT_GT(stats.quads_drawn, 1000);
    EXPECT_LT(world.stats().view, 1024);
    EXPECT_LT(world.stats().detail, 1);

    world.set_terrain(Terrain(Recipe::built_in("flat")));
    picture(renderer, {{0, 9, 0}});
    EXPECT_EQ(world.stats().view, 65'536);
}

TEST_F(HorizonPicture, ADenseWallThatAShorterViewLeavesOutDoesNotKeepTheBudgetSwinging) {
    World world(Terrain(Recipe::from_formula("z < -1200 and hash(x, y, z) < 0.5")), {.view = 2048, .full_view = 16});
    Renderer renderer(world, {.memory_budget = 16});
    picture(renderer, {{0, 0, 0}});
    EXPECT_LT(world.stats().view, 2048);
}

}  // namespace
}  // namespace fieldstone
