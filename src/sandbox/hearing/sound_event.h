#pragma once

#include <optional>

#include "sound/clips.h"

namespace fieldstone::sandbox {

/// Something that makes a sound at a place in the world.
struct SoundEvent {
    sound::Effect effect = sound::Effect::step;
    sound::Material material = sound::Material::stone;
    glm::dvec3 position{};
    double gain = 1;
};

/// The sound of a cell that changes. A fence that only joins its neighbour makes none.
[[nodiscard]] std::optional<SoundEvent> sound_of_change(BlockPos position, Block before, Block after);

}  // namespace fieldstone::sandbox
