#include "sound/clips.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <gmock/gmock.h>

#include "sound/heard.h"
#include "support/errors.h"

namespace fieldstone::sound {
namespace {

using Clip = std::vector<std::int16_t>;

const std::vector<Clip>& all_clips() {
    static const std::vector<Clip> clips = [] {
        std::vector<Clip> made(clip_count);
        std::ranges::generate(made, [clip = 0]() mutable { return synthesise(clip++); });
        return made;
    }();
    return clips;
}

/// The root mean square of the steps between samples, over that of the samples. It grows with the pitch.
double brightness_of(const Clip& clip) {
    double steps = 0;
    double values = 0;
    for (std::size_t index = 1; index < clip.size(); ++index) {
        steps += std::pow(clip[index] - clip[index - 1], 2);
        values += std::pow(clip[index], 2);
    }
    return std::sqrt(steps / values);
}

TEST(Clips, AreAudibleLeaveHeadroomAndHaveNoOffset) {
    for (int number = 0; number < clip_count; ++number) {
        const Clip& clip = all_clips()[number];
        const auto [lowest, highest] = std::ranges::minmax(clip);
        EXPECT_GT(std::max<int>(-lowest, highest), 2'000) << number;
        EXPECT_LT(std::max<int>(-lowest, highest), 23'000) << number;
        EXPECT_NEAR(std::accumulate(clip.begin(), clip.end(), 0.0) / static_cast<double>(clip.size()), 0, 10) << number;
    }
}

TEST(Clips, OfEffectsStartAndEndInSilence) {
    for (int number = ambience_count; number < clip_count; ++number) {
        EXPECT_EQ(all_clips()[number].front(), 0) << number;
        EXPECT_NEAR(all_clips()[number].back(), 0, 2) << number;
    }
}

TEST(Clips, OfLoopsBendNoMoreAtTheSeamThanJustBesideIt) {
    for (int number = 0; number < ambience_count; ++number) {
        const Clip& clip = all_clips()[number];
        const auto at = [&](int index) { return clip[(index + clip.size()) % clip.size()]; };
        const auto bend = [&](int index) { return std::abs(at(index - 1) - 2 * at(index) + at(index + 1)); };
        int sharpest = 0;
        for (int index = 2; index < 200; ++index) {
            sharpest = std::max({sharpest, bend(index), bend(-1 - index)});
        }
        EXPECT_LE(std::max(bend(-1), bend(0)), sharpest) << number;
    }
}

TEST(Clips, AllDifferAndEachIsAlwaysTheSame) {
    EXPECT_EQ(std::set(all_clips().begin(), all_clips().end()).size(), clip_count);
    EXPECT_EQ(synthesise(17), all_clips()[17]);
    EXPECT_EQ(clip_of(Effect::building, Material::stone, variant_count - 1), clip_count - 1);
    EXPECT_THAT(testing::error_of([] { return synthesise(clip_count); }), ::testing::HasSubstr("there is no sound"));
}

TEST(Clips, OfGlassAreBrighterThanOfWoodAndOfWoolDullerThanOfGravel) {
    for (int variant = 0; variant < variant_count; ++variant) {
        const auto brightness = [&](Material material) {
            return brightness_of(all_clips()[clip_of(Effect::breaking, material, variant)]);
        };
        EXPECT_GT(brightness(Material::glass), 2 * brightness(Material::wood));
        EXPECT_GT(brightness(Material::gravel), 2 * brightness(Material::wool));
    }
}

TEST(Clips, OfRainAreSteadyAndFarDullerUnderARoof) {
    const Clip& open = all_clips()[clip_of(Ambience::rain)];
    const Clip& roofed = all_clips()[clip_of(Ambience::rain_on_roof)];
    EXPECT_GT(brightness_of(open), 4 * brightness_of(roofed));
    for (const Clip& clip : {open, roofed}) {
        std::vector<double> energies(clip.size() / (sample_rate / 2));
        for (std::size_t index = 0; index < clip.size(); ++index) {
            energies.at(index / (sample_rate / 2)) += std::pow(clip[index], 2);
        }
        EXPECT_LT(std::ranges::max(energies), 2.5 * std::ranges::min(energies));
    }
}

TEST(SoundMaterial, FollowsTheKindAndWholeWordsOfTheName) {
    const std::vector<std::pair<std::string, Material>> cases{
        {"sandstone", Material::stone},
        {"#ff0000", Material::stone},
        {"sand", Material::sand},
        {"birch_planks_stairs", Material::wood},
        {"log[axis=x]", Material::wood},
        {"grass", Material::soil},
        {"tall_grass", Material::leaves},
        {"pine_leaves", Material::leaves},
        {"red_glass_pane", Material::glass},
        {"rusted_iron", Material::metal},
        {"red_wool_carpet", Material::wool},
        {"snow", Material::snow},
    };
    for (const auto& [name, material] : cases) {
        EXPECT_EQ(material_of(Block::named(name)), material) << name;
    }
}

TEST(Pan, IsToTheRightForTheEastWhileFacingNorthAndTurnsWithTheListener) {
    EXPECT_NEAR(pan_of({5, 0, 0}, 0), 1, 1e-9);
    EXPECT_NEAR(pan_of({5, 0, 0}, 90), 0, 1e-9);
    EXPECT_NEAR(pan_of({5, 0, 0}, 180), -1, 1e-9);
    EXPECT_EQ(pan_of({}, 0), 0);
}

}  // namespace
}  // namespace fieldstone::sound
