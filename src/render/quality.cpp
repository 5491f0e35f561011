#include "render/quality.h"

#include <fmt/core.h>

#include "base/text.h"
#include "fieldstone/error.h"

namespace fieldstone {

Quality quality_named(std::string_view name) {
    const std::vector<std::string> names(quality_names.begin(), quality_names.end());
    const auto found = std::ranges::find(names, lower_case(name));
    if (found == names.end()) {
        throw Error(unknown_word("quality", name, names));
    }
    return static_cast<Quality>(found - names.begin());
}

namespace render {

Effects Effects::of(Quality quality) {
    switch (quality) {
        case Quality::balanced:
            return {.samples = 2,
                    .shadow_cascades = 3,
                    .shadow_texels = 1536,
                    .shadow_taps = 2,
                    .cloud_layers = 6,
                    .reflection_steps = 18,
                    .leaf_reach = 64,
                    .plant_reach = 96,
                    .coarse_pixels = 3};
        case Quality::high:
            return {.samples = 4,
                    .shadow_cascades = 4,
                    .shadow_texels = 2048,
                    .shadow_taps = 3,
                    .cloud_layers = 16,
                    .reflection_steps = 36,
                    .leaf_reach = 112,
                    .plant_reach = 160};
        default: return {.untextured_pixels = 7, .coarse_pixels = 5.5};
    }
}

std::string Effects::definitions() const {
    std::string text;
    const auto define = [&](std::string_view name, int value) {
        text += value > 0 ? fmt::format("#define {} {}\n", name, value) : "";
    };
    define("FAST", is_direct() ? 1 : 0);
    define("SHADOW_CASCADES", shadow_cascades);
    define("SHADOW_TAPS", shadow_cascades > 0 ? shadow_taps : 0);
    define("CLOUD_LAYERS", cloud_layers);
    define("REFLECTION_STEPS", reflection_steps);
    define("LEAF_REACH", leaf_reach);
    define("PLANT_REACH", plant_reach);
    return text;
}

}  // namespace render
}  // namespace fieldstone
