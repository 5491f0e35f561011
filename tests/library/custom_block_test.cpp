#include "library/library.h"

namespace fieldstone::testing {
namespace {

TEST_F(Library, ACustomBlockWorksWhereverABlockDoes) {
    const Block lamp = register_block({.name = "test.lamp",
                                       .kind = Block::Kind::lamp,
                                       .side = plain_texture({0, 0, 200, 0}),
                                       .top = plain_texture({200, 0, 0, 255}),
                                       .glow = {9, 0, 4}});
    EXPECT_EQ(Block::named("Test.Lamp"), lamp);
    const Recipe painted = Recipe::parse("version = 1\nterrain.solid = 'y < 0'\npaint = [{ block = 'test.lamp' }]");
    EXPECT_EQ(name_at({Terrain(painted), cell({0, -1, 0})}), "test.lamp");

    create().run("set 0,5,0 test.lamp");
    const Site site = Site::open(folder / "a.fsw");
    World world(site, {.view = 96});
    EXPECT_TRUE(eventually([&] {
        world.update({});
        return world.light_at({1, 5, 0}).value_or(Light()).lamps == glm::ivec3(8, 0, 3);
    }));

    const Region region = site.region(cell({0, 5, 0}));
    const std::vector<MeshPart> parts = mesh_of(region);
    ASSERT_EQ(parts.size(), 2);
    EXPECT_EQ(parts[0].texture.at(0, 0), glm::u8vec4(0, 0, 200, 255));
    EXPECT_EQ(parts[1].name, "test.lamp.top");
    EXPECT_THAT(export_region(region, folder / "a.schem").notes, ::testing::Contains(HasSubstr("test.lamp")));
}

TEST_F(Library, ABlockThatIsRegisteredLateCannotEnterAnOpenSave) {
    Site site = create();
    const Block late = register_block({.name = "test.late", .side = plain_texture({})});
    EXPECT_THAT(error_of([&] { site.fill({}, late); }), HasSubstr("register it before"));
}

TEST(CustomBlocks, FaultsAreNamed) {
    const auto fault = [](const CustomBlock& custom) { return error_of([&] { return register_block(custom); }); };
    const Image good = plain_texture({});
    for (const char* const name : {"ruby", "My.ruby", "a.b.c", ".ruby", "my.", "my.red ruby", ""}) {
        EXPECT_THAT(fault({.name = name, .side = good}), HasSubstr("its name must be")) << name;
    }
    EXPECT_THAT(fault({.name = "a." + repeated("b", 47), .side = good}), HasSubstr("its name must be"));
    EXPECT_THAT(fault({.name = "a.b"}), HasSubstr("16 x 16 pixels, not 0 x 0"));
    EXPECT_THAT(fault({.name = "a.b", .side = good, .bottom = Image({32, 16})}), HasSubstr("not 32 x 16"));
    EXPECT_THAT(fault({.name = "a.b", .kind = Block::Kind::liquid, .side = good}), HasSubstr("its kind"));
    EXPECT_THAT(fault({.name = "a.b", .side = good, .glow = {0, 16, 0}}), HasSubstr("its glow"));
    EXPECT_EQ(fault({.name = "a.b", .side = good}), "no error");
    EXPECT_THAT(fault({.name = "a.b", .side = good}), HasSubstr("registered already"));
}

}  // namespace
}  // namespace fieldstone::testing
