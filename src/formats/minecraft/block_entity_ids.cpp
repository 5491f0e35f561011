#include "formats/minecraft/block_entity_ids.h"

#include <array>

namespace fieldstone::formats {

std::string block_entity_id(const MinecraftState& state) {
    // The first ending that fits counts. Any other block's entity has the block's own name.
    constexpr auto families = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"hanging_sign", "hanging_sign"},
        {"sign", "sign"},
        {"_bed", "bed"},
        {"_banner", "banner"},
        {"_head", "skull"},
        {"_skull", "skull"},
        {"shulker_box", "shulker_box"},
        {"campfire", "campfire"},
        {"command_block", "command_block"},
        {"copper_chest", "chest"},
        {"bee_nest", "beehive"},
        {"trial_spawner", "trial_spawner"},
        {"spawner", "mob_spawner"},
        {"moving_piston", "piston"},
        {"suspicious_sand", "brushable_block"},
        {"suspicious_gravel", "brushable_block"},
    });
    for (const auto& [ending, id] : families) {
        if (!state.is_of_mod() && state.name.ends_with(ending)) {
            return "minecraft:" + std::string(id);
        }
    }
    return state.name;
}

}  // namespace fieldstone::formats
