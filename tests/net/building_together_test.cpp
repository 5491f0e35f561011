#include <csignal>

#include <fmt/format.h>

#include "fieldstone/world.h"
#include "net/players.h"
#include "support/random.h"
#include "support/saves.h"

namespace fieldstone::net {
namespace {

using testing::eventually;
using ::testing::HasSubstr;

class Together : public testing::OnAServer {
protected:
    Together() { served.start(); }

    [[nodiscard]] std::uint64_t saved_hash(const Box& box) const {
        return testing::census_of(*store::Save::open_to_read(served.save()), box).hash;
    }

    [[nodiscard]] static SummaryRef summary_for(const Client& client, SummarySquare square) {
        std::vector<SummaryRef> found;
        eventually([&] { return !(found = client.edits()->summaries({&square, 1}, {})).empty(); });
        return found.at(0);
    }
};

/// A player with a world on screen.
struct Builder {
    explicit Builder(std::shared_ptr<Client> joined) : client(std::move(joined)) { site.on_notice(count_failure); }

    bool catch_up() {
        world.update({0, 0, 0});
        return site.is_idle() && world.is_complete();
    }

    std::shared_ptr<Client> client;
    int failures = 0;
    ResultListener count_failure = [this](const CommandResult& result) { failures += result.has_failed() ? 1 : 0; };
    Site site = site_of(client);
    World world{site, {.view = 16, .threads = 1}};
};

void do_something(Builder& builder, testing::Random& random) {
    const auto place = [&] { return BlockPos{random.integer(-3, 2), random.integer(-2, 1), random.integer(-3, 2)}; };
    const Block block = random.pick(std::array{blocks::air, blocks::stone, blocks::water, Block::coloured(0xff8800)});
    if (random.chance(0.8)) {
        builder.world.set_block(place(), block);
    } else if (random.chance(0.6)) {
        builder.site.submit("fill " + to_text(Box::between(place(), place())) + " " + block.name(),
                            builder.count_failure);
    } else {
        builder.site.submit("undo", builder.count_failure);
    }
}

TEST_F(Together, EightWhoEditTheSameBlocksEndWithTheServersHashAndSoDoesALateJoiner) {
    const Box box{{-3, -2, -3}, {2, 1, 2}};
    const std::uint64_t untouched = saved_hash(box);
    std::deque<Builder> builders;
    for (int number = 0; number < 8; ++number) {
        builders.emplace_back(join(fmt::format("b{}", number))).client->move({{number < 6 ? 0 : 9000, 0, 0}});
    }
    testing::Random random(1);
    for (int round = 0; round < 60; ++round) {
        for (Builder& builder : builders) {
            do_something(builder, random);
            builder.catch_up();
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(random.integer(0, 8)));
    }
    for (Builder& builder : builders) {
        ASSERT_TRUE(eventually([&] { return builder.catch_up(); }));
    }
    const std::uint64_t hash = saved_hash(box);
    ASSERT_NE(hash, untouched);
    builders.emplace_back(join("late"));
    const auto save = store::Save::open_to_read(served.save());
    std::vector<std::pair<BlockPos, std::string>> truth;
    for_each_position(box, [&](BlockPos at) { truth.emplace_back(at, testing::block_in(*save, at)); });
    for (Builder& builder : builders) {
        const auto shows = [&](const auto& cell) {
            return builder.world.block_at(cell.first) == Block::named(cell.second);
        };
        ASSERT_TRUE(eventually([&] {
            return builder.catch_up() && census_of(*builder.client, box).hash == hash &&
                   std::ranges::all_of(truth, shows);
        })) << builder.client->options().name;
    }
}

TEST_F(Together, EveryoneSeesFencesJoinAndAVisitorOpenAGate) {
    Builder ann(join("ann"));
    Builder visitor(join("vi"));
    visitor.client->move({});
    std::ignore = served.console("role vi visitor");
    const auto both_show = [&](BlockPos position, std::string_view name) {
        const auto shows = [&](Builder& it) {
            return it.catch_up() && it.world.block_at(position) == Block::named(name);
        };
        return eventually([&] { return shows(ann) && shows(visitor); });
    };
    ASSERT_TRUE(both_show({}, "air"));
    ann.world.set_block({-1, 1, 0}, Block::named("planks_fence"));
    ann.world.set_block({0, 1, 0}, Block::named("planks_fence_gate"));
    ann.world.set_block({1, 1, 0}, Block::named("planks_fence"));
    EXPECT_TRUE(both_show({-1, 1, 0}, "planks_fence[east=true]"));
    EXPECT_TRUE(both_show({1, 1, 0}, "planks_fence[west=true]"));
    ASSERT_TRUE(eventually([&] { return visitor.catch_up() && visitor.client->role() == PlayerRole::visitor; }));
    EXPECT_EQ(visitor.site.run("use 0,1,0"), "use: opened the fence_gate");
    EXPECT_TRUE(both_show({0, 1, 0}, "planks_fence_gate[open=true]"));
    EXPECT_EQ(ann.site.run("replace -1,1,0:1,1,0 planks_fence[east=true] air"), "replace: 1 block");
    EXPECT_EQ(ann.site.run("replace -1,1,0:1,1,0 planks_fence_gate air"), "replace: 1 block");
    EXPECT_TRUE(both_show({1, 1, 0}, "planks_fence"));
}

TEST_F(Together, AVisitorsEditShowsAtOnceAndIsTakenBack) {
    Builder visitor(join("vi"));
    EXPECT_EQ(served.console("role VI visitor"), "ok role: vi is now visitor\n");
    ASSERT_TRUE(eventually([&] { return visitor.catch_up() && visitor.client->role() == PlayerRole::visitor; }));
    visitor.world.set_block({1, 1, 1}, blocks::stone);
    EXPECT_EQ(visitor.world.block_at({1, 1, 1}), blocks::stone);
    ASSERT_TRUE(eventually([&] { return visitor.catch_up(); }));
    EXPECT_EQ(visitor.failures, 1);
    EXPECT_EQ(visitor.world.block_at({1, 1, 1}), blocks::air);
    EXPECT_EQ(block_at(*join("other"), {1, 1, 1}), "air");
}

TEST_F(Together, ABuilderHasLimitsAndAnAdminsRecipeAndClockReachEveryone) {
    const auto ann = join("ann");
    const auto bob = join("bob");
    EXPECT_THAT(build(*ann, "fill 0,0,0:999,0,999 stone").text, HasSubstr("512 chunks"));
    EXPECT_THAT(build(*ann, "seed 5").text, HasSubstr("only an admin"));
    EXPECT_EQ(run_on_server(*ann, "kick bob").text, "only an admin may do that");
    EXPECT_THAT(run_on_server(*ann, "recipe flat").text, HasSubstr("unknown command 'recipe'"));
    EXPECT_EQ(build(*ann, edit::SetClock{}).text, "only an admin may change the time or the season");

    std::ignore = served.console("role ann admin");
    EXPECT_FALSE(build(*ann, "fill 0,0,0:999,0,999 stone").has_failed());
    EXPECT_EQ(build(*ann, "seed 5").text, "seed: 5");
    EXPECT_EQ(ann->recipe().seed(), 5);
    EXPECT_TRUE(eventually([&] { return bob->recipe().seed() == 5; }));
    EXPECT_FALSE(build(*ann, edit::SetClock{.season = Season::autumn}).has_failed());
    EXPECT_TRUE(eventually([&] { return bob->clock().moment.season == Season::autumn; }));
}

TEST_F(Together, AnAdminsWeatherAndMoonReachEveryoneAndThoseWhoComeLater) {
    const auto ann = join("ann");
    EXPECT_EQ(build(*ann, edit::SetClock{.weather = WeatherChoice{WeatherKind::fog}}).text,
              "only an admin may change the weather or the moon");
    std::ignore = served.console("moon new");
    std::ignore = served.console("weather rain");
    EXPECT_TRUE(eventually([&] { return ann->clock().moment.weather.cloud > 0; }));

    std::ignore = served.console("role ann admin");
    const WeatherLevels rain = WeatherLevels::of(WeatherKind::rain);
    EXPECT_FALSE(build(*ann, edit::SetClock{.levels = rain}).has_failed());
    const WorldClock late = join("bob")->clock();
    EXPECT_EQ(late.weather, WeatherKind::rain);
    EXPECT_EQ(late.moment.weather, rain);
    EXPECT_EQ(late.moment.day, 4);
}

TEST_F(Together, GuestsFollowTheClimateOfANewRecipe) {
    const auto ann = join("ann");
    std::ignore = served.console("role ann admin");
    const Recipe foggy = Recipe::parse("version = 2\nterrain.solid = 'y < 0'\nsky.climate = 'fog'");
    EXPECT_FALSE(build(*ann, edit::SetRecipe{foggy}).has_failed());
    for (const auto& guest : {ann, join("bob")}) {
        const float before = guest->clock().moment.weather.fog;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        const float after = guest->clock().moment.weather.fog;
        EXPECT_TRUE(after > before || after == 1) << "without waiting for the server to say so";
    }
}

TEST_F(Together, RollingOnePlayerBackLeavesOthersLaterWork) {
    const auto ann = join("ann");
    const auto bob = join("bob");
    build(*bob, "set 0,0,0 glass");
    build(*ann, "fill 0,0,0:9,0,9 bricks");
    build(*ann, "set 0,5,0 bricks");
    build(*bob, "set 3,0,3 sand");
    EXPECT_EQ(served.console("rollback ann"), "ok rollback: 2 steps of ann\n");
    EXPECT_THAT(build(*ann, "redo").text, HasSubstr("nothing to redo"));
    const std::map<std::string, std::uint64_t> left{{"air", 598}, {"glass", 1}, {"sand", 1}};
    EXPECT_EQ(census_of(*ann, {{0, 0, 0}, {9, 5, 9}}).blocks, left);
}

TEST_F(Together, KillingTheServerLosesNoConfirmedEdit) {
    testing::Random random(2);
    for (int round = 0; round < 8; ++round) {
        const auto ann = join("ann");
        constexpr int edits = 300;
        for (int x = 0; x < edits; ++x) {
            ann->submit(edit::SetBlocks{{{{x, 5, round}, blocks::stone}}});
        }
        int answers = 0;
        int confirmed = 0;
        const auto count_to = [&](int wanted) {
            return eventually([&] {
                for (const edit::EditEvent& event : ann->take_events()) {
                    answers += event.is_answer ? 1 : 0;
                    confirmed += event.is_answer && !event.result.has_failed() ? 1 : 0;
                }
                return answers >= wanted;
            });
        };
        ASSERT_TRUE(count_to(random.integer(1, 150)));
        served.process->signal(SIGKILL);
        served.process->wait();
        ASSERT_TRUE(count_to(edits));
        EXPECT_NE(loss_of(*ann), "");
        ASSERT_GT(confirmed, 0);
        served.start();
        ASSERT_EQ(census_of(*join("bob"), {{0, 5, round}, {confirmed - 1, 5, round}}).solid, confirmed);
    }
}

TEST_F(Together, PlayersSeeThoseInRangeHearAllAndFindTheirPlaceAgain) {
    const auto ann = join("ann");
    auto bob = join("bob");
    EXPECT_TRUE(hears(*ann, "bob joined"));
    EXPECT_EQ(bob->people().size(), 2);
    std::vector<Sighting> seen;
    const auto sees = [&](std::size_t count) {
        return eventually([&] { return (seen = ann->take_presence().sightings.value_or(seen)).size() == count; });
    };
    ann->move({{1e9, 0, 0}});
    bob->move({{1e9 + 10.5, -3.25, 0}, {-90, 45}});
    ASSERT_TRUE(sees(1));
    EXPECT_EQ(seen[0].pose.feet, glm::dvec3(1e9 + 10.5, -3.25, 0));
    EXPECT_EQ(seen[0].pose.look.yaw, 270);
    bob->move({{1e9 + 300, 0, 0}});
    EXPECT_TRUE(sees(0));
    bob->say("{} %s \x1b[2J\n");
    EXPECT_TRUE(hears(*ann, "{} %s ?[2J?"));
    EXPECT_THAT(served.process->errors(), ::testing::Not(HasSubstr("\x1b[2J")));

    const PlayerRecord record{.feet = {4, 5, 6}, .hotbar = {blocks::stone}};
    bob->remember_player(record);
    bob.reset();
    EXPECT_TRUE(hears(*ann, "bob left"));
    EXPECT_EQ(join("bob")->arrival().player, record);
}

TEST_F(Together, FarEditsTravelAsSummariesAndATallColumnInPages) {
    EXPECT_LT(join("first")->bytes_received(), 50'000);
    std::ignore = served.console("sculpt 0,0,0:31,4095,31 bricks hash(x, y, z) < 0.5");
    std::ignore = served.console("fill 4000,0,0:4019,199,19 bricks");
    const auto ann = join("ann");
    const std::uint64_t before = ann->bytes_received();
    EXPECT_EQ(ann->edits()->edited_columns({100, 0, -9}, {200, 0, 9}).size(), 1);
    const Tallies tower = summary_for(*ann, SummarySquare::around({125, 0, 0}, first_wide_summary))->cells.at(2);
    ASSERT_EQ(tower.size(), 1);
    EXPECT_EQ(tower[0].heights, (Extent{0, 200}));
    EXPECT_LT(ann->bytes_received() - before, 500);

    const Box tall{{0, 0, 0}, {31, 4095, 31}};
    EXPECT_EQ(census_of(*ann, tall).hash, saved_hash(tall));
    EXPECT_GT(ann->bytes_received(), 500'000);
}

TEST_F(Together, FarLampsTravelWithTheirSummaries) {
    std::ignore = served.console("set 4003,300,7 torch");
    const auto ann = join("ann");
    const std::vector<FarLamp> lamps = summary_for(*ann, {coarsest_summary})->lamps;
    ASSERT_EQ(lamps.size(), 1);
    EXPECT_EQ(lamps[0].position, (BlockPos{4003, 300, 7}));
    EXPECT_EQ(lamps[0].glow, glm::ivec3(15, 13, 9));
}

TEST_F(Together, AGuestsSummariesFollowTheEditsAndCostNothingOnBareLand) {
    const auto ann = join("ann");
    for (const char* const line : {"fill 0,0,0:999,9,999 bricks", "set 70,90,70 gold", "undo"}) {
        std::ignore = served.console(line);
        ASSERT_TRUE(eventually([&] { return ann->edits()->has_edits({}, {}); }));
        const SummarySquare square{7};
        const auto save = store::Save::open_to_read(served.save());
        EXPECT_TRUE(*summary_for(*ann, square) ==
                    *save->summaries({&square, 1}, std::chrono::steady_clock::time_point::max()).at(0));
    }
    served.process->signal(SIGSTOP);
    EXPECT_TRUE(summary_for(*ann, {7, -1, -1})->cells.empty());
    served.process->signal(SIGCONT);
}

TEST_F(Together, EditAndProbeTakeTheServersAddress) {
    const std::string url = served.address.url();
    const testing::Outcome edited = testing::run_fieldstone(
        {"edit", url, "set 1,2,3 glass", "players", "seed 4", "set 1,3,3 glass"}, served.environment("ann"));
    EXPECT_EQ(edited.output, "ok set: 1 block\nok players: player (builder, editing)\n");
    EXPECT_THAT(edited.errors, HasSubstr("command 3: only an admin"));
    EXPECT_EQ(edited.status, 1);
    EXPECT_EQ(
        testing::run_fieldstone({"probe", url, "--box", "0,0,0:9,9,9", "--list"}, served.environment("bob")).output,
        "1 2 3 glass\n");

    const auto cy = join("cy");
    served.process->signal(SIGTERM);
    EXPECT_EQ(served.process->wait(), 0);
    EXPECT_EQ(loss_of(*cy), "the server has shut down");
    EXPECT_EQ(testing::run_fieldstone({"probe", url, "--box", "0,0,0:1,1,1"}, served.environment("bob")).status, 1);
}

}  // namespace
}  // namespace fieldstone::net
