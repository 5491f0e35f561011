#include "fieldstone/renderer.h"
#include "library/library.h"

namespace fieldstone::testing {
namespace {

TEST_F(Library, CustomTexturesShowAlsoIfManyAreRegisteredWhileDrawing) {
    const Frame frame{.camera = {.eye = {0.5, 3, 0.5}, .look = {0, -89}}, .size = {64, 64}};
    const Offscreen offscreen(frame.size);
    World world(Terrain(ground), nearby);
    Renderer renderer(world);
    renderer.load_all(frame);
    renderer.draw(frame);

    // More than a byte can number.
    for (int i = 0; i < 260; ++i) {
        register_block({.name = "filler.n" + std::to_string(i), .side = plain_texture({0, 0, 255, 255})});
    }
    world.set_block({}, register_block({.name = "test.shown",
                                        .side = plain_texture({0, 255, 0, 255}),
                                        .top = plain_texture({255, 0, 0, 255})}));
    renderer.load_all(frame);
    renderer.draw(frame);
    const glm::ivec3 centre = read_pixels(frame.size).at(32, 32);
    EXPECT_GT(centre.r, centre.g + centre.b + 80);
}

}  // namespace
}  // namespace fieldstone::testing
