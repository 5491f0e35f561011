#include <glm/ext/matrix_transform.hpp>
#include <gmock/gmock.h>

#include "base/coordinates.h"
#include "fieldstone/mesh_stream.h"
#include "render/picture.h"
#include "support/errors.h"

namespace fieldstone {
namespace {

struct ModelSetting {
    const char* name;
    RendererOptions options;

    friend std::ostream& operator<<(std::ostream& out, const ModelSetting& setting) { return out << setting.name; }
};

constexpr std::array<std::uint32_t, 6> square_indices{0, 1, 2, 0, 2, 3};

/// A square with a side of 2 around the origin, which faces +Z.
std::vector<MeshVertex> square_vertices(std::uint32_t colour, glm::vec3 normal = {0, 0, 1}) {
    return {{{-1, -1, 0}, normal, {0, 1}, colour},
            {{1, -1, 0}, normal, {1, 1}, colour},
            {{1, 1, 0}, normal, {1, 0}, colour},
            {{-1, 1, 0}, normal, {0, 0}, colour}};
}

glm::mat4 scaled_by(float x, float y, float z = 1) {
    return glm::scale(glm::mat4(1), {x, y, z});
}

class ModelPicture : public testing::PictureTest, public ::testing::WithParamInterface<ModelSetting> {
protected:
    Image picture(const std::vector<ModelInstance>& models) {
        const Frame frame{.camera = camera, .size = size, .moment = {.hours = 12}, .models = models};
        renderer.load_all(frame);
        stats = renderer.draw(frame);
        return read_pixels(size);
    }

    glm::ivec3 centre_with(const ModelInstance& model) { return centre_of(picture({model})); }

    void fill(const Box& box, Block block) {
        for_each_position(box, [&](BlockPos at) { world.set_block(at, block); });
    }

    static bool is_red(glm::ivec3 pixel) { return pixel.r > pixel.g + 30 && pixel.r > pixel.b + 30; }
    static bool has_shadows() { return GetParam().options.quality != Quality::fast; }

    World world{Terrain(Recipe::parse("version = 1\nterrain.solid = 'y < 0'\npaint = [{ block = '#e0e0e0' }]")),
                {.view = 256, .full_view = 160}};
    Renderer renderer{world, GetParam().options};
    Camera camera{{0.5, 2, 5}, {}, 50};
    const ModelMesh red{square_vertices(0xe02020), square_indices};
    const ModelInstance upright{.model = &red, .position = {0.5, 2, 0.5}};
    const glm::mat4 lying = glm::rotate(glm::mat4(1), glm::radians(-90.0f), {1, 0, 0});  // it faces up
};

TEST_P(ModelPicture, IsLitAsABlockOfItsColourAndByItsOwnLight) {
    const Image empty = picture({});
    const std::size_t calls_without = stats.draw_calls;
    const glm::ivec3 by_day = centre_with(upright);
    EXPECT_EQ(stats.models_drawn, 1);
    EXPECT_EQ(differing_pixels(picture({}), empty), 0) << "a model leaves nothing behind";
    EXPECT_LE(stats.draw_calls, calls_without);

    ModelInstance changed = upright;
    changed.light = {.sky = 0};
    EXPECT_LT(centre_with(changed).r, by_day.r / 3);
    changed.light = {.sky = 0, .lamps = {15, 0, 0}};
    EXPECT_GT(centre_with(changed).r, by_day.r / 2);
    changed = upright;
    changed.tint = 0x00ffff;
    EXPECT_LT(centre_with(changed).r, by_day.r / 3);

    fill({{-1, 0, 0}, {1, 3, 0}}, Block::coloured(0xe02020));
    EXPECT_NEAR(centre_of(picture({})).r, by_day.r, 14);
}

TEST_P(ModelPicture, IsLitAlikeWhenMirroredSeenFromBehindOrWithoutNormals) {
    const glm::ivec3 plain = centre_with(upright);
    const ModelMesh flat(square_vertices(0xe02020, {}), square_indices);
    for (const ModelInstance& same :
         {ModelInstance{&red, upright.position, scaled_by(-1, 3)},
          ModelInstance{&red, upright.position, scaled_by(-1, 1, -1)}, ModelInstance{&flat, upright.position}}) {
        EXPECT_NEAR(centre_with(same).r, plain.r, 1);
    }
}

TEST_P(ModelPicture, WearsItsTextureUprightWithHoles) {
    Image texture({2, 2});
    texture.pixels = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 0, 0, 0}};
    const ModelMesh textured(square_vertices(0xffffff), square_indices, texture);
    const Image shown = picture({{.model = &textured, .position = upright.position, .casts_shadow = false}});
    const auto at = [&](const Image& image, int x, int y) {
        return glm::ivec3(image.at(size.x / 2 + x, size.y / 2 + y));
    };
    EXPECT_TRUE(is_red(at(shown, -25, -25)));
    EXPECT_GT(at(shown, 25, -25).g, at(shown, 25, -25).r + 80);
    EXPECT_GT(at(shown, -25, 25).b, at(shown, -25, 25).r + 80);
    EXPECT_EQ(at(shown, 25, 25), at(picture({}), 25, 25));
}

TEST_P(ModelPicture, SortsWithBlocksInEachRangeOfDepthAndAcrossTheirBorder) {
    camera.field_of_view = 4;
    // The inner range ends at z = -64. The last two squares lie at a slant, with an end in each range.
    const glm::mat4 slanted = glm::rotate(glm::mat4(1), glm::radians(80.0f), {0, 1, 0}) * scaled_by(30, 1);
    for (const auto& [z, transform] :
         {std::pair(-130, glm::mat4(1)), {-20, glm::mat4(1)}, {-75, slanted}, {-55, slanted}}) {
        const ModelInstance model{&red, {0.5, 2, z}, transform};
        for (const int wall : {z - 4, z + 3}) {
            fill({{0, 1, wall}, {0, 2, wall}}, Block::coloured(0x2020e0));
            EXPECT_EQ(is_red(centre_with(model)), wall < z) << "a model at " << z << " and a wall at " << wall;
            fill({{0, 1, wall}, {0, 2, wall}}, blocks::air);
        }
    }
}

TEST_P(ModelPicture, FadesIntoTheHazeAndIsLeftOutBeyondTheViewOrTheFrustum) {
    const glm::ivec3 near = centre_with(upright);
    const glm::ivec3 far = centre_with({&red, {0.5, 2, -235}, scaled_by(20, 20)});
    EXPECT_GT(far.b, near.b + 80);
    picture({{&red, {0.5, 2, -300}}, {&red, {0.5, 2, 30}}, {&red, {1e300, 2, 0}}});
    EXPECT_EQ(stats.models_drawn, 0);
}

TEST_P(ModelPicture, ShowsThroughWaterAndGlassWhichTintIt) {
    camera = {{0.5, 6, 0.5}, {0, -90}, 50};
    const ModelInstance model{&red, {0.5, 0.5, 0.5}, lying};
    const glm::ivec3 in_air = centre_with(model);
    for (const Block cover : {blocks::water, Block::named("glass")}) {
        fill({{-2, 1, -2}, {2, 1, 2}}, cover);
        const glm::ivec3 covered = centre_with(model);
        EXPECT_TRUE(is_red(covered)) << cover.name();
        EXPECT_NE(covered, in_air) << cover.name();
        EXPECT_NEAR(centre_with({&red, {0.5, 3, 0.5}, lying}).r, in_air.r, 3) << "above " << cover.name();
    }
}

TEST_P(ModelPicture, ItsShadowFollowsItWhileTheTerrainsShadowMapIsKept) {
    // At noon a shadow falls 3 blocks towards -Z for 4 of height. The camera sees only the ground.
    camera = {{0.5, 3, 0.5}, {0, -90}, 30};
    const int sunlit = centre_of(picture({})).g;
    ModelInstance overhead{&red, {0.5, 8, 6.5}, lying};
    const auto is_shaded = [&] { return centre_with(overhead).g < sunlit - 25; };
    EXPECT_EQ(is_shaded(), has_shadows());
    EXPECT_EQ(stats.shadow_quads, 0);
    overhead.position.x += 3;
    EXPECT_FALSE(is_shaded());
    EXPECT_EQ(stats.shadow_quads, 0);
    overhead.position.x -= 3;
    overhead.casts_shadow = false;
    EXPECT_FALSE(is_shaded());

    const ModelMesh all_holes(square_vertices(0xffffff), square_indices, Image({2, 2}));
    overhead = {&all_holes, overhead.position, lying};
    EXPECT_FALSE(is_shaded());
}

TEST_P(ModelPicture, ReceivesTheShadowsOfModelsAndBlocks) {
    camera = {{0.5, 3, 0.5}, {0, -90}, 30};
    const ModelInstance below{&red, {0.5, 1, 0.5}, lying};
    const int sunlit = centre_with(below).r;
    EXPECT_EQ(centre_of(picture({below, {&red, {0.5, 9, 6.5}, lying}})).r < sunlit - 25, has_shadows());
    fill({{-1, 9, 5}, {1, 9, 8}}, blocks::stone);
    EXPECT_LT(centre_with(below).r, sunlit - 25) << "blocks cast shadows at every quality";
}

TEST_P(ModelPicture, ACrowdOfTwoModelsTakesAFewDrawsAndEachInstanceKeepsItsPlace) {
    const ModelMesh blue(square_vertices(0x2020e0), square_indices);
    picture({});
    picture({});
    const std::size_t calls_without = stats.draw_calls;
    std::vector<ModelInstance> crowd;
    crowd.reserve(1001);
    for (int i = 0; i < 1000; ++i) {
        crowd.push_back({i % 2 == 0 ? &blue : &red, {i % 2 == 0 ? 0.5 : 4, 2, -3 - 0.01 * i}, scaled_by(0.2f, 0.2f)});
    }
    EXPECT_GT(centre_of(picture(crowd)).b, 150);
    EXPECT_EQ(stats.models_drawn, 1000);
    EXPECT_LE(stats.draw_calls, calls_without + 10);
    crowd.push_back(upright);
    EXPECT_TRUE(is_red(centre_of(picture(crowd))));
}

TEST_P(ModelPicture, KeepsItsOutlineFarFromTheOrigin) {
    const auto red_pixels = [&](double shift) {
        camera.eye.x = 0.5 + shift;
        const Image shown = picture({{&red, {0.87 + shift, 2, 0.5}}});
        std::vector<bool> mask(shown.pixels.size());
        std::transform(shown.pixels.begin(), shown.pixels.end(), mask.begin(), is_red);
        return mask;
    };
    const std::vector<bool> at_the_origin = red_pixels(0);
    EXPECT_GT(std::count(at_the_origin.begin(), at_the_origin.end(), true), 5000);
    EXPECT_TRUE(red_pixels(1 << 29) == at_the_origin);
}

INSTANTIATE_TEST_SUITE_P(
    Settings, ModelPicture,
    ::testing::Values(ModelSetting{"fast", {.quality = Quality::fast}},
                      ModelSetting{"balanced_gl33", {.force_gl33 = true, .quality = Quality::balanced}},
                      ModelSetting{"high_compute", {.quality = Quality::high, .culling = Culling::compute}}),
    ::testing::PrintToStringParamName());

using ModelErrors = testing::PictureTest;

TEST_F(ModelErrors, BadModelsAndInstancesAreNamed) {
    using ::testing::HasSubstr;
    std::vector<MeshVertex> vertices = square_vertices(0);
    const auto error_for = [&](const std::vector<std::uint32_t>& indices, const Image& texture = {}) {
        return testing::error_of([&] { ModelMesh model(vertices, indices, texture); });
    };
    EXPECT_THAT(error_for({}), HasSubstr("three indices"));
    EXPECT_THAT(error_for({0, 1, 2, 3}), HasSubstr("not 4"));
    EXPECT_THAT(error_for({0, 1, 4}), HasSubstr("the index 4, but only 4 vertices"));
    EXPECT_THAT(error_for({0, 1, 2}, Image({1 << 20, 1})), HasSubstr("1048576x1"));
    Image short_of_pixels({2, 2});
    short_of_pixels.pixels.pop_back();
    EXPECT_THAT(error_for({0, 1, 2}, short_of_pixels), HasSubstr("has 3 pixels"));
    const ModelMesh model(vertices, square_indices);
    vertices[2].position.y = std::nanf("");
    EXPECT_THAT(error_for({0, 1, 2}), HasSubstr("vertex 2"));

    World world(Terrain(Recipe::from_formula("y < 0")), {.view = 16});
    Renderer renderer(world);
    const auto error_drawing = [&](const std::vector<ModelInstance>& models) {
        return testing::error_of([&] { renderer.draw({.size = size, .models = models}); });
    };
    EXPECT_THAT(error_drawing({{&model}, {}}), HasSubstr("instance 1 of the frame's models has no model"));
    EXPECT_THAT(error_drawing({{&model, {0, std::nan(""), 0}}}), HasSubstr("not finite"));
    EXPECT_THAT(testing::error_of([&] { MeshStream stream(world); }), HasSubstr("already has a Renderer"));
}

}  // namespace
}  // namespace fieldstone
