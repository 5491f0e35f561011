#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include "library/library.h"

namespace fieldstone::testing {
namespace {

double volume_of(const std::vector<MeshPart>& parts) {
    double volume = 0;
    for (const MeshPart& part : parts) {
        const auto corner = [&](std::size_t i) { return glm::dvec3(part.vertices.at(part.indices.at(i)).position); };
        for (std::size_t i = 0; i < part.indices.size(); i += 3) {
            volume += glm::dot(corner(i), glm::cross(corner(i + 1), corner(i + 2))) / 6;
        }
    }
    return volume;
}

TEST_F(Library, AMeshEnclosesItsBlocksOrItsTrueSurface) {
    const Region ball{Terrain(Recipe::from_formula("hypot(hypot(x, y), z) < 25")), {{-40, -40, -40}, {39, 39, 39}}};
    EXPECT_NEAR(volume_of(mesh_of(ball)), static_cast<double>(census_of(ball).solid), 1e-3);
    EXPECT_NEAR(volume_of(mesh_of(ball, {.is_smooth = true})) / (4 * std::numbers::pi / 3 * 25 * 25 * 25), 1, 0.01);
    EXPECT_TRUE(mesh_of({ball.terrain, cell({30, 30, 30})}).empty());
    EXPECT_THAT(error_of([&] { return mesh_of({ball.terrain, {{}, {70'000, 0, 0}}}); }), HasSubstr("for a mesh"));
}

TEST_F(Library, AWorldsRegionHasTheEditsMadeBeforeIt) {
    World world(Terrain(ground), nearby);
    world.set_block({500, 1, 0}, bricks);
    world.set_block({502, 1, 0}, Block::coloured(0x123456));
    const Region region = world.region({{499, 0, -1}, {503, 3, 1}});
    world.set_block({500, 2, 0}, bricks);

    const std::vector<MeshPart> parts = mesh_of(region);
    ASSERT_EQ(parts.size(), 2);
    EXPECT_EQ(parts[0].vertices[0].colour, 0x123456);
    EXPECT_EQ(parts[1].name, "bricks");
    EXPECT_EQ(parts[1].texture.size, glm::ivec2(16));
    EXPECT_NEAR(volume_of(parts), 2, 1e-6);

    export_map(region, folder / "map.png");
    const Image map = Image::load_png(folder / "map.png");
    EXPECT_EQ(map.size, glm::ivec2(5, 3));
    EXPECT_GT(map.at(3, 1).b, map.at(3, 1).r);
    EXPECT_GT(map.at(1, 1).r, map.at(1, 1).b);
}

TEST_F(Library, ACancelledOrFaultyExportWritesNothing) {
    const Region region{Terrain(ground), {{-9, -9, -9}, {9, 9, 9}}};
    Progress progress;
    progress.cancel();
    EXPECT_THAT(error_of([&] { return export_region(region, folder / "a.glb", {}, &progress); }), HasSubstr("cancel"));
    EXPECT_THAT(error_of([&] { return export_region(region, folder / "a.stl", {.millimetres = std::nan("")}); }),
                HasSubstr("millimetres"));
    EXPECT_THAT(error_of([&] { return export_map(region, folder / "a.png", {.stride = -1}); }), HasSubstr("0.001"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Library, AnImageComesBackFromItsFile) {
    Image image = plain_texture({10, 200, 30, 255});
    image.at(3, 1) = {1, 2, 3, 0};
    image.save_png(folder / "a.png");
    EXPECT_EQ(Image::load_png(folder / "a.png").pixels, image.pixels);

    std::filesystem::resize_file(folder / "a.png", 50);
    EXPECT_THAT(error_of([&] { return Image::load_png(folder / "a.png"); }), HasSubstr("a.png': it is damaged"));
}

TEST_F(Library, TicksComeSixtyTimesASecondWhateverTheFrames) {
    World world(Terrain(ground), nearby);
    int ticks = 0;
    world.on_tick([&] { ++ticks; });
    for (int frame = 0; frame < 144; ++frame) {
        world.advance(1.0 / 144);
    }
    EXPECT_EQ(ticks, 60);
    EXPECT_NEAR(world.advance(1.0 / 120), 0.5, 1e-6);
    world.advance(3600);
    world.advance(std::nan(""));
    EXPECT_EQ(ticks, 75);

    world.on_tick([&] {
        world.on_tick({});
        ++ticks;
    });
    world.advance(0.1);
    EXPECT_EQ(ticks, 76);
}

TEST_F(Library, AListenerHearsOfItsOwnEditsInALaterUpdate) {
    World world(Terrain(ground), nearby);
    std::vector<int> heights;
    world.on_edit([&](const Edit& edit) {
        heights.push_back(edit.box.min.y);
        world.set_block(edit.box.min + glm::ivec3(0, 1, 0), edit.block.value());
    });
    world.set_block({0, 5, 0}, bricks);
    EXPECT_TRUE(heights.empty());
    world.update({});
    world.update({});
    EXPECT_EQ(heights, (std::vector{5, 6}));
    EXPECT_THAT(error_of([&] { world.set_block({}, Block(Block::Kind::lamp, 9999)); }), HasSubstr("no block"));
}

TEST_F(Library, AListenerThatThrowsMissesNoEdit) {
    World world(Terrain(ground), nearby);
    int heard = 0;
    world.on_edit([&](const Edit&) { ++heard == 1 ? throw Error("mine") : void(); });
    for (int y = 0; y < 5; ++y) {
        world.set_block({0, y, 0}, bricks);
    }
    EXPECT_EQ(error_of([&] { world.update({}); }), "mine");
    world.update({});
    EXPECT_EQ(heard, 5);
}

}  // namespace
}  // namespace fieldstone::testing
