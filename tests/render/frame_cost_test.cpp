// What a frame asks of the driver.

#include "render/picture.h"

namespace fieldstone {
namespace {

class FrameCost : public testing::PictureTest {
protected:
    Image draw(Renderer& renderer) {
        renderer.load_all(frame);
        stats = renderer.draw(frame);
        return read_pixels(size);
    }

    Terrain terrain{Recipe::built_in("overworld")};
    World world{terrain, {.view = 256, .full_view = 64}};
    Frame frame{.camera = {terrain.spawn().feet + glm::dvec3(0, 9, 0), {terrain.spawn().look.yaw, -25}}, .size = size};
};

TEST_F(FrameCost, ComputeCullingGivesAFewCommandsAndNeverWaits) {
    if (epoxy_gl_version() < 45) {
        GTEST_SKIP() << "it needs OpenGL 4.5";
    }
    Renderer renderer(world, {.quality = Quality::balanced, .culling = Culling::compute});
    for (int number = 0; number < 5; ++number) {
        draw(renderer);
        EXPECT_EQ(stats.blocking_reads, 0);
        EXPECT_GT(stats.indirect_draws, 0);
        EXPECT_LT(stats.indirect_draws, 20);
    }
    EXPECT_GT(stats.quads_drawn, 5000);
}

TEST_F(FrameCost, TheOldPathDrawsAllMeshesInAFewCallsAndWaitsOnceForTheDepth) {
    Renderer renderer(world, {.force_gl33 = true, .quality = Quality::balanced});
    draw(renderer);
    draw(renderer);
    EXPECT_GT(stats.chunks_drawn, 30);
    EXPECT_LT(stats.draw_calls, 30 + stats.quads_drawn / 3000) << "a software renderer is flushed between calls";
    EXPECT_EQ(stats.indirect_draws, 0);
    EXPECT_EQ(stats.blocking_reads, 1);
}

TEST_F(FrameCost, ShadowMapsAreKeptWhileNothingMoves) {
    Renderer renderer(world, {.quality = Quality::balanced});
    const Image first = draw(renderer);
    EXPECT_GT(stats.shadow_quads, 5000);
    EXPECT_EQ(differing_pixels(draw(renderer), first), 0);
    EXPECT_EQ(stats.shadow_quads, 0);
}

TEST_F(FrameCost, KeptShadowsFollowTheBlocksTheSunAndTheEye) {
    const BlockPos ahead = block_containing(frame.camera.eye + 10.0 * frame.camera.look.direction());
    const std::array<std::function<void()>, 4> changes{
        [&] { world.set_block(ahead, blocks::stone); }, [&] { world.set_block(ahead, blocks::air); },
        [&] { frame.moment.hours += 1; }, [&] { frame.camera.eye.x += 5; }};
    for (const auto& change : changes) {
        Image kept;
        {
            Renderer renderer(world, {.quality = Quality::balanced});
            draw(renderer);
            change();
            kept = draw(renderer);
            EXPECT_GT(stats.shadow_quads, 0);
        }
        Renderer fresh(world, {.quality = Quality::balanced});
        EXPECT_LT(differing_pixels(kept, draw(fresh)), 10) << "change " << &change - changes.data();
    }
}

}  // namespace
}  // namespace fieldstone
