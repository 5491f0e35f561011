#include "fieldstone/net.h"
#include "library/generators.h"
#include "library/library.h"
#include "support/process.h"

namespace fieldstone::testing {
namespace {

class OtherProgram : public Library {
protected:
    OtherProgram() {
        static const Block rare = register_block({.name = "test.rare", .side = plain_texture({0, 0, 250, 255})});
        Site site = create();
        site.set_recipe(Recipe::parse("version = 1\nterrain.solid = 'y < 0'\npaint = [{ block = 'test.rare' }]"));
        site.fill(cell({}), rare);
    }

    [[nodiscard]] std::string listed(const std::string& world) const {
        const Outcome probe = run_fieldstone({"probe", world, "--list", "--box", "0,0,0:2,0,0"}, environment);
        return probe.output + probe.errors;
    }

    [[nodiscard]] glm::u8vec4 exported_texel(const std::string& world) const {
        EXPECT_EQ(run_fieldstone({"export", world, "--box", "0,0,0:0,0,0", "-o", folder / "m.obj"}, environment).status,
                  0);
        return Image::load_png(folder / "m_test.rare.png").at(4, 0);
    }

    std::string save = folder / "a.fsw";
    std::vector<std::string> environment{"XDG_DATA_HOME=" + folder / "data", "FIELDSTONE_PASSWORD="};
};

TEST_F(OtherProgram, GetsACustomBlockFromTheSaveAndBuildsWithIt) {
    EXPECT_EQ(run_fieldstone({"edit", save, "set 1,0,0 stone", "set 2,0,0 test.rare"}).errors, "");
    EXPECT_EQ(listed(save), "0 0 0 test.rare\n1 0 0 stone\n2 0 0 test.rare\n");
    EXPECT_EQ(exported_texel(save), glm::u8vec4(0, 0, 250, 255));
    EXPECT_EQ(name_at(Site::read(save).region(cell({2, 0, 0}))), "test.rare");
}

TEST_F(OtherProgram, GetsACustomBlockFromAServer) {
    const Site site = Site::open(save);
    const Host host(site, {.listen = "127.0.0.1:0", .keys_folder = folder / "keys"});
    EXPECT_EQ(run_fieldstone({"edit", host.url(), "set 2,0,0 test.rare"}, environment).output, "ok set: 1 block\n");
    EXPECT_EQ(listed(host.url()), "0 0 0 test.rare\n2 0 0 test.rare\n");
    EXPECT_EQ(exported_texel(host.url()), glm::u8vec4(0, 0, 250, 255));
}

TEST_F(OtherProgram, GetsACustomShapeFromASaveAndFromAServer) {
    register_shape("test.ledge", "facing = north east south west\nbox 0 7 8 16 9 16 if facing=north");
    const Block ledge = Block::named("test.rare_test.ledge[facing=east]");
    const PlayerRecord player{.hotbar = std::vector(64, ledge.with("waterlogged", "true"))};
    {
        Site site = Site::open(save);
        site.fill(cell({}), ledge);
        site.remember_player(player);
        site.flush();
    }
    EXPECT_EQ(run_fieldstone({"edit", save, "copy 0,0,0:0,0,0", "paste 1,0,0 rotate 90"}).errors, "");
    const Site site = Site::open(save);
    EXPECT_EQ(site.remembered_player(), player);
    const Host host(site, {.listen = "127.0.0.1:0", .keys_folder = folder / "keys"});
    EXPECT_EQ(run_fieldstone(
                  {"edit", host.url(), "--name", "ada",
                   "replace 0,0,0:2,0,0 test.rare_test.ledge[facing=east] log[axis=x]", "set 2,0,0 #102030_test.ledge"},
                  environment)
                  .output,
              "ok replace: 1 block\nok set: 1 block\n");
    EXPECT_EQ(listed(host.url()),
              "0 0 0 log[axis=x]\n1 0 0 test.rare_test.ledge[facing=south]\n2 0 0 #102030_test.ledge[facing=north]\n");
}

TEST_F(OtherProgram, NamesTheGeneratorThatItLacksAndLeavesTheSaveWhole) {
    const std::string custom = folder / "b.fsw";
    const auto names_it = HasSubstr("this program has no terrain generator 'test.terraces'");
    Site::create(custom, terraces(true)).fill(cell({}), bricks);
    EXPECT_THAT(listed(custom), names_it);
    EXPECT_THAT(run_fieldstone({"edit", custom, "replace 0,0,0:1,1,1 bricks sand"}, environment).errors, names_it);

    const Site site = Site::open(custom);
    EXPECT_EQ(name_at(site.region(cell({}))), "bricks");
    const Host host(site, {.listen = "127.0.0.1:0", .keys_folder = folder / "keys"});
    EXPECT_THAT(listed(host.url()), names_it);
}

TEST_F(OtherProgram, RefusesAGuestsOwnBlockAndKeepsTheConnection) {
    Process server({program_path(), "serve", save, "--listen", "127.0.0.1:0"}, environment);
    ASSERT_TRUE(eventually([&] { return server.output().ends_with('\n'); }));
    const std::string line = server.output();
    const Block own = register_block({.name = "test.own", .side = plain_texture({})});
    Connection guest(line.substr(line.find("fieldstone:"), line.size() - line.find("fieldstone:") - 1),
                     {.name = "ada", .keys_folder = folder / "keys"});
    EXPECT_THAT(error_of([&] { guest.fill(cell({}), own); }), HasSubstr("this world has no block 'test.own'"));
    EXPECT_EQ(guest.run("set 1,0,0 test.rare"), "set: 1 block");
}

}  // namespace
}  // namespace fieldstone::testing
