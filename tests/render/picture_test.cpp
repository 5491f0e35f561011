#include "render/picture.h"

#include <algorithm>

#include <glm/glm.hpp>
#include <gtest/gtest.h>

#include "base/coordinates.h"
#include "fieldstone/renderer.h"
#include "support/random.h"

namespace fieldstone {
namespace {

constexpr Block red = Block::coloured(0xff0000);

bool is_red(glm::ivec3 pixel) {
    return pixel.r > pixel.b + 30;
}

class Picture : public testing::PictureTest {
protected:
    Image picture(Renderer& renderer, const Camera& camera, std::optional<BlockPos> outlined = {}) {
        renderer.load_all(camera.eye);
        stats = renderer.draw({camera, size, outlined});
        return read_pixels(size);
    }

    Image picture(World& world, const Camera& camera, const RendererOptions& options = {}) {
        Renderer renderer(world, options);
        return picture(renderer, camera);
    }
};

TEST_F(Picture, BothOpenGlPathsAgree) {
    const Terrain terrain(Recipe::built_in("overworld"));
    World world(terrain, {.view = 160});
    const Camera camera{terrain.spawn().feet + glm::dvec3(0, 9, 0), {terrain.spawn().look.yaw, -20}};
    const Image newest = picture(world, camera);
    const FrameStats newest_stats = stats;
    EXPECT_EQ(differing_pixels(picture(world, camera, {.force_gl33 = true}), newest), 0);
    EXPECT_EQ(stats.quads_drawn, newest_stats.quads_drawn);
    EXPECT_GT(stats.quads_drawn, 5000);
    EXPECT_EQ(stats.draw_calls, newest_stats.draw_calls);
    const std::size_t flushes = is_software_rendering() ? stats.quads_drawn / 5000 : 0;
    EXPECT_LE(stats.draw_calls, 5 + flushes);
}

TEST_F(Picture, DenseWorldsOutgrowThePoolAndGoRoundTheRingUnharmed) {
    World world(Terrain(Recipe::from_formula("(floor(x) + floor(y) + floor(z)) % 2 == 0 and z < -8")), {.view = 40});
    const Camera camera{{0.2, 0.3, 0}, {10, 10}};
    EXPECT_EQ(differing_pixels(picture(world, camera), picture(world, camera, {.force_gl33 = true})), 0);
    EXPECT_GT(stats.mesh_bytes, 8 << 20);
}

TEST_F(Picture, ASealedRoomShowsNoBackgroundPixel) {
    // Two reds in patches, and bumps, so that the walls are full of T-junctions.
    World world(Terrain(Recipe::parse(R"toml(version = 1
        terrain.solid = "38 + 3 * perlin3(x / 9, y / 9, z / 9) < max(abs(x), abs(y), abs(z)) < 44"
        sky = { open = false, sun = false, horizon = "#000060", zenith = "#000060" }
        paint = [{ block = "#ff0000", where = "hash(floor(x / 3), floor(y / 5), z) < 0.2" }, { block = "#e00000" }])toml")),
                {.view = 256});
    Renderer renderer(world);
    testing::Random random(1);
    for (int view = 0; view < 60; ++view) {
        const Camera camera{{random.real(-33, 33), random.real(-33, 33), random.real(-33, 33)},
                            {random.real(0, 360), random.real(-90, 90)}};
        const Image image = picture(renderer, camera);
        const auto other = std::ranges::find_if_not(image.pixels, is_red);
        ASSERT_TRUE(other == image.pixels.end()) << "view " << view << ": " << int{other->r} << ", " << int{other->b};
    }
}

TEST_F(Picture, ASceneAtABillionDrawsAsItDoesAtTheOrigin) {
    const Terrain terrain(Recipe::parse(R"toml(version = 1
        terrain = { solid = "y < 6 * perlin2(x % 64 / 16, z % 64 / 16)", water = "y < -1" }
        paint = [{ block = "grass", where = "depth == 0" }])toml"));
    World world(terrain, {.view = 96});
    Renderer renderer(world);
    const Image near = picture(renderer, {{0.375, 6.5, 0.625}, {33, -25}}, BlockPos{2, 3, -3});
    const Image far =
        picture(renderer, {{999'997'440.375, 6.5, 999'997'440.625}, {33, -25}}, BlockPos{999'997'442, 3, 999'997'437});
    EXPECT_EQ(differing_pixels(near, far), 0);
    EXPECT_GT(stats.quads_drawn, 1000);
}

TEST_F(Picture, CullingCavesSavesWorkAndChangesNoPixel) {
    const Terrain terrain(Recipe::built_in("overworld"));
    World world(terrain, {.view = 128});
    World reference_world(terrain, {.view = 128});
    Renderer culling(world, {.culling = Culling::none});
    Renderer reference(reference_world, {.cull_caves = false, .culling = Culling::none});
    culling.load_all({0, -20, 0});

    testing::Random random(2);
    std::size_t culled_quads = 0;
    std::size_t all_quads = 0;
    for (int view = 0; view < 60;) {
        Camera camera{{random.real(-40, 40), random.real(-90, 50), random.real(-40, 40)},
                      {random.real(0, 360), random.real(-90, 90)}};
        camera.eye.x = view % 5 == 0 ? 32 : camera.eye.x;  // exactly on a chunk's side
        if (world.block_at(block_containing(camera.eye)) != blocks::air || (camera.eye.y < 0) != (view % 2 == 0)) {
            continue;
        }
        const Image culled = picture(culling, camera);
        culled_quads += stats.quads_drawn;
        // Where quads overlap by their hair of growth, the order of drawing decides a pixel.
        ASSERT_LE(differing_pixels(culled, picture(reference, camera)), 2) << "view " << view;
        all_quads += stats.quads_drawn;
        ++view;
    }
    EXPECT_LT(culled_quads, all_quads * 2 / 3);
}

TEST_F(Picture, TheFrustumCullsOnlyWhatIsOutsideIt) {
    World world(Terrain(Recipe::built_in("flat")), {.view = 128});
    Renderer renderer(world);
    picture(renderer, {{5, 40, 5}, {0, 90}});
    EXPECT_EQ(stats.quads_drawn, 0);
    const Image down = picture(renderer, {{5, 40, 5}, {20, -90}});
    EXPECT_TRUE(std::ranges::all_of(down.pixels, [](glm::u8vec4 pixel) { return pixel.g > pixel.b; }));
}

TEST_F(Picture, AnEditShowsInTheNextFrameWhereTheCameraLooks) {
    World world(Terrain(Recipe::built_in("void")), {.view = 32});
    Renderer renderer(world);
    renderer.load_all({0, 0, 0});
    const std::array<std::pair<BlockPos, Look>, 3> targets{
        {{{0, 0, -3}, {0, 0}}, {{3, 0, 0}, {90, 0}}, {{0, -3, 0}, {0, -90}}}};
    for (const auto& [position, look] : targets) {
        for (const Block block : {red, blocks::air}) {
            world.set_block(position, block);
            renderer.draw({{{0.5, 0.5, 0.5}, look}, size});
            EXPECT_EQ(is_red(centre_of(read_pixels(size))), block == red);
        }
    }
}

TEST_F(Picture, TheBedShowsThroughWaterAndTheSurfaceShowsFromBelow) {
    const auto sea = [](const std::string& bed, const std::string& level) {
        return Terrain(Recipe::parse("version = 1\nterrain = { solid = 'y < -4', water = 'y < " + level +
                                     "' }\n[[paint]]\nblock = '" + bed + "'"));
    };
    World red_bed(sea("#ff0000", "0"), {.view = 64});
    World black_bed(sea("#000000", "0"), {.view = 64});
    World bottomless(sea("#000000", "999"), {.view = 64});
    const Camera above{{0, 3, 0}, {0, -80}};
    const glm::ivec3 over_black = centre_of(picture(black_bed, above));
    EXPECT_GT(centre_of(picture(red_bed, above)).r, over_black.r + 50);
    EXPECT_GT(over_black.b, 60);

    const Camera below{{0, -2, 0}, {0, 80}};
    EXPECT_GT(centre_of(picture(black_bed, below)).g, centre_of(picture(bottomless, below)).g + 25);
}

TEST_F(Picture, TheGrassFringeIsUprightOnAllFourSides) {
    World world(Terrain(Recipe::built_in("void")), {.view = 32});
    world.set_block({0, 0, 0}, Block::named("grass"));
    Renderer renderer(world);
    for (const double yaw : {0, 90, 180, 270}) {
        const Look look{yaw, 0};
        const Image image = picture(renderer, {0.5 - 1.25 * look.direction(), look});
        EXPECT_GT(image.at(size.x / 2, 25).g, image.at(size.x / 2, 25).r) << yaw;
        EXPECT_LT(image.at(size.x / 2, size.y - 25).g, image.at(size.x / 2, size.y - 25).r) << yaw;
    }
}

TEST_F(Picture, TheOutlineIsAThinFrame) {
    World world(Terrain(Recipe::built_in("flat")), {.view = 32});
    Renderer renderer(world);
    const Camera camera{{0.5, 2, 0.5}, {0, -90}};
    const Image outlined = picture(renderer, camera, BlockPos{0, -1, 0});
    const Image plain = picture(renderer, camera);
    EXPECT_NEAR(differing_pixels(outlined, plain), 450, 250);
    EXPECT_EQ(centre_of(outlined), centre_of(plain));
}

TEST_F(Picture, AGhostIsPaleAndTheOutlineFollowsTheShape) {
    World world(Terrain(Recipe::built_in("flat")), {.view = 32});
    Renderer renderer(world);
    const Camera camera{{0.5, 3, 0.5}, {0, -90}};
    const Image plain = picture(renderer, camera);
    const std::array ghosts{PlacedBlock{{0, 0, 0}, Block::named("stone_slab")}};
    renderer.draw({.camera = camera, .size = size, .ghosts = ghosts});
    EXPECT_GT(centre_of(read_pixels(size)).b, centre_of(plain).b + 40);

    const auto outline_pixels = [&](const char* name) {
        world.set_block({0, 0, 0}, Block::named(name));
        return differing_pixels(picture(renderer, camera, BlockPos{0, 0, 0}), picture(renderer, camera));
    };
    const auto of_torch = outline_pixels("torch");
    EXPECT_GT(of_torch, 0);
    EXPECT_LT(2 * of_torch, outline_pixels("stone"));
}

}  // namespace
}  // namespace fieldstone
