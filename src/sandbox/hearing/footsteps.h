#pragma once

#include "sandbox/hearing/sound_event.h"

namespace fieldstone::sandbox {

/// Finds one player's steps, landings and splashes from the places of their feet alone, which is all that is known of
/// another player.
class Footsteps {
public:
    /// Takes the place in the next frame. The first place is silent, and so is the place after a teleport.
    [[nodiscard]] std::optional<SoundEvent> follow(const BlockView& blocks, glm::dvec3 feet, bool is_flying);

private:
    /// Whether a stride of that length is complete, in which case the next begins.
    [[nodiscard]] bool has_gone(double stride);

    std::optional<glm::dvec3> feet_;
    bool is_wet_ = false;
    double gone_ = 0;     ///< the distance since the last sound
    double highest_ = 0;  ///< the greatest height since the feet last had ground or water under them
};

}  // namespace fieldstone::sandbox
