#pragma once

// The parts that sounds are synthesised from. Times are in seconds, and frequencies in hertz.

#include <cstdint>
#include <vector>

#include "base/hash.h"

namespace fieldstone::sound {

/// Samples at `sample_rate`, from -1 to 1 once their loudness is set.
using Signal = std::vector<double>;

/// Random numbers that follow from a seed alone, on every system.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(scramble(seed)) {}

    [[nodiscard]] double between(double least, double most) {
        return least + (most - least) * to_unit(scramble(++state_));
    }

    /// A value that is off by up to a share of itself.
    [[nodiscard]] double about(double value, double share) { return value * between(1 - share, 1 + share); }

private:
    std::uint64_t state_;
};

/// A state-variable filter that may be tuned while it runs (Zavalishin, "The Art of VA Filter Design", 2012).
class BandFilter {
public:
    /// The higher `q`, the narrower the band.
    BandFilter(double hertz, double q) { tune(hertz, q); }
    void tune(double hertz, double q);

    /// Takes one sample, and gives the next of the band. White noise comes out about as strong as it went in.
    [[nodiscard]] double pass(double sample) {
        const double band = (slope_ * (sample - low_state_) + band_state_) * feedback_;
        band_state_ = 2 * band - band_state_;
        low_state_ += 2 * slope_ * band;
        return band * gain_;
    }

private:
    double slope_ = 0;
    double feedback_ = 0;
    double gain_ = 0;
    double band_state_ = 0;
    double low_state_ = 0;
};

/// A part of a sound that starts, and then dies away. A signal grows to hold the whole of it.
struct Partial {
    double start = 0;
    double gain = 1;
    double hertz = 1000;
    double decay = 0.01;  ///< the time in which it falls to 1/e
    double attack = 0.0005;
};

[[nodiscard]] std::size_t samples_in(double seconds);

/// Adds a band of noise.
void add_noise(Signal& signal, const Partial& partial, double q, Dice& dice);

/// Adds a sine wave, which is one mode of a body that has been struck.
void add_mode(Signal& signal, const Partial& partial);

/// Adds the rising note of a bubble (van den Doel, "Physically based models for liquid sounds", 2005).
void add_bubble(Signal& signal, double start, double gain, double hertz);

/// Removes what is too low to be heard, and with it any constant offset.
void remove_rumble(Signal& signal);

/// Scales a signal so that its loudest tenth of a second has the root mean square `loudness`, or less if a sample would
/// then pass 0.7.
void set_loudness(Signal& signal, double loudness);

}  // namespace fieldstone::sound
