// What a game does with a site, which must be the same in its own save and on a server.

#include <random>
#include <thread>

#include "fieldstone/net.h"
#include "library/library.h"

namespace fieldstone::testing {
namespace {

constexpr std::string_view slow_command = "sculpt 0,0,0:1200,1200,1200 sand cells3(x / 9, y / 9, z / 9) < 0.3";

glm::ivec3 size_of(const Box& box) {
    return {box.max.x - box.min.x + 1, box.max.y - box.min.y + 1, box.max.z - box.min.z + 1};
}

CommandEntry pillar_command() {
    return {"pillar", "X,Y,Z HEIGHT", "Builds a pillar", PlayerRole::builder, [](CommandCall& call) {
                const BlockPos foot = call.arguments.position();
                const auto height = static_cast<int>(call.arguments.number("a height"));
                call.arguments.finish();
                call.site().fill({foot, foot + glm::ivec3(0, height - 1, 0)}, Block::named("marble"));
                return "pillar: by " + call.caller.player;
            }};
}

/// It runs the rest of its line, and answers with that line's answer.
CommandEntry do_command() {
    return {"do", "LINE", "Runs a line", PlayerRole::builder, [](CommandCall& call) {
                call.site().submit(call.arguments.rest("a line"), call.defer());
                return std::string();
            }};
}

class WithAHost : public Library {
protected:
    void start_host(std::vector<CommandEntry> commands = {pillar_command(), do_command()}) {
        host.emplace(
            own, HostOptions{.listen = "127.0.0.1:0", .keys_folder = folder / "host", .commands = std::move(commands)});
    }

    Connection join(const std::string& name) {
        return Connection(host->url(), {.name = name, .keys_folder = folder / name});
    }

    Site own = create();
    std::optional<Host> host;
};

class AnySite : public WithAHost, public ::testing::WithParamInterface<bool> {
protected:
    AnySite() {
        if (GetParam()) {
            start_host();
            guest.emplace(join("ada"));
            host->run("role ada admin");
            EXPECT_TRUE(eventually([&] { return guest->role() == PlayerRole::admin; }));
        } else {
            own.commands().add(pillar_command());
            own.commands().add(do_command());
        }
    }

    Site& site() { return guest ? *guest : own; }

    std::vector<Block> read(const Box& box) {
        const glm::ivec3 size = size_of(box);
        std::vector<Block> cells(static_cast<std::size_t>(size.x) * size.y * size.z);
        read_blocks(site().region(box), cells);
        return cells;
    }

    std::optional<Connection> guest;
};

INSTANTIATE_TEST_SUITE_P(OwnAndRemote, AnySite, ::testing::Bool());

TEST_P(AnySite, BlocksWrittenInBulkAreReadBackAndAreOneStep) {
    std::minstd_rand random(GetParam() ? 1 : 2);
    const auto integer = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
    const Box around{{-41, -36, -9}, {41, 41, 71}};
    const std::vector<Block> natural = read(around);
    for (const int kinds : {1, 3, 3000}) {
        const Box box{{integer(-40, -33), integer(-35, -1), integer(-8, 0)},
                      {integer(31, 40), integer(31, 40), integer(40, 70)}};
        std::vector<Block> cells = read(box);
        for (Block& block : cells) {
            const int kind = integer(0, kinds - 1);
            block = kind == 0 ? blocks::air : kind == 1 ? bricks : Block::coloured(kind);
        }
        site().write_blocks(box, cells);
        EXPECT_TRUE(read(box) == cells);

        const glm::ivec3 size = size_of(box);
        std::size_t wrong = 0;
        for_each_block(site().region(around), [&](BlockPos at, Block block) {
            const int index = ((at.y - box.min.y) * size.z + at.z - box.min.z) * size.x + at.x - box.min.x;
            wrong += block != (box.contains(at) ? cells[index] : at.y < 0 ? blocks::stone : blocks::air) ? 1 : 0;
        });
        EXPECT_EQ(wrong, 0);
        EXPECT_EQ(site().run("undo"), "undo: write");
        EXPECT_TRUE(read(around) == natural);
    }
}

TEST_P(AnySite, ABadSpanIsRefusedWithTheCause) {
    std::vector<Block> cells(7);
    const Box box{{0, 0, 0}, {1, 1, 1}};
    EXPECT_THAT(error_of([&] { site().write_blocks(box, cells); }), HasSubstr("8 blocks, but the span has 7"));
    EXPECT_THAT(error_of([&] { read_blocks(site().region(box), cells); }), HasSubstr("8 blocks, but the span has 7"));
    cells.emplace_back(Block::Kind::empty, 0xffffff);
    EXPECT_THAT(error_of([&] { site().write_blocks(box, cells); }), HasSubstr("there is no block"));
    EXPECT_THAT(error_of([&] { return site().run("undo"); }), HasSubstr("nothing to undo"));
}

TEST_P(AnySite, TheClockIsSetAtOnceAndTheLastSettingIsKept) {
    for (int hour = 1; hour <= 21; ++hour) {
        site().set_clock({{.hours = hour + 0.5, .season = Season::winter}, /*is_running=*/false});
        EXPECT_EQ(site().clock().moment.hours, hour + 0.5);
    }
    site().flush();
    const WorldClock kept = Site::read(folder / "a.fsw").clock();
    EXPECT_EQ(kept, (WorldClock{{.hours = 21.5, .season = Season::winter}, /*is_running=*/false}));
    EXPECT_EQ(site().run("time"), "time: 21:30, stopped");
    EXPECT_THAT(error_of([&] { site().set_clock({{.hours = 25}}); }), HasSubstr("from 0 to 24"));
}

TEST_P(AnySite, ALongCommandIsWatchedAndCancelled) {
    Progress progress;
    const std::jthread watcher([&] {
        EXPECT_TRUE(eventually([&] { return progress.fraction() > 0; }));
        progress.cancel();
    });
    EXPECT_THROW(site().run(slow_command, &progress), Cancelled);
    EXPECT_THAT(error_of([&] { return site().run("undo"); }), HasSubstr("nothing to undo"));
}

TEST_P(AnySite, ADependentCommandIsCancelledAfterAFailureUntilAnotherBeginsAnew) {
    std::vector<CommandResult::Status> statuses;
    const auto note = [&](const CommandResult& result) { statuses.push_back(result.status); };
    site().submit("set 0,99,0 sand", note);
    site().submit_dependent("use 0,99,0", note);
    site().submit_dependent("set 1,99,0 sand", note);
    site().submit("set 2,99,0 sand", note);
    site().submit_dependent("set 3,99,0 sand", note);
    EXPECT_THAT(error_of([&] { site().submit_dependent("undo", note); }), HasSubstr("'undo' cannot be sent ahead"));
    ASSERT_TRUE(eventually([&] { return site().update(0.05), statuses.size() == 5; }));
    using enum CommandResult::Status;
    EXPECT_THAT(statuses, ::testing::ElementsAre(done, failed, cancelled, done, done));
    EXPECT_THAT(site().run("history"), HasSubstr("3 steps"));
}

TEST_P(AnySite, SubmittedCommandsAnswerInOrderWithValues) {
    std::vector<CommandResult::Status> statuses;
    for (const std::string_view line : {slow_command, std::string_view("redo"), std::string_view("help")}) {
        site().submit(line, [&](const CommandResult& result) { statuses.push_back(result.status); });
    }
    EXPECT_TRUE(statuses.empty());
    ASSERT_TRUE(eventually([&] { return site().progress().has_value(); }));
    site().cancel();
    ASSERT_TRUE(eventually([&] { return site().update(0.05), statuses.size() == 3; }));
    using enum CommandResult::Status;
    EXPECT_THAT(statuses, ::testing::ElementsAre(done, cancelled, failed));  // `help` waits for nothing
}

TEST_P(AnySite, AHandlerMayAnswerWithTheResultOfWhatItSubmits) {
    bool has_heard = false;
    site().submit("help", [&](const CommandResult&) { has_heard = true; });
    EXPECT_EQ(site().run("do set 0,0,0 gold"), "set: 1 block");
    EXPECT_FALSE(has_heard) << "other listeners wait for an update";
    site().update();
    EXPECT_TRUE(has_heard);
}

TEST_P(AnySite, ACustomCommandTakesItsTurnAndItsBlocksComeBeforeItsAnswer) {
    std::vector<std::string> answers;
    for (const char* const line : {"set 9,0,0 gold", "pillar 0,0,0 4", "undo", "pillar 5000,0,0 1"}) {
        site().submit(line, [&](const CommandResult& result) { answers.push_back(result.text); });
    }
    EXPECT_EQ(name_at(site().region(cell({5000, 0, 0}))), "marble");
    EXPECT_EQ(name_at(site().region(cell({0, 3, 0}))), "air");
    EXPECT_EQ(name_at(site().region(cell({9, 0, 0}))), "gold");
    site().update();
    EXPECT_THAT(answers, ::testing::Contains("undo: fill"));
    site().run("pillar 5000,1,0 1");
    EXPECT_EQ(name_at(site().region(cell({5000, 1, 0}))), "marble");
}

TEST_P(AnySite, ACustomCommandIsCancelled) {
    std::optional<CommandResult> result;
    site().submit("do " + std::string(slow_command), [&](const CommandResult& ended) { result = ended; });
    EXPECT_FALSE(site().is_idle());
    ASSERT_TRUE(eventually([&] { return site().cancel(), site().update(0.05), result.has_value(); }));
    EXPECT_EQ(result->status, CommandResult::Status::cancelled);
    EXPECT_THAT(error_of([&] { return site().run("undo"); }), HasSubstr("nothing to undo"));
}

TEST_P(AnySite, ThePlayersPlaceIsRemembered) {
    EXPECT_FALSE(site().remembered_player());
    const PlayerRecord record{.feet = {1, 2, 3}, .yaw = 40, .hotbar = {bricks}};
    site().remember_player(record);
    site().run("set 0,0,0 gold");
    site().flush();
    EXPECT_EQ(Site::read(folder / "a.fsw", {.player = site().player()}).remembered_player(), record);
    EXPECT_THROW(site().remember_player({.pitch = 91}), Error);
}

TEST_F(WithAHost, ACommandOfOnesOwnRunsInASite) {
    own.commands().add(pillar_command());
    EXPECT_EQ(own.run("pillar 0,0,0 4"), "pillar: by server");
    EXPECT_EQ(name_at(own.region(cell({0, 3, 0}))), "marble");
    EXPECT_THAT(own.run("help"), HasSubstr("Builds a pillar"));
}

TEST_F(WithAHost, AHostsOwnCommandBuildsAsItsCallerWithinTheirRole) {
    start_host();
    Connection ada = join("ada");
    EXPECT_THAT(ada.run("help pillar"), HasSubstr("Builds a pillar"));
    EXPECT_EQ(ada.run("pillar 0,0,0 4"), "pillar: by ada");
    EXPECT_EQ(name_at(Site::read(folder / "a.fsw").region(cell({0, 3, 0}))), "marble");
    EXPECT_EQ(ada.run("undo"), "undo: fill");
    EXPECT_THAT(error_of([&] { return ada.run("pillar 0,0,0 99999"); }), HasSubstr("too large"));
    EXPECT_EQ(error_of([&] { return ada.run("pillar 0,0,0"); }), "a height is missing\nusage: pillar X,Y,Z HEIGHT");
    EXPECT_EQ(host->run("pillar 5,0,0 99999"), "pillar: by server");

    host->run("role ada visitor");
    EXPECT_THAT(error_of([&] { return ada.run("pillar 0,0,0 4"); }), HasSubstr("a visitor may look"));
    EXPECT_THAT(ada.run("players"), HasSubstr("ada (visitor)"));
}

TEST_F(WithAHost, ACustomCommandBuildsNoMoreOnceItsCallerIsDemotedOrKicked) {
    std::atomic<int> started = 0;
    const auto build_when_stopped = [&](CommandCall& call) {
        ++started;
        EXPECT_TRUE(eventually([&] { return call.caller.progress->is_cancelled(); }));
        return call.site().run("set 0,0,0 gold");
    };
    start_host({{"late", "", "Builds too late", PlayerRole::builder, build_when_stopped}, pillar_command()});
    for (const auto& [name, sanction] : {std::pair("ada", "role ada visitor"), std::pair("bob", "kick bob")}) {
        Connection guest = join(name);
        guest.submit("late", [](const CommandResult&) {});
        ASSERT_TRUE(eventually([&] { return started.exchange(0) > 0; }));
        host->run(sanction);
        host->run("pillar 9,0,0 1");  // which waits for the other command
        EXPECT_EQ(name_at(own.region(cell({0, 0, 0}))), "air") << sanction;
    }
}

TEST_F(WithAHost, AChangeOfTheClockFailsWithoutItsServer) {
    start_host();
    Connection ada = join("ada");
    host->run("role ada admin");
    ASSERT_TRUE(eventually([&] { return ada.role() == PlayerRole::admin; }));
    EXPECT_EQ(ada.run("season winter"), "season: winter");
    EXPECT_EQ(own.clock().moment.season, Season::winter);
    host.reset();
    EXPECT_THAT(error_of([&] { return ada.run("time noon"); }), HasSubstr("lost"));
}

TEST_F(WithAHost, AHostRefusesACommandWhoseNameIsTaken) {
    for (const char* const name : {"fill", "kick"}) {
        CommandEntry command = pillar_command();
        command.name = name;
        const HostOptions options{.listen = "127.0.0.1:0", .keys_folder = folder / "host", .commands = {command}};
        EXPECT_THAT(error_of([&] { return Host(own, options).url(); }), HasSubstr("already"));
    }
}

TEST_F(WithAHost, EverybodyReadsTheClockAndOnlyAnAdminSetsIt) {
    start_host();
    Connection ada = join("ada");
    EXPECT_THAT(error_of([&] { ada.set_clock({}); }), HasSubstr("only an admin"));
    const double start = ada.clock().moment.hours;
    EXPECT_TRUE(eventually([&] { return ada.clock().moment.hours > start; }));

    ada.pass_time(100);
    own.set_clock({{.hours = 3, .season = Season::autumn, .seconds = 7}, /*is_running=*/false});
    EXPECT_TRUE(eventually([&] { return ada.clock().moment.season == Season::autumn; }));
    EXPECT_EQ(ada.clock().moment.hours, 3);
    EXPECT_EQ(ada.clock().moment.seconds, 100) << "the clouds do not jump";
    EXPECT_EQ(host->run("time"), "time: 03:00, stopped");
}

TEST_F(Library, ASiteThatIsBegunGetsItsFileWithItsFirstBlock) {
    Site site = Site::begin(ground, folder.path());
    site.pass_time(2 * WorldClock::seconds_in_hour);
    site.flush();
    EXPECT_FALSE(site.status().file);
    site.set_block({}, bricks);
    site.flush();
    EXPECT_EQ(Site::read(site.status().file.value_or("")).clock().moment.hours, 12);
}

TEST_F(Library, AnEditorHearsOfEveryRecipeButItsOwn) {
    Site site = create();
    std::vector<std::string> heard;
    int refusals = 0;
    site.on_recipe([&](const Recipe& recipe) { heard.push_back(recipe.text()); });
    site.on_notice([&](const CommandResult& notice) { refusals += notice.has_failed() ? 1 : 0; });
    const Recipe higher = Recipe::from_formula("y < 9");
    site.submit_recipe(higher);
    site.submit_recipe(Recipe::from_formula("y < hieght"));
    site.run("undo");
    site.update();
    EXPECT_THAT(heard, ::testing::ElementsAre(higher.text(), ground.text()));
    EXPECT_EQ(refusals, 1);
}

}  // namespace
}  // namespace fieldstone::testing
