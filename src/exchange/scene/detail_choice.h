#pragma once

#include "exchange/scene/painted_surface.h"

namespace fieldstone::exchange::scene {

/// The most steps of progress that `choose_surface` takes.
inline constexpr std::uint64_t steps_to_choose_surface = 80;

/// How to mesh a job that will be simplified to a budget. If the job is smooth, has no edits and no detail of its own,
/// and would have many times as many triangles, the detail is the coarsest power of two that keeps its thin parts.
[[nodiscard]] SceneSurfaceOptions choose_surface(const ExportJob& job, std::uint64_t budget);

}  // namespace fieldstone::exchange::scene
