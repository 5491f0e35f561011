// What is drawn while a view is still loading.

#include "fieldstone/scheduler.h"
#include "render/picture.h"
#include "render/world_renderer.h"

namespace fieldstone {
namespace {

/// Has no threads, so that the view loads only while the test waits for it.
class FirstPicture : public testing::PictureTest {
protected:
    FirstPicture() { use_no_threads(); }
    ~FirstPicture() override { set_scheduler(nullptr); }

    static Terrain coast() {
        return Terrain(Recipe::parse("version = 2\n[terrain]\nsolid = 'y < clamp(x / 4, -40, 40)'\nwater = 'y < 0'"));
    }

    const RendererOptions fast{.quality = Quality::fast};
};

TEST_F(FirstPicture, IsASketchWithLandAndWaterAndTheNextIsNot) {
    World world(coast(), {.view = 8192, .full_view = 32});
    Renderer renderer(world, fast);
    const Frame frame{{{0, 600, 0}, {0, -80}}, size};
    ASSERT_TRUE(renderer.world_renderer().load_horizon(frame));
    EXPECT_EQ(renderer.draw(frame).draw_calls, 2) << "the terrain and the sky";
    const Image sketch = read_pixels(size);
    const glm::ivec3 water = sketch.at(size.x / 8, size.y / 2);
    const glm::ivec3 land = sketch.at(size.x * 7 / 8, size.y / 2);
    EXPECT_GT(water.b - water.r, land.b - land.r + 30);
    EXPECT_GT(renderer.draw(frame).draw_calls, 2);
}

TEST_F(FirstPicture, RehearsingChangesNeitherItNorTheCompleteView) {
    const Frame frame{{{20, 25, 0}, {270, -20}}, size};
    const auto complete_view = [&](bool rehearses) {
        World world(coast(), {.view = 1024, .full_view = 32});
        Renderer renderer(world, fast);
        EXPECT_TRUE(renderer.world_renderer().load_horizon(frame));
        std::ignore = renderer.draw(frame);
        const Image first = read_pixels(size);
        rehearses ? renderer.world_renderer().load_rehearsing(frame) : renderer.load_all(frame);
        EXPECT_EQ(differing_pixels(read_pixels(size), first), 0);
        std::ignore = renderer.draw(frame);
        return read_pixels(size);
    };
    const Image plain = complete_view(false);
    EXPECT_EQ(differing_pixels(complete_view(true), plain), 0);
}

}  // namespace
}  // namespace fieldstone
