#include "sound/loops.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace fieldstone::sound {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

// The lengths share no factor, so the loops seldom meet in the same way.
constexpr double wind_seconds = 13;
constexpr double water_seconds = 9;
constexpr double birds_seconds = 23;
constexpr double rain_seconds = 7;
constexpr double roof_seconds = 5;

/// A slow, uneven wave from 0 to 1 that repeats with the loop.
class Swell {
public:
    /// Its slowest part has `cycles` in the loop.
    Swell(int cycles, Dice& dice) : cycles_(cycles) {
        std::ranges::generate(phases_, [&] { return dice.between(0, full_turn); });
    }

    /// `share` is the place in the loop, from 0 to 1.
    [[nodiscard]] double at(double share) const {
        const auto wave = [&](int cycles, double phase) { return std::sin(full_turn * cycles * share + phase); };
        return 0.5 + 0.25 * wave(cycles_, phases_[0]) + 0.17 * wave(cycles_ + 1, phases_[1]) +
               0.08 * wave(3 * cycles_ + 1, phases_[2]);
    }

private:
    int cycles_;
    std::array<double, 3> phases_{};
};

/// A band of noise that rises and grows with a swell.
struct SwellingBand {
    double gain;
    double lowest_hertz;
    double highest_hertz;
    double q;
    double steady = 0.2;  ///< the part of its strength that does not swell
};

/// The noise itself repeats, and the filters run through the loop's end first, so that they meet its start as they will
/// when it comes round.
void add_band(Signal& loop, const SwellingBand& band, const Swell& swell, Dice& dice) {
    constexpr std::size_t samples_between_tunings = 64;
    const std::size_t run_up = samples_in(0.1);
    const auto seed = static_cast<std::uint64_t>(dice.between(0, 1e15));
    BandFilter filter(band.lowest_hertz, band.q);
    const double smoothing = std::min(1.0, 2 * full_turn * band.highest_hertz / sample_rate);
    double smooth = 0;  // takes the hiss off the band's upper skirt
    double gain = 0;
    for (std::size_t count = 0; count < run_up + loop.size(); ++count) {
        const std::size_t index = count < run_up ? loop.size() - run_up + count : count - run_up;
        if (index % samples_between_tunings == 0) {
            const double strength = swell.at(static_cast<double>(index) / static_cast<double>(loop.size()));
            filter.tune(std::lerp(band.lowest_hertz, band.highest_hertz, strength), band.q);
            gain = band.gain * (band.steady + strength * strength);
        }
        smooth += smoothing * (filter.pass(2 * to_unit(scramble(seed + index)) - 1) - smooth);
        loop[index] += count < run_up ? 0 : gain * smooth;
    }
}

/// Moves what has grown past a loop's end to its start.
void wrap_around(Signal& signal, double seconds) {
    const std::size_t length = samples_in(seconds);
    for (std::size_t index = length; index < signal.size(); ++index) {
        signal[index - length] += signal[index];
    }
    signal.resize(length);
}

Signal make_wind(Dice& dice) {
    Signal loop(samples_in(wind_seconds));
    const Swell gusts(2, dice);
    add_band(loop, {1, 130, 380, 0.9}, gusts, dice);
    add_band(loop, {0.45, 420, 900, 5}, gusts, dice);
    add_band(loop, {0.16, 900, 1700, 1.2}, Swell(3, dice), dice);
    set_loudness(loop, 0.085);
    return loop;
}

Signal make_water(Dice& dice) {
    Signal loop;
    const Swell waves(3, dice);
    for (int bubble = 0; bubble < static_cast<int>(130 * water_seconds); ++bubble) {
        const double share = dice.between(0, 1);
        const double hertz = 380 * std::exp2(dice.between(0, 3));
        const double gain = std::pow(dice.between(0.2, 1), 3) * (0.4 + waves.at(share)) * std::sqrt(380 / hertz);
        add_bubble(loop, share * water_seconds, gain, hertz);
    }
    wrap_around(loop, water_seconds);
    add_band(loop, {0.3, 350, 1100, 0.6}, waves, dice);
    set_loudness(loop, 0.055);
    return loop;
}

/// Adds the taps of drops, whose pitches lie up to two octaves above that of `lowest`. Most are faint.
void add_drops(Signal& loop, double seconds, int drops_per_second, const Partial& lowest, Dice& dice) {
    for (int drop = 0; drop < static_cast<int>(drops_per_second * seconds); ++drop) {
        Partial tap = lowest;
        tap.start = dice.between(0, seconds);
        tap.gain *= std::pow(dice.between(0.3, 1), 4);
        tap.hertz *= std::exp2(dice.between(0, 2));
        add_noise(loop, tap, 2.5, dice);
    }
}

/// Near drops tap and drip over the steady rush of the far ones.
Signal make_rain(Dice& dice) {
    Signal loop(samples_in(rain_seconds));
    add_drops(loop, rain_seconds, 700, {.hertz = 1500, .decay = 0.0015, .attack = 0.0002}, dice);
    for (int drip = 0; drip < static_cast<int>(18 * rain_seconds); ++drip) {
        const double start = dice.between(0, rain_seconds);
        const double gain = dice.between(0.02, 0.12);
        add_bubble(loop, start, gain, dice.between(1400, 4200));
    }
    wrap_around(loop, rain_seconds);
    const Swell gusts(2, dice);
    add_band(loop, {0.03, 900, 1100, 0.5, 4}, gusts, dice);
    add_band(loop, {0.03, 3000, 3400, 0.5, 4}, gusts, dice);
    set_loudness(loop, 0.075);
    return loop;
}

/// A roof turns the drops into dull thuds, and keeps out the hiss.
Signal make_rain_on_roof(Dice& dice) {
    Signal loop(samples_in(roof_seconds));
    add_drops(loop, roof_seconds, 160, {.hertz = 170, .decay = 0.007, .attack = 0.002}, dice);
    wrap_around(loop, roof_seconds);
    add_band(loop, {0.035, 280, 340, 0.7, 4}, Swell(2, dice), dice);
    set_loudness(loop, 0.045);
    return loop;
}

/// A phrase of like notes, each of which glides.
struct Song {
    double hertz;
    double glide;    ///< the share by which a note rises from its start to its end
    double warble;   ///< the depth of a quick vibrato, as a share
    double wander;   ///< the share by which notes differ
    double fall;     ///< the share by which the whole phrase falls
    double seconds;  ///< of one note
    double gap;
    int notes;
};

constexpr auto songs = std::to_array<Song>({
    {2500, 0.18, 0.015, 0.2, 0, 0.15, 0.06, 5},    // a fluting thrush
    {4600, -0.3, 0, 0.02, 0.25, 0.045, 0.03, 13},  // a finch's falling trill
    {3700, -0.06, 0, 0.01, 0.16, 0.2, 0.1, 2},     // a tit's two notes
    {3300, 0.35, 0.04, 0.12, 0.1, 0.08, 0.09, 4},  // a warbler
});

void add_note(Signal& signal, const Song& song, double start, double gain, double hertz) {
    constexpr double warble_hertz = 38;
    const std::size_t first = samples_in(start);
    const std::size_t length = samples_in(song.seconds);
    signal.resize(std::max(signal.size(), first + length));
    double phase = 0;
    for (std::size_t index = 0; index < length; ++index) {
        const double share = static_cast<double>(index) / static_cast<double>(length);
        const double warble = song.warble * std::sin(full_turn * warble_hertz * song.seconds * share);
        phase += full_turn * hertz * (1 + song.glide * share * (2 - share) + warble) / sample_rate;
        const double arch = 4 * share * (1 - share);
        signal[first + index] += gain * arch * arch * std::sin(phase);
    }
}

/// Faint echoes set the birds among trees.
void add_echoes(Signal& signal) {
    for (const double seconds : {0.043, 0.071, 0.113}) {
        const std::size_t delay = samples_in(seconds);
        signal.resize(signal.size() + 4 * delay);
        for (std::size_t index = delay; index < signal.size(); ++index) {
            signal[index] += 0.16 * signal[index - delay];
        }
    }
}

Signal make_birds(Dice& dice) {
    constexpr int phrases = 11;
    Signal loop;
    for (int phrase = 0; phrase < phrases; ++phrase) {
        const Song& song = songs[(phrase + phrase / 5) % songs.size()];
        const double gain = dice.between(0.3, 1);
        const double hertz = dice.about(song.hertz, 0.07);
        double start = (phrase + dice.between(0, 0.7)) * birds_seconds / phrases;
        for (int note = 0; note < song.notes; ++note) {
            const double fallen = song.fall * note / (song.notes - 1);
            const double note_hertz = dice.about(hertz * (1 - fallen), song.wander);
            add_note(loop, song, start, dice.about(gain, 0.25), note_hertz);
            start += song.seconds + dice.about(song.gap, 0.2);
        }
    }
    add_echoes(loop);
    wrap_around(loop, birds_seconds);
    set_loudness(loop, 0.04);
    return loop;
}

}  // namespace

Signal make_loop(Ambience ambience, Dice& dice) {
    switch (ambience) {
        case Ambience::wind: return make_wind(dice);
        case Ambience::water: return make_water(dice);
        case Ambience::birds: return make_birds(dice);
        case Ambience::rain: return make_rain(dice);
        case Ambience::rain_on_roof: return make_rain_on_roof(dice);
    }
    return {};
}

}  // namespace fieldstone::sound
