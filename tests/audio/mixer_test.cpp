// What reaches the two ears, as OpenAL's loopback device renders it.

#include "audio/mixer.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <gtest/gtest.h>

#include "base/system.h"
#include "sound/synthesis.h"

namespace fieldstone::audio {
namespace {

using sound::Heard;

/// Each is for the left ear and the right.
struct Measures {
    glm::dvec2 loudness{};  ///< the root mean square
    glm::dvec2 treble{};    ///< the same for the steps between samples
    glm::dvec2 peak{};
};

class ThroughLoopback : public ::testing::Test {
protected:
    static constexpr int frame_samples = Mixer::loopback_rate / 60;

    ThroughLoopback() {
        set_environment("ALSOFT_DRIVERS", "null");  // OpenAL would otherwise look for the user's sound server
        mixer.emplace(Mixer::Output::loopback);
    }

    static Heard crash_at(glm::dvec3 offset, double yaw = 0) {
        return {.yaw = yaw, .cues = {{clip_of(sound::Effect::breaking, sound::Material::gravel, 0), offset}}};
    }

    Measures measure(int count) {
        Measures measures;
        glm::dvec2 before{};
        for (const glm::dvec2 sample : mixer->render(count)) {
            measures.loudness += sample * sample;
            measures.treble += (sample - before) * (sample - before);
            measures.peak = glm::max(measures.peak, glm::abs(sample));
            before = sample;
        }
        return {glm::sqrt(measures.loudness / (1.0 * count)), glm::sqrt(measures.treble / (1.0 * count)),
                measures.peak};
    }

    /// Plays a frame, and listens for long enough that its cues end.
    Measures hear(const Heard& heard, double volume = 100) {
        mixer->play(heard, volume);
        return measure(2 * Mixer::loopback_rate);
    }

    std::optional<Mixer> mixer;
};

TEST_F(ThroughLoopback, ASoundIsLouderInTheEarOnItsSide) {
    const glm::dvec2 east = hear(crash_at({4, 0, 0})).loudness;
    EXPECT_GT(east.y, 2 * east.x);
    EXPECT_GT(east.x, 0.05 * east.y) << "the far ear still hears it";
    const glm::dvec2 west = hear(crash_at({-4, 0, 0})).loudness;
    EXPECT_GT(west.x, 2 * west.y);
    for (const glm::dvec3 offset : {glm::dvec3(0, 0, -4), {0, 0, 4}, {0, -1.6, 0}, {0, 0, 0}}) {
        const glm::dvec2 middle = hear(crash_at(offset)).loudness;
        EXPECT_NEAR(middle.x / middle.y, 1, 0.02);
        EXPECT_GT(middle.x, 0.4 * east.y);
    }
}

TEST_F(ThroughLoopback, TheSidesTurnWithTheListener) {
    const glm::dvec2 facing_south = hear(crash_at({4, 0, 0}, 180)).loudness;
    EXPECT_GT(facing_south.x, 2 * facing_south.y);
    const glm::dvec2 facing_east = hear(crash_at({0, 0, 4}, 90)).loudness;
    EXPECT_GT(facing_east.y, 2 * facing_east.x);
}

TEST_F(ThroughLoopback, ASoundHalvesAtTwiceTheDistanceAndEndsAtEarshot) {
    const auto loudness_at = [&](double distance) { return hear(crash_at({0, 0, -distance})).loudness.x; };
    const double near = loudness_at(4);
    EXPECT_GT(near, 0.005);
    EXPECT_NEAR(loudness_at(8) / near, 0.5, 0.02);
    EXPECT_NEAR(loudness_at(16) / near, 0.25, 0.02);
    EXPECT_LT(loudness_at(32) / near, 0.1);
    EXPECT_LT(loudness_at(sound::earshot), 1e-6);
}

TEST_F(ThroughLoopback, WaterTakesTheTrebleUntilTheListenerComesUp) {
    Heard heard = crash_at({0, 0, -2});
    const Measures in_air = hear(heard);
    heard.is_muffled = true;
    const Measures in_water = hear(heard);
    EXPECT_LT(in_water.treble.x, 0.25 * in_air.treble.x);
    EXPECT_GT(in_water.loudness.x, 0.3 * in_air.loudness.x) << "the share that is bass varies with the clip's seed";
    heard.is_muffled = false;
    EXPECT_NEAR(hear(heard).treble.x / in_air.treble.x, 1, 0.02);
}

TEST_F(ThroughLoopback, HalfTheVolumeIsAQuarterOfTheAmplitudeAndNoneIsSilence) {
    const Heard heard = crash_at({0, 0, -2});
    const double full = hear(heard, 100).loudness.x;
    EXPECT_NEAR(hear(heard, 50).loudness.x / full, 0.25, 0.01);
    EXPECT_LT(hear(heard, 0).peak.x, 1e-6);
}

TEST_F(ThroughLoopback, ALoopComesFromItsDirectionAndGoesOnUntilItsLevelIsZero) {
    Heard heard;
    heard.loops[clip_of(sound::Ambience::water)] = {1, {-1, 0.8, 0}};
    mixer->play(heard, 100);
    std::ignore = mixer->render(20 * Mixer::loopback_rate);
    const glm::dvec2 later = measure(Mixer::loopback_rate).loudness;
    EXPECT_GT(later.x, 0.005);
    EXPECT_GT(later.x, 1.5 * later.y);
    std::ignore = hear({});
    EXPECT_LT(measure(frame_samples).peak.x, 1e-6);
}

/// OpenAL's limiter alone would flatten peaks at 1.
constexpr double unclipped_peak = 0.99;

TEST_F(ThroughLoopback, NothingClipsWhenEveryVoicePlaysTheSameClipInPhase) {
    for (int clip = sound::ambience_count; clip < sound::clip_count; clip += 13) {
        const double peak = hear({.cues = std::vector<sound::Cue>(100, {clip, {1, 0, 0}, 2})}).peak.y;
        EXPECT_GT(peak, 0.5) << clip;
        EXPECT_LT(peak, unclipped_peak) << clip;
    }
}

TEST_F(ThroughLoopback, NothingClipsWhileACrowdComesAndGoesInOneEar) {
    Heard crowd;
    crowd.loops.fill({1, {1, 0, 0}});
    sound::Dice dice(1);
    double peak = 0;
    for (int frame = 0; frame < 2000; ++frame) {
        crowd.cues.resize(frame % 100 < 20 ? frame % 9 : 0);
        for (sound::Cue& cue : crowd.cues) {
            const int clip = static_cast<int>(dice.between(sound::ambience_count, sound::clip_count));
            cue = {clip, {1, 0, 0}, dice.between(1, 2), dice.about(1, 0.06)};
        }
        mixer->play(crowd, 100);
        peak = std::max(peak, measure(frame_samples).peak.y);
    }
    EXPECT_GT(peak, 0.4);
    EXPECT_LT(peak, unclipped_peak);
}

}  // namespace
}  // namespace fieldstone::audio
