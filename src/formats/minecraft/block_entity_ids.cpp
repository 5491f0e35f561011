#include "formats/minecraft/block_entity_ids.h"

#include <algorithm>
#include <array>

#include "formats/minecraft/nbt_writer.h"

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

std::string empty_contents_for(const MinecraftState& state) {
    constexpr auto endings = std::to_array<std::string_view>(
        {"chest", "_bed", "sign", "beacon", "campfire", "_skull", "_head", "_banner", "shulker_box", "bell",
         "decorated_pot", "conduit", "enchanting_table", "end_portal", "end_gateway"});
    if (state.is_of_mod() || state.stem() == "piston_head" ||
        std::ranges::none_of(endings, [&](std::string_view ending) { return state.name.ends_with(ending); })) {
        return "";
    }
    NbtWriter nbt;
    nbt.put_string("id", block_entity_id(state));
    nbt.end();
    return nbt.bytes();
}

}  // namespace fieldstone::formats
