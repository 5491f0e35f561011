#include "formats/minecraft/numeric/entity_states.h"

#include <algorithm>

#include <fmt/format.h>

#include "formats/minecraft/name_patterns.h"
#include "formats/minecraft/numeric/numeric_table.h"

namespace fieldstone::formats {
namespace {

std::int64_t entity_number(const Nbt& entity, std::string_view name, std::int64_t otherwise) {
    const std::optional<Nbt> tag = entity.find(name);
    return tag ? tag->integer_or(otherwise) : otherwise;
}

void give_head_its_kind(MinecraftState& head, const Nbt& entity) {
    constexpr std::int64_t head_item = 397;
    head.name = numeric_item_name(head_item, entity_number(entity, "SkullType", 0));
    if (head.value("rotation").empty()) {
        head.name.insert(head.name.rfind('_'), "_wall");
    } else {
        head.set("rotation", std::to_string(entity_number(entity, "Rot", 0) & 15));
    }
}

/// The plant is an id up to Minecraft 1.7, and then a name.
void give_pot_its_plant(MinecraftState& pot, const Nbt& entity) {
    const std::optional<Nbt> item = entity.find("Item");
    if (!item) {
        return;
    }
    const std::int64_t id = item->type() == NbtType::string
                                ? numeric_block_id(item->content(NbtType::string)).value_or(0)
                                : item->integer_or(0);
    const MinecraftState plant{numeric_item_name(id, entity_number(entity, "Data", 0))};
    const bool fits_in_pot = fits_any(plant.stem(),
                                      "*_sapling *_mushroom *_tulip dandelion poppy blue_orchid allium azure_bluet "
                                      "oxeye_daisy cactus dead_bush fern");
    pot.name = fits_in_pot ? fmt::format("minecraft:potted_{}", plant.stem()) : "minecraft:flower_pot";
}

}  // namespace

MinecraftState state_with_entity(MinecraftState state, const Nbt& entity) {
    constexpr std::int64_t red = 14;
    constexpr std::int64_t highest_note = 24;
    const std::string stem(state.is_of_mod() ? "" : state.stem());
    if (stem == "red_bed") {
        state.name = fmt::format("minecraft:{}_bed", numeric_colour(entity_number(entity, "color", red)));
    } else if (fits_any(stem, "white_*banner")) {  // banners counted their colours from black
        state.name = fmt::format("minecraft:{}{}", numeric_colour(~entity_number(entity, "Base", ~0)),
                                 stem.substr(stem.find('_')));
    } else if (fits_any(stem, "skeleton_*skull")) {
        give_head_its_kind(state, entity);
    } else if (fits_any(stem, "flower_pot potted_*")) {
        give_pot_its_plant(state, entity);
    } else if (stem == "note_block") {
        state.set("note", std::to_string(std::clamp<std::int64_t>(entity_number(entity, "note", 0), 0, highest_note)));
        state.set("powered", entity_number(entity, "powered", 0) != 0 ? "true" : "false");
    }
    return state;
}

bool has_lost_its_entity(const MinecraftState& state) {
    return !state.is_of_mod() && fits_any(state.stem(), "flower_pot potted_* note_block");
}

}  // namespace fieldstone::formats
