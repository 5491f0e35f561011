#include "sandbox/hearing/sound_event.h"

#include "base/coordinates.h"
#include "voxel/shapes/placed_state.h"

namespace fieldstone::sandbox {

std::optional<SoundEvent> sound_of_change(BlockPos position, Block before, Block after) {
    const auto event = [&](sound::Effect effect, Block block) {
        return SoundEvent{effect, sound::material_of(block), corner_of(position) + 0.5};
    };
    const auto is_a_thing = [](Block block) { return block.is_solid() || block.is_plant(); };
    if (shapes::are_of_a_kind(before, after)) {
        const std::string_view is_open = after.property("open");
        if (is_open == before.property("open")) {
            return std::nullopt;
        }
        return event(is_open == "true" ? sound::Effect::opening : sound::Effect::closing, after);
    }
    if (is_a_thing(after)) {
        return event(sound::Effect::placing, after);
    }
    return event(is_a_thing(before) ? sound::Effect::breaking : sound::Effect::wading, before);
}

}  // namespace fieldstone::sandbox
