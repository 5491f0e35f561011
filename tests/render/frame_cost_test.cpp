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
    World world{terrain, {.view = 128, .full_view = 64}};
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
        EXPECT_LT(stats.indirect_draws, 40);
    }
    EXPECT_GT(stats.quads_drawn, 5000);
}

TEST_F(FrameCost, TheOldPathDrawsAllMeshesInAFewCallsAndWaitsOnceForTheDepth) {
    Renderer renderer(world, {.force_gl33 = true, .quality = Quality::balanced});
    draw(renderer);
    draw(renderer);
    EXPECT_GT(stats.quads_drawn, 5000);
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
    World other(terrain, {.view = 128, .full_view = 64});
    const auto set_ahead = [&](Block block) {
        world.set_block(ahead, block);
        other.set_block(ahead, block);
    };
    const std::array<std::function<void()>, 4> changes{
        [&] { set_ahead(blocks::stone); }, [&] { set_ahead(blocks::air); }, [&] { frame.moment.hours += 1; },
        [&] { frame.camera.eye.x += 5; }};

    const RendererOptions options{.quality = Quality::balanced, .culling = Culling::none};
    Renderer keeping(world, options);
    Renderer reference(other, options);
    draw(keeping);
    draw(reference);
    for (const auto& change : changes) {
        change();
        const Image kept = draw(keeping);
        frame.moment.hours += 2;  // all of the reference's maps are stale after this
        reference.draw(frame);
        frame.moment.hours -= 2;
        EXPECT_EQ(differing_pixels(kept, draw(reference)), 0) << "change " << &change - changes.data();
    }
}

}  // namespace
}  // namespace fieldstone
