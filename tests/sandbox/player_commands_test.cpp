#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include "sandbox/in_the_sandbox.h"
#include "support/errors.h"

namespace fieldstone::sandbox {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class AtHome : public InTheSandbox {
protected:
    AtHome() { start(Recipe::parse(lawn("0"))); }

    void stand(glm::dvec3 feet, Look look) { sandbox->gameplay().restart({.body = {feet}, .look = look}); }

    void click(Action::Kind kind, glm::dvec3 point) {
        frame({.events = {{.kind = kind, .aim = glm::normalize(point - sandbox->gameplay().eye())}}});
        run_until([&] { return sandbox->site().is_idle(); });
    }

    void await_step(std::uint64_t current, std::size_t count) {
        run_until([&] { return sandbox->steps().show().size() == count && sandbox->steps().current() == current; });
        settle();
    }
};

TEST_F(AtHome, CommandsAreTakenAsPeopleTypeThem) {
    EXPECT_EQ(run("set 1 2 3 #fff  # one block"), "set: 1 block");
    EXPECT_EQ(name_at({1, 2, 3}), "#ffffff");
    EXPECT_EQ(run("//fill 4 0 4 5 1 5 minecraft:stone #note"), "fill: 8 blocks");
    EXPECT_THAT(run("select 4 0 4:5 1 5 # the cube"), HasSubstr("4,0,4:5,1,5"));
    EXPECT_EQ(run("/copy #it"), "copy: 8 blocks");
    EXPECT_EQ(run("paste 8 0 8 90 #turned"), "paste: 8 blocks");
    EXPECT_EQ(name_at({9, 1, 9}), "stone");
    EXPECT_EQ(run("undo # oops"), "undo: paste");
    EXPECT_EQ(run("tp 7 0 -7 # over there"), "tp: 7,0,-7");
    EXPECT_THAT(run("set 1 2 3 #ffg"), HasSubstr("is not a colour"));
}

TEST_F(AtHome, UndoAndRedoTakeANumberOfSteps) {
    for (const char* const line : {"set 3 0 0 sand", "fill 4 0 0 5 0 0 sand", "sphere 9 3 0 1 sand"}) {
        run(line);
    }
    EXPECT_EQ(run("undo 2"), "undo: 2 steps");
    EXPECT_EQ(run("history"), "history: 3 steps, 2 undone\n   1  set\n   2  fill (undone)\n   3  sphere (undone)");
    EXPECT_EQ(run("redo 5"), "redo: 2 steps; then there is nothing to redo");
    EXPECT_EQ(run("redo 5"), "there is nothing to redo");
    EXPECT_EQ(run("history 1"), "history: 3 steps\n   3  sphere");
    EXPECT_THAT(run("undo 0"), HasSubstr("from 1 to 1000"));
}

TEST_F(AtHome, AProgramsOwnHistoryCommandReplacesOurs) {
    sandbox->site().commands().add({.name = "history", .handler = [](CommandCall&) { return "once upon a time"; }});
    EXPECT_EQ(run("history"), "once upon a time");
}

TEST_F(AtHome, TheListOfStepsGoesBackAndForward) {
    for (const char* const line : {"set 3 0 0 sand", "set 4 0 0 sand", "set 5 0 0 sand"}) {
        run(line);
    }
    await_step(3, 3);
    sandbox->steps().go_to(0);
    await_step(0, 3);
    EXPECT_EQ(name_at({3, 0, 0}), "air");
    sandbox->steps().go_to(2);
    await_step(2, 3);
    EXPECT_EQ(name_at({4, 0, 0}), "sand");
    EXPECT_EQ(name_at({5, 0, 0}), "air");

    const std::uint64_t events = sandbox->site().event_count();
    for (int i = 0; i < 50; ++i) {
        await_step(2, 3);
    }
    EXPECT_EQ(sandbox->site().event_count(), events) << "a list that is still true is not asked for again";
}

TEST_F(AtHome, APlaceKeepsPositionAndLookInAWorldWithNothingBuilt) {
    stand({4.25, 0, -7.5}, {30, -10});
    EXPECT_EQ(run("mark Old Mill #2 # by the river"), "mark: Old Mill #2");
    EXPECT_EQ(run("mark"), "mark: Place 2");
    stand({0, 0, 0}, {});
    sandbox->flush();
    const std::filesystem::path file = sandbox->site().status().file.value();
    sandbox.reset();

    sandbox.emplace(continue_save(file), WorldOptions{.view = 32});
    EXPECT_THAT(sandbox->builder().commands().completions("tp ol"), ElementsAre("old mill #2"));
    EXPECT_EQ(run("tp old mill #2"), "tp: Old Mill #2");
    EXPECT_EQ(player().body.feet, glm::dvec3(4.25, 0, -7.5));
    EXPECT_EQ(player().look.yaw, 30);
    EXPECT_EQ(player().look.pitch, -10);
    sandbox->places().rename("place 2", "Café");
    EXPECT_EQ(run("unmark old mill #2"), "unmark: Old Mill #2");
    EXPECT_EQ(run("places"), "places:\nCafé at 4,0,-8");
}

TEST_F(AtHome, APlaceThatIsRefusedLeavesTheOthers) {
    Places& places = sandbox->places();
    places.mark("tower");
    EXPECT_THAT(run("tp towr"), HasSubstr("did you mean 'tower'"));
    EXPECT_THAT(run("tp 1 2"), HasSubstr("not a position"));
    EXPECT_THAT(run("mark 1 2 3"), HasSubstr("reads as a position"));
    EXPECT_THAT(run("mark " + std::string(65, 'a')), HasSubstr("64 bytes"));
    while (places.all().size() < NamedPlace::most) {
        places.mark();
    }
    EXPECT_THAT(run("mark"), HasSubstr("at most 100"));
    EXPECT_THAT(testing::error_of([&] { places.rename("Place 2", "TOWER"); }), HasSubstr("already"));
    EXPECT_EQ(run("mark tower"), "mark: tower");
    EXPECT_EQ(sandbox->site().remembered_places(), places.all());
}

TEST_F(AtHome, SymmetryGoesThroughAMiddleOrAnEdgeWhicheverIsNearer) {
    stand({0.5, 0, 0.5}, {});
    for (const char* const notice : {"across x = 2.5", "across z = -3", "across x = 2.5 and z = -3", "off"}) {
        click(Action::Kind::cycle_symmetry, {2.4, 0, -2.9});
        EXPECT_EQ(sandbox->notice(), std::string("Symmetry ") + notice);
    }
    EXPECT_TRUE(sandbox->gameplay().symmetry().planes().empty());
    EXPECT_EQ(run("symmetry both 1 0 1"), "symmetry: across x = 1.5 and z = 1.5");
    EXPECT_EQ(sandbox->gameplay().symmetry().planes().size(), 2);
}

TEST_F(AtHome, MirroredBlocksAreShownPlacedAndBrokenAsOneStep) {
    stand({0.5, 0, 0.5}, {90, -30});
    run("symmetry both -2 0 -2");
    sandbox->gameplay().hotbar().hold(Block::named("stone_stairs"));
    const std::vector<PlacedBlock> ghosts = sandbox->ghosts();
    ASSERT_EQ(ghosts.size(), 4);
    act(Action::Kind::place_block);
    await_step(1, 1);
    for (const auto& [position, block] : ghosts) {
        EXPECT_EQ(name_at(position), block.name());
    }
    EXPECT_EQ(sandbox->world().block_at({3, 0, -4})->property("facing"), "east");
    EXPECT_EQ(sandbox->world().block_at({-7, 0, 0})->property("facing"), "west");
    click(Action::Kind::break_block, {3.2, 0.2, 0.5});
    await_step(2, 2);
    EXPECT_EQ(name_at({-7, 0, -4}), "air");
}

TEST_F(AtHome, AMirrorImageSparesWhatIsBuiltAndThePlayer) {
    stand({0.5, 0, 0.5}, {});
    run("set 1 1 3 gold");
    run("symmetry x 2 0 0");
    sandbox->gameplay().hotbar().hold(Block::named("planks_door"));
    click(Action::Kind::place_block, {3.5, 0, 3.5});
    EXPECT_THAT(name_at({3, 1, 3}), HasSubstr("door"));
    EXPECT_EQ(name_at({1, 0, 3}), "air");
    EXPECT_EQ(name_at({1, 1, 3}), "gold");
    sandbox->gameplay().hotbar().hold(blocks::stone);
    click(Action::Kind::place_block, {4.5, 0, 0.5});
    EXPECT_EQ(name_at({4, 0, 0}), "stone");
    EXPECT_EQ(name_at({0, 0, 0}), "air");
}

TEST_F(AtHome, FlightSpeedScalesTheWayFlownWithinItsRange) {
    const auto way_flown = [&] {
        sandbox->gameplay().restart({.body = {{0, 9, 0}}, .is_flying = true});
        sandbox->gameplay().advance({.intent = {.forward = 1}}, 3 * Player::tick_seconds + 1e-6);
        return -player().body.feet.z;
    };
    const double usual = way_flown();
    ASSERT_GT(usual, 0);
    act(Action::Kind::change_flight_speed, 2);
    EXPECT_EQ(sandbox->notice(), "Flight speed 2x");
    EXPECT_NEAR(way_flown(), 2 * usual, 1e-9);
    act(Action::Kind::change_flight_speed, -99);
    EXPECT_EQ(run("speed"), "speed: 0.25");
    EXPECT_EQ(run("speed 5"), "speed: 5");
    act(Action::Kind::change_flight_speed, 1);
    EXPECT_EQ(run("speed"), "speed: 6");
    EXPECT_THAT(run("speed 17"), HasSubstr("from 0.25 to 16"));
}

TEST_F(AtHome, ALongerReachFindsFartherBlocks) {
    stand({0.5, 0, 0.5}, {0, -5});
    EXPECT_FALSE(sandbox->gameplay().target());
    sandbox->gameplay().set_reach(30);
    EXPECT_TRUE(sandbox->gameplay().target());
}

}  // namespace
}  // namespace fieldstone::sandbox
