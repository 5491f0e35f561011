#include "fieldstone/net.h"

#include "library/library.h"

namespace fieldstone::testing {
namespace {

class Hosted : public Library {
protected:
    [[nodiscard]] Connection join(const std::string& name, const std::string& password = "sesame") const {
        return Connection(host.url(), {name, password, folder / name});
    }

    Block ruby = register_block(
        {.name = std::string("net.") + std::to_string(++registered), .side = plain_texture({200, 0, 0, 255})});
    Site site = create();
    Host host{site,
              {.listen = "127.0.0.1:0", .password = "sesame", .admits_visitors = true, .keys_folder = folder / "keys"}};

private:
    static inline int registered = 0;
};

TEST_F(Hosted, EverybodyIsToldOfEachEditOnce) {
    Connection ada = join("ada");
    Connection bob = join("bob");
    ada.move({});
    bob.move({});
    ASSERT_TRUE(eventually([&] { return std::ranges::any_of(ada.peers(), [](const Peer& it) { return !!it.feet; }); }));
    World world(bob, nearby);
    std::array<std::vector<BlockPos>, 3> heard;
    site.on_edit([&](const Edit& edit) { heard[0].push_back(edit.box.min); });
    ada.on_edit([&](const Edit& edit) { heard[1].push_back(edit.box.min); });
    world.on_edit([&](const Edit& edit) { heard[2].push_back(edit.box.min); });

    ada.set_block({1, 0, 0}, ruby);
    ada.flush();
    world.set_block({2, 0, 0}, bricks);
    bob.flush();
    site.set_block({3, 0, 0}, bricks);
    EXPECT_TRUE(eventually([&] {
        site.update();
        ada.update();
        world.update({});
        return std::ranges::all_of(heard, [](const auto& edits) { return edits.size() >= 3; });
    }));
    EXPECT_THAT(heard, ::testing::Each(std::vector<BlockPos>{{1, 0, 0}, {2, 0, 0}, {3, 0, 0}}));
    EXPECT_TRUE(comes_to_show(world, {1, 0, 0}, ruby));
    EXPECT_EQ(census_of(ada.region({{0, 0, 0}, {9, 0, 0}})).solid, 3);

    site.set_recipe(Recipe::from_formula("y < 9"));
    EXPECT_TRUE(comes_to_show(world, {0, 8, 0}, blocks::stone));
}

TEST_F(Hosted, ABotThatSetsBlocksFastAndLeavesLosesNone) {
    {
        const std::unique_ptr<Site> ada = std::make_unique<Connection>(join("ada"));
        World world(*ada, nearby);
        for (int x = 0; x < 4000; ++x) {
            x < 600 ? ada->set_block({x, 0, 0}, bricks) : world.set_block({x, 0, 0}, bricks);
        }
    }
    EXPECT_EQ(census_of(site.region({{0, 0, 0}, {4999, 0, 0}})).solid, 4000);
}

TEST_F(Hosted, PlayersSeeAndHearEachOther) {
    Connection ada = join("ada");
    Connection bob = join("bob");
    ada.move({.body = {{1, 2, 3}}});
    bob.move({});
    ada.say("hello");
    EXPECT_TRUE(eventually([&] {
        return std::ranges::any_of(bob.take_chat(),
                                   [](const ChatLine& line) { return line.speaker == "ada" && line.text == "hello"; });
    }));
    EXPECT_TRUE(eventually([&] {
        const std::vector<Peer> peers = bob.peers();
        return peers.size() == 1 && peers[0].name == "ada" && peers[0].feet == glm::dvec3(1, 2, 3);
    }));

    host.run("kick bob");
    EXPECT_TRUE(eventually([&] { return bob.loss().has_value(); }));
    EXPECT_THAT(error_of([&] { bob.fill({}, bricks); }), HasSubstr("connection is lost"));
}

TEST_F(Hosted, RefusalsNameTheirCause) {
    EXPECT_THAT(error_of([&] { return join("eve", "guess"); }), HasSubstr("password"));
    EXPECT_THAT(error_of([&] { return host.run("kick nobody"); }), HasSubstr("nobody"));
    EXPECT_THAT(error_of([&] { return Host(Site::read(folder / "a.fsw")).url(); }), HasSubstr("open for writing"));

    site.fill({}, bricks);
    EXPECT_THAT(error_of([&] { return join("player").run("undo"); }), HasSubstr("nothing to undo"));
    site.run("undo");

    Connection visitor = join("vic", "");
    World world(visitor, nearby);
    ASSERT_TRUE(comes_to_show(world, {}, blocks::air));
    world.set_block({}, bricks);
    EXPECT_THAT(error_of([&] { visitor.flush(); }), HasSubstr("visitor"));
    EXPECT_TRUE(comes_to_show(world, {}, blocks::air));
}

}  // namespace
}  // namespace fieldstone::testing
