#include "sound/synthesis.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sound/clips.h"

namespace fieldstone::sound {
namespace {

constexpr double radians_per_hertz = 2 * std::numbers::pi / sample_rate;
constexpr double highest_hertz = 0.42 * sample_rate;

/// Adds a wave under a partial's envelope, until that has fallen by 60 dB.
template <typename Wave>
void add_enveloped(Signal& signal, const Partial& partial, Wave wave) {
    const std::size_t first = samples_in(partial.start);
    const std::size_t end = first + samples_in(7 * partial.decay);
    signal.resize(std::max(signal.size(), end));
    const double decay_step = std::exp(-1 / (partial.decay * sample_rate));
    const double attack_step = std::exp(-1 / (partial.attack * sample_rate));
    double level = partial.gain;
    double closed = 1;
    for (std::size_t index = first; index < end; ++index) {
        signal[index] += wave() * level * (1 - closed);
        level *= decay_step;
        closed = closed > 1e-6 ? closed * attack_step : 0;
    }
}

/// A sine wave with no call of `sin` for each sample: a point that turns on a circle.
class Oscillator {
public:
    /// The frequency goes up by `rise` each second.
    Oscillator(double hertz, double rise)
        : step_(2 * std::sin(hertz * radians_per_hertz / 2)), rise_(rise * radians_per_hertz / sample_rate) {}

    double operator()() {
        cosine_ -= step_ * sine_;
        sine_ += step_ * cosine_;
        step_ += rise_;
        return sine_;
    }

private:
    double step_;
    double rise_;
    double sine_ = 0;
    double cosine_ = 1;
};

}  // namespace

void BandFilter::tune(double hertz, double q) {
    slope_ = std::tan(std::min(hertz, highest_hertz) * radians_per_hertz / 2);
    feedback_ = 1 / (1 + slope_ * (slope_ + 1 / q));
    gain_ = 1 / std::sqrt(slope_ * feedback_ * q);
}

std::size_t samples_in(double seconds) {
    return static_cast<std::size_t>(seconds * sample_rate);
}

/// A second filter steepens the band's skirts, which would otherwise hiss.
void add_noise(Signal& signal, const Partial& partial, double q, Dice& dice) {
    BandFilter first(partial.hertz, q);
    BandFilter second(partial.hertz, 0.7);
    const double gain = std::sqrt(std::min(0.5, partial.hertz * radians_per_hertz));
    add_enveloped(signal, partial, [&] { return gain * second.pass(first.pass(dice.between(-1, 1))); });
}

void add_mode(Signal& signal, const Partial& partial) {
    if (partial.hertz < highest_hertz) {
        add_enveloped(signal, partial, Oscillator(partial.hertz, 0));
    }
}

void add_bubble(Signal& signal, double start, double gain, double hertz) {
    const double damping = 0.043 * hertz + 0.0014 * std::pow(hertz, 1.5);
    add_enveloped(signal, {start, gain, hertz, 1 / damping}, Oscillator(hertz, 0.1 * hertz * damping));
}

void remove_rumble(Signal& signal) {
    constexpr double share = 40 * radians_per_hertz;
    signal.resize(signal.size() + samples_in(0.02));
    double low = 0;
    for (double& sample : signal) {
        low += share * (sample - low);
        sample -= low;
    }
}

void set_loudness(Signal& signal, double loudness) {
    constexpr double highest_peak = 0.7;
    const std::size_t window = samples_in(0.1);
    double energy = 0;
    double most_energy = 0;
    double peak = 0;
    for (std::size_t index = 0; index < signal.size(); ++index) {
        const double leaving = index >= window ? signal[index - window] : 0;
        energy += signal[index] * signal[index] - leaving * leaving;
        most_energy = std::max(most_energy, energy);
        peak = std::max(peak, std::abs(signal[index]));
    }
    const double gain = std::min(loudness / std::sqrt(most_energy / static_cast<double>(window)), highest_peak / peak);
    for (double& sample : signal) {
        sample *= gain;
    }
}

}  // namespace fieldstone::sound
