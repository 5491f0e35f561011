// Footsteps and the survey of the ambience, on grids that are given by functions.

#include <gmock/gmock.h>

#include "sandbox/hearing/ambience_survey.h"
#include "sandbox/hearing/footsteps.h"
#include "support/grids.h"

namespace fieldstone::sandbox {
namespace {

using sound::Ambience;
using sound::Effect;

/// Stone to the west of x = 0, then ten blocks of wooden slabs, and from x = 10 a sea.
std::optional<Block> quay(BlockPos at) {
    if (at.y >= 0 || at.y < -6) {
        return testing::stone_if(at.y < 0);
    }
    return at.x < 0 ? blocks::stone : at.x < 10 ? Block::named("planks_slab[type=top]") : blocks::water;
}

std::vector<SoundEvent> sounds_between(glm::dvec3 from, glm::dvec3 to, bool is_flying = false, int frames = 120) {
    const testing::FunctionGrid grid(quay);
    Footsteps steps;
    std::vector<SoundEvent> events;
    for (int frame = 0; frame <= frames; ++frame) {
        if (const auto event = steps.follow(grid, from + (to - from) * (1.0 * frame / frames), is_flying)) {
            events.push_back(*event);
        }
    }
    return events;
}

TEST(Footsteps, FallEveryStrideAtAnyFrameRateAndSoundLikeTheGround) {
    for (const int frames : {30, 600}) {
        const std::vector<SoundEvent> events = sounds_between({-8, 0, 0.5}, {8, 0, 0.5}, false, frames);
        ASSERT_EQ(events.size(), 8);
        for (const SoundEvent& event : events) {
            EXPECT_EQ(event.effect, Effect::step);
            EXPECT_EQ(event.material, event.position.x < 0 ? sound::Material::stone : sound::Material::wood);
        }
    }
}

TEST(Footsteps, AreSilentAtRestInFlightAndAfterATeleport) {
    EXPECT_TRUE(sounds_between({-8, 0, 0}, {-8, 0, 0}).empty());
    EXPECT_TRUE(sounds_between({-8, 0, 0}, {8, 0, 0}, true).empty());
    EXPECT_TRUE(sounds_between({-8, 30, 0}, {20, -2, 0}, false, 1).empty());
}

TEST(Footsteps, LandOnceAndLouderFromHigherUp) {
    const std::vector<SoundEvent> jump = sounds_between({-3, 1.25, 0}, {-3, 0, 0});
    const std::vector<SoundEvent> fall = sounds_between({-3, 5, 0}, {-3, 0, 0});
    ASSERT_EQ(jump.size(), 1);
    ASSERT_EQ(fall.size(), 1);
    EXPECT_GT(fall[0].gain, jump[0].gain);
}

TEST(Footsteps, SplashIntoWaterAndThenWade) {
    const std::vector<SoundEvent> dive = sounds_between({15, 4, 0}, {15, -3, 0});
    ASSERT_EQ(dive.size(), 1);
    EXPECT_EQ(dive[0].effect, Effect::splash);
    EXPECT_THAT(
        sounds_between({15, -1, 0}, {25, -1, 0}),
        ::testing::AllOf(::testing::SizeIs(4), ::testing::Each(::testing::Field(&SoundEvent::effect, Effect::wading))));
}

sound::LoopLevel level_of(Ambience ambience, const testing::FunctionGrid::Function& land, glm::dvec3 ear,
                          const Moment& moment = {}) {
    AmbienceSurvey survey;
    for (int frame = 0; frame < 40; ++frame) {
        survey.advance(testing::FunctionGrid(land), ear, 1.0 / 60);
    }
    return survey.levels(Sky(), moment)[clip_of(ambience)];
}

TEST(TheAmbience, HasWindOnHeightsButNotOnAPlainIndoorsOrInACave) {
    const auto plateau = [](BlockPos at) {
        const bool is_roof = at.y == 204 && at.x > 100;
        const bool is_cave = at.y > 170 && at.y < 190;
        return is_roof ? Block::named("glass") : testing::stone_if(at.y < 200 && !is_cave);
    };
    EXPECT_EQ(level_of(Ambience::wind, quay, {-50, 1.6, 0}).gain, 0);
    EXPECT_GT(level_of(Ambience::wind, quay, {-50, 20, 0}).gain, 0.3) << "high above low land";
    EXPECT_GT(level_of(Ambience::wind, plateau, {0, 201.6, 0}).gain, 0.9);
    EXPECT_EQ(level_of(Ambience::wind, plateau, {110, 201.6, 0}).gain, 0);
    EXPECT_EQ(level_of(Ambience::wind, plateau, {0, 172.6, 0}).gain, 0);
}

TEST(TheAmbience, HasWaterFromTheSideOfTheShoreButNotThroughTheGround) {
    const sound::LoopLevel on_shore = level_of(Ambience::water, quay, {9, 1.6, 0});
    const sound::LoopLevel inland = level_of(Ambience::water, quay, {-2, 1.6, 0});
    EXPECT_GT(on_shore.gain, 0.8);
    EXPECT_GT(inland.gain, 0.05);
    EXPECT_LT(inland.gain, 0.5);
    EXPECT_GT(sound::pan_of(inland.direction, 0), 0.5);
    EXPECT_EQ(level_of(Ambience::water, quay, {-30, 1.6, 0}).gain, 0);
    const auto buried_lake = [](BlockPos at) { return at.y < -3 ? blocks::water : testing::stone_if(at.y < 0); };
    EXPECT_EQ(level_of(Ambience::water, buried_lake, {0, 1.6, 0}).gain, 0);
}

TEST(TheAmbience, HasBirdsNearTreesByDay) {
    const auto wood = [](BlockPos at) {
        return at.y == 6 && at.x < 0 ? Block::named("leaves") : testing::stone_if(at.y < 0);
    };
    EXPECT_GT(level_of(Ambience::birds, wood, {-5, 1.6, 0}, {.hours = 9}).gain, 0.9);
    EXPECT_LT(level_of(Ambience::birds, wood, {-5, 1.6, 0}, {.season = Season::winter}).gain, 0.4);
    EXPECT_EQ(level_of(Ambience::birds, wood, {-5, 1.6, 0}, {.hours = 23}).gain, 0);
    EXPECT_EQ(level_of(Ambience::birds, wood, {30, 1.6, 0}, {.hours = 9}).gain, 0);
}

TEST(TheAmbience, HasRainInTheOpenItsThudsUnderARoofAndNeitherDeepInACave) {
    const auto land = [](BlockPos at) {
        const bool is_roof = at.y == 4 && at.x > 100;
        const bool is_cave = at.y > -30 && at.y < -20;
        return testing::stone_if(is_roof || (at.y < 0 && !is_cave));
    };
    const auto gains_at = [&](glm::dvec3 ear, const WeatherLevels& weather) {
        return std::pair(level_of(Ambience::rain, land, ear, {.weather = weather}).gain,
                         level_of(Ambience::rain_on_roof, land, ear, {.weather = weather}).gain);
    };
    EXPECT_EQ(gains_at({0, 1.6, 0}, {.rain = 1}), std::pair(1.0, 0.0));
    EXPECT_EQ(gains_at({0, 1.6, 0}, {.rain = 0.25}), std::pair(0.25, 0.0));
    EXPECT_EQ(gains_at({110, 1.6, 0}, {.rain = 0.5}), std::pair(0.0, 0.5));
    EXPECT_EQ(gains_at({0, -27, 0}, {.rain = 1}), std::pair(0.0, 0.0));
    EXPECT_EQ(gains_at({0, 1.6, 0}, WeatherLevels::of(WeatherKind::snow)), std::pair(0.0, 0.0));
}

TEST(TheAmbience, LooksAtFewBlocksInAFrameHoweverLong) {
    int looks = 0;
    const testing::FunctionGrid sky([&](BlockPos) {
        ++looks;
        return blocks::air;
    });
    AmbienceSurvey survey;
    for (int frame = 0; frame < 60; ++frame) {
        survey.advance(sky, {}, 1.0 / 60);
    }
    EXPECT_LT(std::exchange(looks, 0), 60 * 100);
    survey.advance(sky, {}, 1000);
    EXPECT_LT(looks, 1200);
}

}  // namespace
}  // namespace fieldstone::sandbox
