#include "render/quality.h"

#include <glm/trigonometric.hpp>

#include "base/text.h"
#include "fieldstone/error.h"
#include "render/sky/atmosphere.h"

namespace fieldstone {

Quality quality_named(std::string_view name) {
    return static_cast<Quality>(index_of_name("quality", name, quality_names));
}

namespace render {

Effects Effects::of(Quality quality) {
    switch (quality) {
        case Quality::balanced:
            return {.samples = 2,
                    .shadow_cascades = 3,
                    .shadow_texels = 1536,
                    .shadow_taps = 2,
                    .far_light_side = 384,
                    .cloud_layers = 6,
                    .reflection_steps = 18,
                    .leaf_reach = 64,
                    .plant_reach = 96,
                    .coarse_pixels = 3,
                    .widest_pixels = 4,
                    .memory_budget = 1024};
        case Quality::high:
            return {.samples = 4,
                    .shadow_cascades = 4,
                    .shadow_texels = 2048,
                    .shadow_taps = 3,
                    .far_light_side = 512,
                    .cloud_layers = 16,
                    .reflection_steps = 36,
                    .leaf_reach = 112,
                    .plant_reach = 160,
                    .widest_pixels = 2,
                    .memory_budget = 2048};
        default: return {.far_light_side = 256, .untextured_pixels = 8, .coarse_pixels = 8};
    }
}

Effects Effects::under(const Sky& sky) const {
    Effects effects = *this;
    if (!has_days(sky)) {
        effects.shadow_cascades = effects.far_light_side = 0;
    }
    return effects;
}

/// A frame of more than 1,080 rows gets the same detail as a frame of 1,080.
world::DetailRequest Effects::detail_request(const Camera& camera, int height, int budget) const {
    const double pixels_per_block = std::min(height, 1080) / (2 * std::tan(glm::radians(camera.field_of_view) / 2));
    const double detail = pixels_per_block / widest_pixels;
    constexpr double most_detail = (WorldOptions::longest_full_view - chunk_size) / 2.0;
    return {
        detail > world::DetailRange::least_detail ? std::min(detail, most_detail) : world::DetailRange::least_detail,
        static_cast<std::size_t>(budget > 0 ? budget : memory_budget) << 20};
}

}  // namespace render
}  // namespace fieldstone
