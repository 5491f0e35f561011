// A knock on a solid is a dull thud, a few modes that ring, and a scatter of grains of noise. The grains follow Cook,
// "Physically informed sonic modeling", 1997. Steps, doors and breaking are patterns of such knocks.

#include "sound/effects.h"

#include <array>
#include <cmath>

namespace fieldstone::sound {
namespace {

struct Timbre {
    struct Thud {
        double gain;
        double hertz;
        double decay;
    } thud;

    struct Ring {
        double gain;
        double hertz;  ///< of the lowest mode
        double decay;
    } ring;

    struct Grains {
        double gain;
        double hertz;
        double decay;
        double q;
        int count;
        double spread;  ///< the time over which they are scattered
    } grains;

    double loudness;  ///< the ear finds high and long sounds louder, and soft things should be quiet
};

/// In the order of `Material`.
constexpr std::array<Timbre, material_count> timbres{{
    {{0.9, 190, 0.012}, {0.45, 620, 0.008}, {0.55, 2100, 0.003, 1.2, 7, 0.03}, 1.0},    // stone
    {{0.7, 150, 0.016}, {1.00, 235, 0.026}, {0.25, 1500, 0.003, 1.5, 3, 0.01}, 1.1},    // wood
    {{1.0, 125, 0.022}, {0, 0, 0}, {0.13, 1500, 0.006, 0.8, 36, 0.11}, 0.95},           // soil
    {{0.4, 140, 0.024}, {0, 0, 0}, {0.10, 2700, 0.010, 0.6, 70, 0.17}, 0.6},            // sand
    {{0.6, 150, 0.018}, {0, 0, 0}, {0.50, 1900, 0.002, 2.5, 55, 0.16}, 0.75},           // gravel
    {{0.4, 130, 0.026}, {0, 0, 0}, {0.36, 950, 0.002, 3.0, 85, 0.20}, 0.75},            // snow
    {{0.6, 230, 0.009}, {0.50, 1650, 0.022}, {0.25, 4200, 0.002, 2.0, 3, 0.01}, 0.75},  // glass
    {{0.8, 170, 0.012}, {0.55, 410, 0.065}, {0.30, 3200, 0.002, 2.0, 3, 0.01}, 0.85},   // metal
    {{1.0, 135, 0.028}, {0, 0, 0}, {0.07, 650, 0.016, 0.7, 10, 0.07}, 0.75},            // wool
    {{0.1, 160, 0.020}, {0, 0, 0}, {0.17, 3600, 0.004, 0.9, 75, 0.21}, 0.5},            // leaves
}};

/// The lowest modes of a free plate are at about these multiples of the first.
constexpr std::array mode_ratios{1.0, 1.47, 2.09, 2.56, 3.71, 5.18};

struct Knock {
    double start = 0;
    double gain = 1;
    double pitch = 1;   ///< a smaller piece sounds higher
    double weight = 1;  ///< the share of the thud
};

void add_knock(Signal& signal, const Timbre& timbre, const Knock& knock, Dice& dice) {
    const auto& [thud, ring, grains, loudness] = timbre;
    const Partial low{knock.start, knock.gain * knock.weight * thud.gain, dice.about(thud.hertz, 0.1), thud.decay,
                      thud.decay / 6};
    add_noise(signal, {low.start, low.gain, 2 * low.hertz, low.decay, low.attack}, 0.7, dice);
    add_mode(signal, {low.start, 0.5 * low.gain, low.hertz, low.decay, low.attack});

    const double lowest = dice.about(ring.hertz * knock.pitch, 0.05);
    for (std::size_t mode = 0; ring.gain > 0 && mode < mode_ratios.size(); ++mode) {
        const double ratio = dice.about(mode_ratios[mode], 0.03);
        add_mode(signal, {knock.start, dice.about(knock.gain * ring.gain / ratio, 0.5) / 2, lowest * ratio,
                          ring.decay / std::sqrt(ratio)});
    }

    for (int grain = 0; grain < grains.count; ++grain) {
        const double late = std::pow(dice.between(0, 1), 1.5);
        const double gain = knock.gain * grains.gain * dice.between(0.3, 1) * (1 - 0.85 * late);
        const double hertz = dice.about(grains.hertz * std::sqrt(knock.pitch), 0.45);
        add_noise(signal, {knock.start + late * grains.spread, gain, hertz, grains.decay, grains.decay / 4}, grains.q,
                  dice);
    }
}

/// The heel, and then the toe.
void add_step(Signal& signal, const Timbre& timbre, Dice& dice) {
    add_knock(signal, timbre, {}, dice);
    add_knock(signal, timbre, {dice.between(0.05, 0.08), dice.between(0.25, 0.4), 1.1, 0.5}, dice);
}

/// A crack, and then the pieces fall.
void add_breaking(Signal& signal, const Timbre& timbre, Dice& dice) {
    add_knock(signal, timbre, {.pitch = 0.9, .weight = 0.8}, dice);
    add_noise(signal, {0, 0.3 * timbre.grains.gain + 0.05, timbre.grains.hertz, 0.035, 0.002}, 0.6, dice);
    const int pieces = timbre.ring.gain > 0 ? 11 : 3;
    for (int piece = 1; piece <= pieces; ++piece) {
        const double late = (piece - dice.between(0, 0.9)) / pieces;
        const double start = 0.015 + late * late * (timbre.ring.gain > 0 ? 0.3 : 0.15);
        add_knock(signal, timbre, {start, dice.about(0.6 - 0.45 * late, 0.3), dice.between(1.1, 2.4), 0.2}, dice);
    }
}

void add_latch(Signal& signal, double start, double gain, Dice& dice) {
    add_noise(signal, {start, gain, 2400, 0.003}, 2, dice);
    add_mode(signal, {start, 0.4 * gain, dice.about(1350, 0.08), 0.009});
    add_mode(signal, {start, 0.25 * gain, dice.about(2900, 0.08), 0.006});
}

/// A hinge sticks and slips, ever faster, and each slip rings the door.
void add_creak(Signal& signal, double start, double seconds, Dice& dice) {
    const double hertz = dice.about(560, 0.12);
    const double rate = dice.about(75, 0.2);
    double time = 0;
    while (time < seconds) {
        const double share = time / seconds;
        const double gain = dice.about(0.6, 0.3) * share * (1 - share);
        add_mode(signal, {start + time, gain, hertz, 0.005});
        add_mode(signal, {start + time, 0.5 * gain, 2.3 * hertz, 0.003});
        time += dice.about(1 / (rate * (1 + 1.2 * share)), 0.06);
    }
}

void add_opening(Signal& signal, const Timbre& timbre, Dice& dice) {
    add_latch(signal, 0, 0.6, dice);
    add_knock(signal, timbre, {dice.about(0.04, 0.2), 0.45, 1.1, 0.5}, dice);
    add_creak(signal, 0.07, dice.about(0.3, 0.15), dice);
}

void add_closing(Signal& signal, const Timbre& timbre, Dice& dice) {
    add_noise(signal, {0, 0.15, 400, 0.03, 0.03}, 0.7, dice);
    add_knock(signal, timbre, {0.05, 1, 0.72, 1.4}, dice);
    add_latch(signal, dice.about(0.105, 0.1), 0.5, dice);
}

/// Spray and bubbles. A `size` of 1 is a body that falls in.
void add_water(Signal& signal, double size, Dice& dice) {
    add_noise(signal, {0, 0.9 * size, 320, 0.05, 0.008}, 0.7, dice);
    add_noise(signal, {0, 0.5, dice.about(1100, 0.2), 0.05 + 0.05 * size, 0.05 - 0.04 * size}, 0.6, dice);
    add_noise(signal, {0.02, 0.25 * size, 3400, 0.13 * size, 0.04}, 0.6, dice);
    for (int bubble = 0; bubble < static_cast<int>(90 * size); ++bubble) {
        const double late = std::pow(dice.between(0, 1), 1.6);
        const double hertz = 330 * std::exp2(dice.between(0, 3.2));
        const double gain = dice.between(0.05, 0.45) * (1 - 0.8 * late) * std::sqrt(330 / hertz);
        add_bubble(signal, 0.03 + late * (0.2 + 0.5 * size), gain, hertz);
    }
}

/// A soft, low thump, as of a load that settles.
void add_building(Signal& signal, Dice& dice) {
    add_mode(signal, {0, 0.5, dice.about(105, 0.1), 0.05, 0.01});
    add_noise(signal, {0, 1, 260, 0.06, 0.02}, 0.7, dice);
    add_knock(signal, timbres[static_cast<std::size_t>(Material::gravel)], {0.03, 0.25, 0.4, 0}, dice);
}

/// Returns the loudness that the effect should have.
double add_effect(Signal& signal, Effect effect, const Timbre& timbre, Dice& dice) {
    switch (effect) {
        case Effect::step: add_step(signal, timbre, dice); return 0.05 * timbre.loudness;
        case Effect::placing: add_knock(signal, timbre, {0, 1, 0.85, 1.3}, dice); return 0.1 * timbre.loudness;
        case Effect::breaking: add_breaking(signal, timbre, dice); return 0.12 * timbre.loudness;
        case Effect::opening: add_opening(signal, timbre, dice); return 0.07;
        case Effect::closing: add_closing(signal, timbre, dice); return 0.11;
        case Effect::wading: add_water(signal, 0.25, dice); return 0.045;
        case Effect::splash: add_water(signal, 1, dice); return 0.14;
        case Effect::building: add_building(signal, dice); return 0.1;
    }
    return 0;
}

}  // namespace

Signal make_effect(Effect effect, Material material, Dice& dice) {
    Signal signal;
    const double loudness = add_effect(signal, effect, timbres[static_cast<std::size_t>(material)], dice);
    remove_rumble(signal);
    set_loudness(signal, loudness);
    return signal;
}

}  // namespace fieldstone::sound
