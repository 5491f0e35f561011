#include "exchange/scene_files.h"

namespace fieldstone::exchange {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using testing::error_of;
using testing::Glb;
using ::testing::HasSubstr;
using testing::triangles_of_obj;
using testing::volume_within;

constexpr std::array mesh_files{"mesh.glb", "mesh.obj", "mesh.stl", "mesh.3mf"};

using Meshes = testing::MeshExport;

TEST_F(Meshes, FacesMergeNearTheOriginAndTheirTexturesRepeatUpright) {
    const Glb glb(write(region_of("true", {{1 << 29, 0, 0}, {(1 << 29) + 4, 2, 4}}), "mesh.glb"));
    EXPECT_EQ(glb.triangles().size(), 12);
    EXPECT_DOUBLE_EQ(volume_within(glb.triangles()), 75);
    const auto positions = glb.attribute<glm::vec3>("stone", "POSITION");
    const auto normals = glb.attribute<glm::vec3>("stone", "NORMAL");
    const auto uvs = glb.attribute<glm::vec2>("stone", "TEXCOORD_0");
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const glm::vec3 outwards = positions[i] - glm::vec3(2.5, 1.5, 2.5);
        EXPECT_EQ(glm::abs(outwards), glm::vec3(2.5, 1.5, 2.5));
        EXPECT_GT(glm::dot(outwards, normals[i]), 0);
        if (normals[i].z == 1) {
            EXPECT_EQ(uvs[i], glm::vec2(positions[i].x, 3 - positions[i].y));
        }
    }
}

TEST_F(Meshes, BlocksAreClosedAcrossChunksAndAtTheBox) {
    const Region region = region_of("perlin3(x / 9, y / 9, z / 9) < 0.1", {{-5, -3, -4}, {270, 6, 5}});
    const auto blocks = static_cast<double>(region.terrain.census(region.box).solid);
    EXPECT_NEAR(volume_within(Glb(write(region, "mesh.glb")).triangles()), blocks, 1e-6);
    EXPECT_NEAR(volume_within(triangles_of_obj(write(region, "mesh.obj"))), blocks, 1e-6);
}

TEST_F(Meshes, EachKindOfBlockHasItsKindOfMaterial) {
    const Glb glb(write(built("void",
                              {"set 0,0,0 leaves", "set 1,0,0 glass", "set 2,0,0 water", "set 3,0,0 lamp",
                               "set 4,0,0 poppy", "set 5,0,0 #ff8000", "set 6,0,0 grass"},
                              {{}, {6, 0, 0}}),
                        "mesh.glb"));
    EXPECT_EQ(glb.material("leaves")["alphaMode"], "MASK");
    EXPECT_EQ(glb.material("poppy")["alphaMode"], "MASK");
    EXPECT_EQ(glb.material("glass")["alphaMode"], "BLEND");
    EXPECT_EQ(glb.material("water")["alphaMode"], "BLEND");
    EXPECT_TRUE(glb.material("lamp").contains("emissiveTexture"));
    EXPECT_FALSE(glb.material("grass_side").contains("alphaMode"));
    EXPECT_EQ(glb.attribute<glm::vec3>("poppy", "POSITION").size(), 2 * 4);
    EXPECT_EQ(glb.attribute<glm::vec3>("water", "POSITION").size(), 4 * 4);
    EXPECT_THAT((glb.attribute<std::array<std::uint16_t, 4>>("colours", "COLOR_0")[0]),
                ElementsAre(65535, 14146, 0, 65535));
}

TEST_F(Meshes, ASmoothSurfaceHasTheRecipesColoursAndTheFormulasNormals) {
    const Recipe recipe = Recipe::parse(R"(version = 1
        terrain = { solid = "hypot(x, y, z) < 20", water = "y < 0" }
        paint = [{ block = "#ff0000", where = "y > 0" }, { block = "#0000ff" }])");
    const Glb glb(write({Terrain(recipe), grown({}, 24)}, "mesh.glb", {.is_smooth = true}));
    const auto positions = glb.attribute<glm::vec3>("colours", "POSITION");
    const auto normals = glb.attribute<glm::vec3>("colours", "NORMAL");
    const auto colours = glb.attribute<std::array<std::uint16_t, 4>>("colours", "COLOR_0");
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const glm::vec3 position = positions[i] - 24.0f;
        ASSERT_NEAR(glm::length(position), 20, 0.03);
        ASSERT_LT(glm::distance(normals[i], position / 20.0f), 0.05);
        ASSERT_TRUE(std::abs(position.y) < 1 || colours[i][position.y > 0 ? 0 : 2] == 65535);
    }
}

TEST_F(Meshes, AnObjComesWithItsMaterialsAndTextures) {
    const std::string text =
        write(built("void", {"set 0,0,0 bricks", "set 2,0,0 #ff0033"}, {{}, {2, 0, 0}}), "my house.obj");
    EXPECT_THAT(text, HasSubstr("\nmtllib my_house.mtl\n"));
    EXPECT_THAT(text, HasSubstr("\nusemtl colour_ff0033\n"));
    EXPECT_THAT(read("my_house.mtl"), HasSubstr("newmtl colour_ff0033\nillum 1\nKd 1 0 0.2\n"));
    EXPECT_THAT(read("my_house.mtl"), HasSubstr("map_Kd my_house_bricks.png\n"));
    EXPECT_EQ(read("my_house_bricks.png").substr(1, 3), "PNG");
}

TEST_F(Meshes, AnObjRoundsColoursWhenTheyAreTooMany) {
    const Recipe recipe = Recipe::parse(R"toml(version = 1
        terrain = { solid = "true" }
        paint = [{ colour = "rgb(x / 100, z / 100, 0)" }])toml");
    write({Terrain(recipe), {{}, {99, 0, 99}}}, "mesh.obj");
    EXPECT_THAT(notes, Contains(HasSubstr("4,096 colours")));
    EXPECT_LE(std::ranges::count(read("mesh.mtl"), 'K'), 2 * (4096 + 256));
}

TEST_F(Meshes, TheBytesDoNotDependOnTheThreads) {
    const Region region{Terrain(Recipe::built_in("island")), {{-20, 0, -3}, {50, 110, 3}}};
    for (const char* const file : mesh_files) {
        for (const bool is_smooth : {false, true}) {
            EXPECT_TRUE(write(region, file, {.is_smooth = is_smooth, .threads = 1}) ==
                        write(region, file, {.is_smooth = is_smooth, .threads = 5}))
                << file << is_smooth;
        }
    }
}

TEST_F(Meshes, NothingIsWrittenForABoxThatIsEmptyOrTooLargeOrWhenCancelled) {
    for (const char* const file : mesh_files) {
        for (const bool is_smooth : {false, true}) {
            const auto fault = [&](std::string_view formula, const Box& box) {
                return error_of([&] { return write(region_of(formula, box), file, {.is_smooth = is_smooth}); });
            };
            EXPECT_THAT(fault("y < -50", grown({}, 40)), HasSubstr("the box is empty"));
            EXPECT_THAT(fault("true", {{}, {70'000, 0, 0}}), HasSubstr("blocks a side"));
            progress.cancel();
            EXPECT_THAT(fault("true", grown({}, 4)), HasSubstr("cancelled"));
            progress.reset();
        }
        EXPECT_THAT(
            error_of([&] { return write(region_of("sin(x / 3) + sin(y / 3) < sin(z / 3)", grown({}, 2400)), file); }),
            HasSubstr("too large"));
        EXPECT_LT(progress.fraction(), 0.001);
    }
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace fieldstone::exchange
