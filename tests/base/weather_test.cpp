#include <random>

#include <gmock/gmock.h>

#include "base/moon.h"
#include "base/weather_changes.h"

namespace fieldstone {
namespace {

constexpr std::array all_weathers{WeatherKind::clear, WeatherKind::overcast, WeatherKind::fog, WeatherKind::rain,
                                  WeatherKind::snow};

float largest_gap(const WeatherLevels& a, const WeatherLevels& b) {
    return std::max({std::abs(a.cloud - b.cloud), std::abs(a.fog - b.fog), std::abs(a.rain - b.rain),
                     std::abs(a.snow - b.snow), std::abs(a.wetness - b.wetness),
                     std::abs(a.snow_cover - b.snow_cover)});
}

WeatherLevels change_of(WeatherKind from, WeatherKind to, double seconds) {
    WorldClock clock{.moment = {.weather = WeatherLevels::of(from)}, .weather = to};
    clock.advance(seconds);
    return clock.moment.weather;
}

TEST(Weather, GathersCloudsBeforeItRainsAndStopsRainingBeforeTheyPart) {
    using enum WeatherKind;
    EXPECT_EQ(change_of(clear, rain, 4), (WeatherLevels{.cloud = 0.5}));
    EXPECT_EQ(change_of(clear, rain, 11), (WeatherLevels{.cloud = 1, .rain = 0.5, .wetness = 0.3f}));
    EXPECT_EQ(change_of(clear, rain, 20), WeatherLevels::of(rain));
    EXPECT_EQ(change_of(rain, clear, 3), (WeatherLevels{.cloud = 1, .rain = 0.5, .wetness = 1}));
    EXPECT_EQ(change_of(rain, clear, 26), (WeatherLevels{.wetness = 0.5}));
    EXPECT_EQ(change_of(snow, clear, 26), (WeatherLevels{.snow_cover = 0.5}));
}

TEST(Weather, ChangesFromAnyKindToAnyOtherWithoutAJumpAndWithinAMinute) {
    for (const WeatherKind from : all_weathers) {
        for (const WeatherKind to : all_weathers) {
            float jump = 0;
            for (int tenths = 0; tenths < 600; ++tenths) {
                jump = std::max(
                    jump, largest_gap(change_of(from, to, tenths / 10.0), change_of(from, to, (tenths + 1) / 10.0)));
            }
            EXPECT_LT(jump, 0.02);
            EXPECT_EQ(change_of(from, to, 60), WeatherLevels::of(to));
            EXPECT_EQ(nearest_weather(change_of(from, to, 20)), to);
        }
    }
}

TEST(Weather, IsTheSameWhateverTheSizeOfTheSteps) {
    std::mt19937 random(5);
    std::uniform_real_distribution<double> share(0, 1);
    for (std::uint64_t trial = 0; trial < 100; ++trial) {
        const WeatherClimate climate{{1, 1, 1, 1, 1}, trial};
        WorldClock stepped{
            .moment = {.hours = 23.9}, .is_running = trial % 5 != 0, .weather = all_weathers[random() % 5]};
        stepped.advance(5 * share(random));
        stepped.weather = trial % 2 == 0 ? std::nullopt : std::optional(all_weathers[random() % 5]);
        WorldClock leapt = stepped;
        const double seconds = 240.0 * static_cast<double>(trial % 4) + 30 * share(random);
        leapt.advance(seconds, climate);
        for (double left = seconds; left > 0;) {
            const double step = std::min(left, 0.3 * share(random));
            stepped.advance(step, climate);
            left -= step;
        }
        EXPECT_LT(largest_gap(stepped.moment.weather, leapt.moment.weather), 1e-4) << trial;
        EXPECT_NEAR(stepped.moment.hours, leapt.moment.hours, 1e-9) << trial;
        EXPECT_EQ(stepped.moment.day, leapt.moment.day) << trial;
    }
}

TEST(Weather, OfAClimateComesInSpellsByItsSharesAndItsSeed) {
    const WeatherClimate climate{{3, 0, 0, 1, 0}, 7};
    std::array<int, 5> days{};
    int differences = 0;
    for (int day = 0; day < 2000; ++day) {
        const WeatherKind kind = weather_in(climate, {.hours = 8, .day = day});
        ++days.at(static_cast<std::size_t>(kind));
        ASSERT_EQ(weather_in(climate, {.hours = 11.9, .day = day}), kind);
        ASSERT_EQ(weather_in({}, {.day = day}), WeatherKind::clear);
        differences += weather_in({climate.shares, 8}, {.hours = 8, .day = day}) != kind ? 1 : 0;
    }
    EXPECT_NEAR(days[3], 500, 70);
    EXPECT_EQ(days[0] + days[3], 2000);
    EXPECT_NEAR(differences, 750, 100);
}

TEST(TheMoon, WanesWithEachMidnightAndIsFullAgainAfterEight) {
    constexpr double seconds_in_day = 24 * WorldClock::seconds_in_hour;
    WorldClock clock;
    clock.advance(4 * seconds_in_day);
    EXPECT_EQ(moon_name_on(clock.moment.day), "new");
    clock.advance(3.75 * seconds_in_day);
    EXPECT_EQ(clock.moment.day, 8);
    EXPECT_EQ(moon_name_on(clock.moment.day), "full");
    EXPECT_EQ(day_with_moon(21, moon_named("Last_Quarter")), 18);
    clock.advance(1e300);
    EXPECT_GE(clock.moment.day, 0);
}

}  // namespace
}  // namespace fieldstone
