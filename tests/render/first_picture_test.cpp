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

    /// OpenGL has no list of its programs, but drivers give out small names.
    static int linked_programs() {
        int count = 0;
        for (GLuint name = 1; name < 4096; ++name) {
            count += glIsProgram(name) == GL_TRUE ? 1 : 0;
        }
        return count;
    }

    const RendererOptions fast{.quality = Quality::fast};
    const Frame from_above{{{0, 600, 0}, {0, -80}}, size};  ///< it shows no chunks
};

TEST_F(FirstPicture, IsASketchWithLandAndWaterAndTheNextIsNot) {
    World world(coast(), {.view = 8192, .full_view = 32});
    Renderer renderer(world, fast);
    renderer.world_renderer().allow_sketch();
    ASSERT_TRUE(renderer.world_renderer().load_horizon(from_above));
    EXPECT_EQ(renderer.draw(from_above).draw_calls, 2) << "the terrain and the sky";
    const Image sketch = read_pixels(size);
    const glm::ivec3 water = sketch.at(size.x / 8, size.y / 2);
    const glm::ivec3 land = sketch.at(size.x * 7 / 8, size.y / 2);
    EXPECT_GT(water.b - water.r, land.b - land.r + 30);
    EXPECT_GT(renderer.draw(from_above).draw_calls, 2);
}

TEST_F(FirstPicture, IsNoSketchUnlessThatIsAllowed) {
    World world(coast(), {.view = 8192, .full_view = 32});
    Renderer renderer(world, fast);
    ASSERT_TRUE(renderer.world_renderer().load_horizon(from_above));
    EXPECT_GT(renderer.draw(from_above).draw_calls, 2);
}

TEST_F(FirstPicture, IsNoSketchOnceTheViewHasBeenComplete) {
    for (const bool is_edited : {false, true}) {
        World world(coast(), {.view = 1024, .full_view = 32});
        Renderer renderer(world, fast);
        renderer.world_renderer().allow_sketch();
        renderer.load_all(from_above.camera.eye);  // for a height of 720
        if (is_edited) {
            world.set_block({0, 50, 0}, blocks::stone);
        }
        EXPECT_GT(renderer.draw(from_above).draw_calls, 2) << is_edited;
        EXPECT_FALSE(world.is_complete()) << is_edited;
    }
}

TEST_F(FirstPicture, RehearsingLeavesTheCompleteViewNoProgramToCompile) {
    const Frame frame{{{20, 25, 0}, {270, -20}}, size};
    World world(coast(), {.view = 1024, .full_view = 32});
    Renderer renderer(world, fast);
    renderer.world_renderer().allow_sketch();
    ASSERT_TRUE(renderer.world_renderer().load_horizon(frame));
    std::ignore = renderer.draw(frame);
    const int for_first_picture = linked_programs();
    renderer.load_all(frame);  // so that what is rehearsed does not depend on when it arrives
    renderer.world_renderer().load_rehearsing(frame);
    const int rehearsed = linked_programs();
    EXPECT_GT(rehearsed, for_first_picture);
    std::ignore = renderer.draw(frame);
    EXPECT_EQ(linked_programs(), rehearsed);
}

TEST_F(FirstPicture, RehearsingChangesNeitherItNorTheCompleteView) {
    const Frame frame{{{20, 25, 0}, {270, -20}}, size};
    const auto complete_view = [&](bool rehearses) {
        World world(coast(), {.view = 1024, .full_view = 32});
        Renderer renderer(world, fast);
        renderer.world_renderer().allow_sketch();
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
