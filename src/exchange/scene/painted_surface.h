#pragma once

#include "exchange/surface/surface.h"

namespace fieldstone::exchange::scene {

struct SceneSurfaceOptions {
    double detail = 1;
    bool has_bulges = true;

    /// Blocks are not merged, and faces under water have the `under_water_bit`.
    bool is_for_simplifying = false;
};

/// The ground, the water and the buildings of a job, as blocks or smoothly, with the textures of their blocks. The
/// colour of a vertex is the `index` of its block. The job must outlive the surface.
[[nodiscard]] std::unique_ptr<Surface> make_scene_surface(const ExportJob& job, const SceneSurfaceOptions& options);

/// How often such a surface advances the progress for each section.
[[nodiscard]] inline std::uint64_t steps_in_section(const ExportOptions& options) {
    return options.is_smooth ? 2 : 1;
}

}  // namespace fieldstone::exchange::scene
