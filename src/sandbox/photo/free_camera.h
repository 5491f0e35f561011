#pragma once

#include <array>

#include "fieldstone/renderer.h"
#include "sandbox/actions.h"

namespace fieldstone::sandbox {

/// The steps of a free camera's speed, in blocks a second.
inline constexpr std::array camera_speeds{0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0};

/// Turns a camera, and flies it `blocks` far as the intent says: through anything, and within the world's limit. It
/// has no inertia, so that it rests as soon as the keys do. A narrow view turns more slowly.
void fly_camera(Camera& camera, const Intent& intent, Look turn, double blocks);

}  // namespace fieldstone::sandbox
