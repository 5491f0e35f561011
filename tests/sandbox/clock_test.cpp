#include "edit/clock.h"

#include <gmock/gmock.h>

#include "sandbox/in_the_sandbox.h"
#include "store/save_folder.h"

namespace fieldstone::sandbox {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class TheClock : public InTheSandbox {
protected:
    void SetUp() override { start(Recipe::parse(lawn("0"))); }

    [[nodiscard]] Moment moment() { return sandbox->moment(); }
    [[nodiscard]] static auto saves() { return newest_files(store::user_saves_folder(), ".fsw", 9); }
};

TEST_F(TheClock, GoesRoundIn24MinutesUnlessItIsStopped) {
    EXPECT_EQ(run("time"), "time: 10:00, running");
    sandbox->pass_time({}, 25 * 60);
    EXPECT_EQ(moment().hours, 11);
    EXPECT_EQ(run("/Time STOP"), "time: 11:00, stopped");
    sandbox->pass_time({}, 60);
    EXPECT_EQ(moment().hours, 11);
    EXPECT_EQ(moment().seconds, 26 * 60);
    EXPECT_EQ(run("time noon"), "time: 12:00, stopped");
    EXPECT_EQ(run("time run"), "time: 12:00, running");
}

TEST_F(TheClock, HasHelpCompletionAndCures) {
    EXPECT_THAT(run("help time"), HasSubstr("HH:MM"));
    EXPECT_THAT(sandbox->site().commands().completions("time d"), ElementsAre("dawn", "dusk"));
    EXPECT_THAT(sandbox->site().commands().completions("season w"), ElementsAre("winter"));
    EXPECT_THAT(run("time 25:00"), HasSubstr("'25:00' is not a time"));
    EXPECT_THAT(run("time 6:00 pm"), HasSubstr("'pm' is one word too many"));
    EXPECT_THAT(run("season wintre"), HasSubstr("did you mean 'winter'?"));
    EXPECT_EQ(moment().hours, 10);
}

TEST_F(TheClock, TheKeyGoesRoundTheSeasons) {
    for (const char* notice : {"Autumn", "Winter", "Spring", "Summer"}) {
        sandbox->pass_time({.events = {{Action::Kind::next_season}}}, 0);
        EXPECT_EQ(sandbox->notice(), notice);
    }
}

TEST_F(TheClock, IsSavedButMakesNoFileAndNoStep) {
    run("season winter");
    run("time stop");
    sandbox->build({}, 10);
    sandbox->flush();
    EXPECT_TRUE(saves().empty());
    run("set 5,5,5 gold");
    run("time 21:30");
    EXPECT_EQ(run("undo"), "undo: set");
    sandbox->flush();
    sandbox.reset();

    sandbox.emplace(continue_save(saves().at(0)), WorldOptions{.view = 32});
    EXPECT_EQ(run("time"), "time: 21:30, stopped");
    EXPECT_EQ(run("season"), "season: winter");
}

TEST_F(TheClock, ChangesTheWeatherGraduallyAndKeepsItThroughOtherSettings) {
    EXPECT_EQ(run("weather"), "weather: clear, auto");
    EXPECT_THAT(sandbox->site().commands().completions("weather r"), ElementsAre("rain"));
    EXPECT_THAT(run("weather rainy"), HasSubstr("did you mean 'rain'?"));
    EXPECT_EQ(run("weather Rain"), "weather: rain");
    EXPECT_EQ(moment().weather, WeatherLevels());
    sandbox->pass_time({}, 4);
    sandbox->pass_time({.events = {{Action::Kind::next_season}}}, 0);
    EXPECT_EQ(run("time noon"), "time: 12:00, running");
    EXPECT_EQ(moment().weather, WeatherLevels{.cloud = 0.5});
    sandbox->pass_time({}, 16);
    EXPECT_EQ(moment().weather, WeatherLevels::of(WeatherKind::rain));
    EXPECT_EQ(run("weather auto"), "weather: clear, auto");
}

TEST_F(TheClock, OpensWithTheSavedWeatherSetInAndTheSavedMoon) {
    run("set 5,5,5 gold");
    EXPECT_EQ(run("moon"), "moon: full");
    EXPECT_EQ(run("moon first_quarter"), "moon: first_quarter");
    run("weather snow");
    sandbox->flush();
    sandbox.reset();

    sandbox.emplace(continue_save(saves().at(0)), WorldOptions{.view = 32});
    EXPECT_EQ(moment().weather, WeatherLevels::of(WeatherKind::snow));
    EXPECT_EQ(moment().day, 6);
}

TEST_F(TheClock, FollowsTheClimateOfTheLatestRecipe) {
    Site site = Site::begin(Recipe::parse(lawn("0") + "sky.climate = 'rain'"), home.path());
    EXPECT_EQ(site.clock().moment.weather, WeatherLevels::of(WeatherKind::rain));
    site.set_recipe(Recipe::parse(lawn("0") + "sky.climate = 'fog'"));
    site.pass_time(60);
    EXPECT_EQ(site.clock().moment.weather, WeatherLevels::of(WeatherKind::fog));
    site.run("undo");
    EXPECT_EQ(site.run("weather"), "weather: rain, auto");
    EXPECT_EQ(site.run("weather auto"), "weather: rain, auto");
    EXPECT_THROW(site.set_clock({{.weather = {.rain = 2}}}), Error);
}

TEST_F(TheClock, IsWrittenWhileTheGameGoesOn) {
    run("set 5,5,5 gold");
    sandbox->flush();
    run("season spring");
    run_until([&] { return store::Save::open_to_read(saves().at(0))->setting("season") == "spring"; });
    EXPECT_EQ(store::Save::open_to_read(saves().at(0))->setting("time_runs"), "true");
}

TEST_F(TheClock, HasItsDefaultsWhereTheSaveCannotBeRead) {
    const auto save = store::Save::begin(Recipe::built_in("flat"), home.path());
    save->write(
        {.settings = {{"time", "late"}, {"time_runs", "0"}, {"season", "autumn"}, {"day", "-3"}, {"weather", "hail"}}});
    const WorldClock clock = edit::saved_clock(*save);
    EXPECT_EQ(clock.moment.hours, 10);
    EXPECT_TRUE(clock.is_running);
    EXPECT_EQ(clock.moment.day, 0);
    EXPECT_FALSE(clock.weather);
    EXPECT_EQ(clock.moment.season, Season::autumn);
}

}  // namespace
}  // namespace fieldstone::sandbox
