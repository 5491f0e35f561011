#include <glm/ext/matrix_transform.hpp>
#include <gmock/gmock.h>

#include "base/coordinates.h"
#include "render/picture.h"
#include "view/ghost_models.h"

namespace fieldstone {
namespace {

struct GhostSetting {
    const char* name;
    RendererOptions options;

    friend std::ostream& operator<<(std::ostream& out, const GhostSetting& setting) { return out << setting.name; }
};

/// A square with a side of 2 around the origin, which faces +Z.
sandbox::GhostMesh ghost_square(std::uint32_t colour, const Image& texture = {}) {
    const MeshPart part{.texture = texture,
                        .vertices = {{{-1, -1, 0}, {}, {0, 1}, colour},
                                     {{1, -1, 0}, {}, {1, 1}, colour},
                                     {{1, 1, 0}, {}, {1, 0}, colour},
                                     {{-1, 1, 0}, {}, {0, 0}, colour}},
                        .indices = {0, 1, 2, 0, 2, 3}};
    return std::make_shared<const std::vector<MeshPart>>(1, part);
}

class GhostPicture : public testing::PictureTest, public ::testing::WithParamInterface<GhostSetting> {
protected:
    Image picture(const std::vector<sandbox::Ghost>& ghosts) {
        const std::vector<ModelInstance> instances = models.instances_of(ghosts);
        const Frame frame{.camera = camera, .size = size, .moment = {.hours = hours}, .ghost_models = instances};
        renderer.load_all(frame);
        renderer.draw(frame);
        return read_pixels(size);
    }

    /// How much of a pixel's green a ghost without any takes away.
    double cover_of(const sandbox::Ghost& ghost) {
        return 1 - centre_of(picture({ghost})).g / static_cast<double>(centre_of(picture({})).g);
    }

    void build_wall(int z) {
        for_each_position({{-2, 0, z}, {2, 4, z}},
                          [&](BlockPos at) { world.set_block(at, Block::coloured(0xffffff)); });
    }

    World world{Terrain(Recipe::parse("version = 1\nterrain.solid = 'y < 0'\npaint = [{ block = '#e0e0e0' }]")),
                {.view = 256, .full_view = 160}};
    Renderer renderer{world, GetParam().options};
    view::GhostModels models;
    Camera camera{{0.5, 2, 5}, {}, 50};
    double hours = 12;
    sandbox::Ghost red{.mesh = ghost_square(0xff0000), .position = {0.5, 2, 0}, .opacity = 0.75f};
};

TEST_P(GhostPicture, IsSeeThroughAndLeavesNothingBehind) {
    build_wall(-3);
    const Image empty = picture({});
    EXPECT_NEAR(cover_of(red), 0.75, 0.02);
    red.opacity = 0.4f;
    EXPECT_NEAR(cover_of(red), 0.4, 0.02);
    red.transform = glm::scale(glm::mat4(1), {-1, 1, 1});
    EXPECT_NEAR(cover_of(red), 0.4, 0.02) << "mirrored";
    EXPECT_EQ(differing_pixels(picture({}), empty), 0);
}

TEST_P(GhostPicture, HasItsTextureAndTintAlsoAtNight) {
    Image texture({1, 1});
    texture.pixels = {{255, 255, 0, 255}};
    const sandbox::Ghost green{ghost_square(0xffffff, texture), red.position, glm::mat4(1), 0x00ffff, 1};
    for (const double time : {12, 0}) {
        hours = time;
        const glm::ivec3 seen = centre_of(picture({green}));
        EXPECT_GT(seen.g, 200);
        EXPECT_EQ(seen.r + seen.b, 0);
    }
}

TEST_P(GhostPicture, ShowsOnlyItsNearestSurfaceInAnyOrder) {
    const sandbox::Ghost behind{ghost_square(0x0000ff), {0.5, 2, -1}};
    const Image alone = picture({red});
    EXPECT_EQ(differing_pixels(picture({red, behind}), alone), 0);
    EXPECT_EQ(differing_pixels(picture({behind, red}), alone), 0);
}

TEST_P(GhostPicture, IsFaintOnlyBehindBlocksInEachRangeOfDepth) {
    camera.field_of_view = 4;
    for (const int z : {-130, -65, -20}) {  // the inner range ends at z = -64
        picture({});
        build_wall(z);
        red.position.z = z + 1;
        EXPECT_NEAR(cover_of(red), 0.75, 0.03) << "on the wall's face at " << z;
        red.position.z = z - 1;
        EXPECT_NEAR(cover_of(red), 0.225, 0.03) << "behind the wall at " << z;
    }
}

TEST_P(GhostPicture, CoversAllOfTheGroundThatItLiesIn) {
    camera = {{0.5, 6, 5}, {0, -10}, 50};
    red.position = {0, 0, 0};
    red.opacity = 1;
    red.transform = glm::scale(glm::rotate(glm::mat4(1), glm::radians(-90.0f), {1, 0, 0}), glm::vec3(400));
    const Image shown = picture({red});
    const auto ground = std::span(shown.pixels).subspan(std::size_t{size.x} * 90);
    EXPECT_EQ(std::ranges::count_if(ground, [](glm::u8vec4 pixel) { return pixel.g > 0; }), 0);
}

TEST_P(GhostPicture, ShowsThousandsOfBlocksAwayAndFarFromTheOrigin) {
    camera = {{1e9, 300, 0}, {}, 50};
    red.position = camera.eye + glm::dvec3(0, 0, -9000);
    red.transform = glm::scale(glm::mat4(1), glm::vec3(100));
    EXPECT_NEAR(cover_of(red), 0.75, 0.03);
}

INSTANTIATE_TEST_SUITE_P(
    Settings, GhostPicture,
    ::testing::Values(GhostSetting{"fast", {.quality = Quality::fast}},
                      GhostSetting{"balanced_gl33", {.force_gl33 = true, .quality = Quality::balanced}},
                      GhostSetting{"high_compute", {.quality = Quality::high, .culling = Culling::compute}}),
    ::testing::PrintToStringParamName());

using GhostUploads = testing::PictureTest;

TEST_F(GhostUploads, AMeshIsUploadedOnceAndDroppedWhenNothingHoldsIt) {
    view::GhostModels models;
    std::vector<sandbox::Ghost> ghosts{{ghost_square(0xff0000)}, {}};
    const ModelMesh first = *models.instances_of(ghosts).at(0).model;
    EXPECT_TRUE(models.instances_of({}).empty());
    EXPECT_EQ(models.instances_of(ghosts).at(0).model->buffers(), first.buffers());
    ghosts.clear();
    EXPECT_TRUE(models.instances_of({}).empty());
    EXPECT_EQ(models.meshes_kept(), 0);
}

}  // namespace
}  // namespace fieldstone
