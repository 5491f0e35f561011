#pragma once

// Every sound of the game, by number. Each is synthesised, and any thread may ask for one.

#include <cstdint>
#include <vector>

#include "sound/material.h"

namespace fieldstone::sound {

inline constexpr int sample_rate = 32'000;

/// A sound that plays once. Those up to `closing` depend on a material.
enum class Effect : std::uint8_t {
    step,
    placing,
    breaking,
    opening,
    closing,
    wading,
    splash,
    building,  ///< many blocks have changed at once
};

/// A sound that loops.
enum class Ambience : std::uint8_t { wind, water, birds, rain, rain_on_roof };

inline constexpr int material_effect_count = 5;
inline constexpr int effect_count = 8;
inline constexpr int ambience_count = 5;

/// Each effect has this many clips, so that it does not sound the same twice running.
inline constexpr int variant_count = 4;

inline constexpr int clip_count =
    ambience_count + (material_effect_count * material_count + effect_count - material_effect_count) * variant_count;

[[nodiscard]] constexpr int clip_of(Ambience ambience) {
    return static_cast<int>(ambience);
}

/// The material is ignored for an effect that does not depend on one.
[[nodiscard]] int clip_of(Effect effect, Material material, int variant);

/// A clip's samples, in one channel. Throws `Error` unless the number is from 0 to `clip_count - 1`.
[[nodiscard]] std::vector<std::int16_t> synthesise(int clip);

}  // namespace fieldstone::sound
