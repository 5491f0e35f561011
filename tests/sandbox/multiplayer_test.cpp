#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include "net/client/client.h"
#include "sandbox/in_the_sandbox.h"
#include "store/save_folder.h"

namespace fieldstone::sandbox {
namespace {

using ::testing::HasSubstr;

/// A host and a guest without windows, joined over loopback.
class WithOtherPlayers : public InTheSandbox {
protected:
    void SetUp() override {
        setenv("XDG_CONFIG_HOME", home.path().c_str(), 1);
        unsetenv("FIELDSTONE_PASSWORD");
        start(Recipe::parse(lawn("0")));
        sandbox->open_to_friends(net::Address{.port = 0});
        setenv("XDG_DATA_HOME", guests_home.path().c_str(), 1);  // the host's save knows its folder already
        join();
    }

    [[nodiscard]] net::JoinOptions options() {
        return {.address = sandbox->multiplayer().invitation()->addresses.at(0),
                .name = "grace",
                .keys_folder = home / "guest-keys"};
    }

    void join() {
        guest.emplace(launch_as_guest(net::Client::join(options())), WorldOptions{.view = 32});
        await([&] { return guest->world().is_complete() && sandbox->multiplayer().people().size() == 2; });
    }

    static void step(Sandbox& one, const Actions& actions = {}) {
        one.update_recipe(actions, 0.002, one.world().is_complete());
        one.pass_time(actions, 0.002);
        one.play(actions, 0);
        one.build(actions, 0.002);
    }

    void await(const std::function<bool()>& condition) {
        testing::repeat_until([&] {
            step(*sandbox);
            if (guest) {
                step(*guest);
            }
            return condition();
        });
    }

    void await_line(Sandbox& one, std::string_view part) {
        await([&] {
            return std::ranges::any_of(one.builder().transcript().entries(), [&](const Transcript::Entry& entry) {
                return entry.kind != Transcript::Kind::command && entry.text.find(part) != std::string::npos;
            });
        });
    }

    testing::TemporaryFolder guests_home;
    std::optional<Sandbox> guest;
};

TEST_F(WithOtherPlayers, AGuestHasTheirOwnListOfSteps) {
    run("set 3 0 0 sand");
    guest->builder().run("fill 4 0 0 5 0 0 gold");
    guest->builder().run("set 6 0 0 gold");
    await([&] { return guest->steps().show().size() == 2; });
    EXPECT_EQ(guest->steps().show().front(), (HistoryStep{1, "fill"}));
    guest->steps().go_to(0);
    await_line(*guest, "undo: 2 steps");
    await([&] { return name_at({4, 0, 0}) == "air"; });
    EXPECT_EQ(name_at({3, 0, 0}), "sand");
}

TEST_F(WithOtherPlayers, AGuestsPlacesAreThereOnTheirNextVisit) {
    guest->places().mark("camp");
    const std::vector<NamedPlace> marked = guest->places().all();
    guest.reset();
    await([&] { return sandbox->multiplayer().people().size() == 1; });
    join();
    EXPECT_EQ(guest->places().all(), marked);
    EXPECT_TRUE(sandbox->site().remembered_places().empty());
}

TEST_F(InTheSandbox, AGuestKeepsTheGamesCommandsWhereAServerHasTheirNames) {
    const Site site = Site::create(home / "served.fsw", Recipe::parse(lawn("0")));
    const CommandEntry theirs{"tp", "", "Does nothing", PlayerRole::visitor, [](CommandCall&) { return "theirs"; }};
    const Host host(site, {.listen = "127.0.0.1:0", .keys_folder = home / "keys", .commands = {theirs}});
    const net::JoinOptions joining{
        .address = net::Address::parse(host.url()), .name = "grace", .keys_folder = home / "guest"};
    sandbox.emplace(launch_as_guest(net::Client::join(joining)), WorldOptions{.view = 32});
    EXPECT_THAT(run("help tp"), HasSubstr("Moves you there"));
}

TEST_F(WithOtherPlayers, BothSeeTheOthersPlaceRoleAndChat) {
    await_line(*sandbox, "grace joined");
    EXPECT_EQ(guest->multiplayer().people().at(0).role, PlayerRole::builder);
    EXPECT_EQ(guest->multiplayer().people().at(1).role, PlayerRole::admin);

    guest->gameplay().teleport({6, 0, 2});
    await([&] {
        const std::vector<NamedFigure> seen = sandbox->multiplayer().avatars().seen_from(player().eye());
        return seen.size() == 1 && seen[0].name == "grace" &&
               glm::distance(seen[0].figure.feet, glm::dvec3{6, 0, 2}) < 0.1;
    });
    await([&] { return guest->multiplayer().avatars().size() == 1; });

    EXPECT_TRUE(guest->builder().chat("100%s {} ##sure"));
    await_line(*sandbox, "<grace> 100%s {} ##sure");
    await_line(*guest, "<grace> 100%s {} ##sure");
    EXPECT_FALSE(guest->builder().chat(std::string(net::longest_chat + 1, 'a')));

    guest.reset();
    await_line(*sandbox, "grace left");
    await([&] { return sandbox->multiplayer().avatars().size() == 0; });
}

TEST_F(WithOtherPlayers, AGuestsWorkAndPlaceAreKeptByTheHostAlone) {
    guest->builder().run("set 1,3,0 gold");
    guest->gameplay().teleport({6, 0, 2});
    guest->gameplay().hotbar().hold(Block::named("gold"));
    guest->flush();
    guest.reset();
    await([&] { return name_at({1, 3, 0}) == "gold" && sandbox->multiplayer().people().size() == 1; });

    join();
    EXPECT_EQ(guest->gameplay().player().body.feet, glm::dvec3(6, 0, 2));
    EXPECT_EQ(guest->gameplay().hotbar().held().name(), "gold");
    EXPECT_EQ(guest->world().block_at({1, 3, 0}), Block::named("gold"));
    guest.reset();
    std::filesystem::remove_all(guests_home / "fieldstone/origins");  // the host's, who shares this process
    EXPECT_TRUE(std::filesystem::is_empty(guests_home / "fieldstone"));
}

TEST_F(WithOtherPlayers, OnlyAnAdminChangesTheRecipeAndTheClock) {
    const std::int64_t seed = guest->recipe().recipe().seed();
    for (const Action& action : {Action{Action::Kind::new_seed}, Action{Action::Kind::next_season},
                                 Action{.kind = Action::Kind::press_key, .key = "="}}) {
        guest->notify("", 0);
        step(*guest, {.events = {action}});
        EXPECT_THAT(std::string(guest->notice()), HasSubstr("Only an admin"));
    }
    EXPECT_FALSE(guest->builder().run("time 03:00"));
    EXPECT_TRUE(guest->builder().run("time"));
    EXPECT_EQ(guest->recipe().recipe().seed(), seed);
    EXPECT_EQ(guest->moment().season, Season::summer);

    EXPECT_THROW(guest->site().set_clock({}), Error);

    sandbox->builder().run("season winter");
    press("=");
    await([&] { return guest->moment().season == Season::winter; });
    await([&] { return guest->world().block_at({0, 5, 0}).value_or(blocks::air).is_solid(); });

    sandbox->builder().run("role grace admin");
    await([&] { return guest->is_admin(); });
    step(*guest, {.events = {{Action::Kind::next_season}}});
    await([&] { return sandbox->moment().season == Season::spring; });
}

TEST_F(WithOtherPlayers, AGuestWhoIsKickedIsToldWhy) {
    sandbox->builder().run("kick grace");
    await([&] { return guest->multiplayer().loss().has_value(); });
    EXPECT_THAT(guest->multiplayer().loss().value_or(""), HasSubstr("kick"));
}

TEST_F(WithOtherPlayers, ClosingLeavesTheHostBuildingAndTheGuestFreeToGo) {
    sandbox->multiplayer().close();
    guest->builder().run("set 1,3,0 gold");
    guest->flush();
    EXPECT_EQ(guest->builder().transcript().entries().back().kind, Transcript::Kind::failure);
    await([&] { return guest->multiplayer().loss().has_value(); });

    EXPECT_TRUE(sandbox->multiplayer().is_alone());
    run("set 2,3,0 gold");
    EXPECT_EQ(name_at({1, 3, 0}), "air");
    EXPECT_EQ(name_at({2, 3, 0}), "gold");
}

TEST_F(WithOtherPlayers, APortThatWasAskedForAndIsTakenLeavesThePlayerAlone) {
    const Terrain terrain(Recipe::built_in("flat"));
    Sandbox other({Recipe::built_in("flat"), terrain, player_at(terrain.spawn())}, {.view = 32});
    EXPECT_THROW(other.open_to_friends(options().address), Error);
    EXPECT_TRUE(other.multiplayer().is_alone());
}

}  // namespace
}  // namespace fieldstone::sandbox
