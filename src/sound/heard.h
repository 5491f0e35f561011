#pragma once

// What is heard in one frame. The game decides that, and OpenAL or the browser plays it.

#include <array>
#include <vector>

#include "sound/clips.h"

namespace fieldstone::sound {

/// In blocks. Nothing is heard from further away.
inline constexpr double earshot = 40;

/// A clip that starts now, and plays once.
struct Cue {
    int clip = 0;
    glm::dvec3 offset{};  ///< from the listener, along the world's axes
    double gain = 1;      ///< before the distance is counted
    double pitch = 1;
};

struct LoopLevel {
    double gain = 0;
    glm::dvec3 direction{0, 1, 0};  ///< the steeper it is, the more the sound comes from all around
};

struct Heard {
    double yaw = 0;  ///< the way that the listener faces, as in `Look`
    bool is_muffled = false;
    std::vector<Cue> cues;
    std::array<LoopLevel, ambience_count> loops;  ///< by `clip_of` their ambience
};

/// The share of a sound's amplitude that is left at a distance: all within a few blocks, and none at `earshot`.
[[nodiscard]] double gain_at(double distance);

/// Where a sound lies between the ears of a listener, from -1 on the left to 1 on the right.
[[nodiscard]] double pan_of(glm::dvec3 offset, double yaw);

}  // namespace fieldstone::sound
