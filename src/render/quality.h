#pragma once

#include "fieldstone/renderer.h"
#include "world/world_streamer.h"

namespace fieldstone::render {

/// The rendering settings that a `Quality` stands for.
struct Effects {
    /// The samples in each pixel. Above 1, the scene is drawn as linear light and gets bloom. Otherwise the scene goes
    /// straight to the screen.
    int samples = 1;
    int shadow_cascades = 0;
    int shadow_texels = 0;   ///< along the side of one cascade
    int shadow_taps = 0;     ///< along the side of the filter
    int far_light_side = 0;  ///< the cells along each level of `FarLight`: 0 for none, and a power of two if direct
    int cloud_layers = 1;
    int reflection_steps = 0;  ///< of screen-space reflections; with 0, water mirrors only the sky
    int leaf_reach = 20;       ///< within this many blocks, leaves have gaps
    int plant_reach = 36;      ///< within this many blocks, plants are drawn

    // Blocks with fewer pixels than these limits are drawn in one colour, and from the coarse quads, respectively.
    double untextured_pixels = 0;
    double coarse_pixels = 0;

    double widest_pixels = 8;  ///< the most for a column of distant terrain in the middle of the screen
    int memory_budget = 256;   ///< in MiB

    bool is_still = false;     ///< the scene is left as linear light, with the albedo in its alpha
    bool is_parallel = false;  ///< for an isometric still

    [[nodiscard]] static Effects of(Quality quality);

    /// These effects for a sky. One without days has no shadows.
    [[nodiscard]] Effects under(const Sky& sky) const;

    /// Whether the scene is drawn straight to the screen, with no target in between.
    [[nodiscard]] bool is_direct() const { return samples == 1 && !is_still; }

    /// The detail and the memory to ask of the world for frames of a height in pixels. `budget` is in MiB, or 0 for the
    /// default.
    [[nodiscard]] world::DetailRequest detail_request(const Camera& camera, int height, int budget) const;

    friend bool operator==(const Effects&, const Effects&) = default;
};

}  // namespace fieldstone::render
