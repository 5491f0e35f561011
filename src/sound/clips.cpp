#include "sound/clips.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "fieldstone/error.h"
#include "sound/effects.h"
#include "sound/loops.h"

namespace fieldstone::sound {
namespace {

constexpr int rows_with_material = material_effect_count * material_count;

/// After the loops, the clips come in rows of `variant_count`.
Signal signal_of(int clip) {
    Dice dice(clip);
    if (clip < ambience_count) {
        return make_loop(static_cast<Ambience>(clip), dice);
    }
    const int row = (clip - ambience_count) / variant_count;
    const int effect =
        row < rows_with_material ? row / material_count : row - rows_with_material + material_effect_count;
    return make_effect(static_cast<Effect>(effect), static_cast<Material>(row % material_count), dice);
}

}  // namespace

int clip_of(Effect effect, Material material, int variant) {
    const int index = static_cast<int>(effect);
    const int row = index < material_effect_count ? index * material_count + static_cast<int>(material)
                                                  : rows_with_material + index - material_effect_count;
    return ambience_count + row * variant_count + variant;
}

std::vector<std::int16_t> synthesise(int clip) {
    if (clip < 0 || clip >= clip_count) {
        throw Error(fmt::format("there is no sound {}; the sounds are 0 to {}", clip, clip_count - 1));
    }
    const Signal signal = signal_of(clip);
    std::vector<std::int16_t> samples(signal.size());
    std::ranges::transform(signal, samples.begin(),
                           [](double value) { return static_cast<std::int16_t>(value * 32'767); });
    return samples;
}

}  // namespace fieldstone::sound
