#include "formats/minecraft/numeric/neighbour_rules.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/lookup.h"
#include "formats/minecraft/name_patterns.h"
#include "formats/minecraft/versions.h"
#include "voxel/shapes/joining.h"

namespace fieldstone::formats {
namespace {

struct CompassSide {
    std::string_view name;
    glm::ivec3 step;
};

/// Clockwise, as seen from above.
constexpr std::array<CompassSide, 4> compass_sides{
    {{"north", {0, 0, -1}}, {"east", {1, 0, 0}}, {"south", {0, 0, 1}}, {"west", {-1, 0, 0}}}};
constexpr glm::ivec3 cell_above{0, 1, 0};

const CompassSide& side_turned(std::string_view name, std::size_t turns) {
    const CompassSide* const side = find_row(compass_sides, name, &CompassSide::name);
    return compass_sides[((side == nullptr ? 0 : static_cast<std::size_t>(side - compass_sides.data())) + turns) % 4];
}

/// The change that gives each of the four sides a value.
std::string change_of_sides(auto value_of, std::string_view more = "") {
    return fmt::format("[north={},east={},south={},west={}{}]", value_of(compass_sides[0]), value_of(compass_sides[1]),
                       value_of(compass_sides[2]), value_of(compass_sides[3]), more);
}

std::string snowy_rule(const MinecraftState& /*ground*/, const NumericNeighbours& around) {
    const std::string& above = around.at(cell_above).state.name;
    return above == "minecraft:snow" || above == "minecraft:snow_block" ? "[snowy=true]" : "";
}

std::string door_rule(const MinecraftState& door, const NumericNeighbours& around) {
    const bool is_lower = door.value("half") == "lower";
    const MinecraftState& other = around.at(is_lower ? cell_above : -cell_above).state;
    if (other.name != door.name || other.value("half") == door.value("half")) {
        return "";
    }
    return is_lower ? fmt::format("[hinge={},powered={}]", other.value("hinge"), other.value("powered"))
                    : fmt::format("[facing={},open={}]", other.value("facing"), other.value("open"));
}

std::string tall_plant_rule(const MinecraftState& plant, const NumericNeighbours& around) {
    if (plant.value("half") != "upper") {
        return "";
    }
    const MinecraftState& below = around.at(-cell_above).state;
    return below.value("half") == "lower" && !below.name.ends_with("_door") ? below.name + "[half=upper]" : "";
}

/// A row of more than two chests, which only an editor could make, stays single chests.
std::string double_chest_rule(const MinecraftState& chest, const NumericNeighbours& around) {
    const glm::ivec3 step = side_turned(chest.value("facing"), 1).step;
    const auto is_like = [&](int steps) { return around.at(steps * step).state == chest; };
    if (is_like(1) == is_like(-1) || is_like(is_like(1) ? 2 : -2)) {
        return "";
    }
    return is_like(1) ? "[type=left]" : "[type=right]";
}

std::string gate_rule(const MinecraftState& gate, const NumericNeighbours& around) {
    const glm::ivec3 step = side_turned(gate.value("facing"), 1).step;
    const auto is_wall = [&](glm::ivec3 offset) { return around.at(offset).state.name.ends_with("_wall"); };
    return is_wall(step) || is_wall(-step) ? "[in_wall=true]" : "";
}

std::string fruit_stem_rule(const MinecraftState& stem, const NumericNeighbours& around) {
    const std::string_view fruit = stem.stem() == "melon_stem" ? "melon" : "carved_pumpkin";
    for (const CompassSide& side : compass_sides) {
        if (stem.value("age") == "7" && around.at(side.step).state.stem() == fruit) {
            return fmt::format("minecraft:attached_{}[facing={}]", stem.stem(), side.name);
        }
    }
    return "";
}

std::string vine_rule(const MinecraftState& /*vine*/, const NumericNeighbours& around) {
    return around.at(cell_above).is_whole_cube ? "[up=true]" : "";
}

/// Fire with no floor clings to what is around it.
std::string fire_rule(const MinecraftState& /*fire*/, const NumericNeighbours& around) {
    if (around.at(-cell_above).is_whole_cube) {
        return "";
    }
    const auto burns = [&](glm::ivec3 offset) {
        return fits_any(around.at(offset).state.stem(),
                        "*_planks *_log *_wood *_leaves *_wool bookshelf hay_block tnt");
    };
    return change_of_sides([&](const CompassSide& side) { return burns(side.step); },
                           burns(cell_above) ? ",up=true" : "");
}

std::string chorus_rule(const MinecraftState& /*plant*/, const NumericNeighbours& around) {
    const auto is_chorus = [&](glm::ivec3 offset) { return around.at(offset).state.stem().starts_with("chorus_"); };
    const bool is_rooted = is_chorus(-cell_above) || around.at(-cell_above).state.stem() == "end_stone";
    return change_of_sides([&](const CompassSide& side) { return is_chorus(side.step); },
                           fmt::format(",up={},down={}", is_chorus(cell_above), is_rooted));
}

std::string tripwire_rule(const MinecraftState& /*wire*/, const NumericNeighbours& around) {
    return change_of_sides([&](const CompassSide& side) {
        const MinecraftState& other = around.at(side.step).state;
        return other.stem() == "tripwire" ||
               (other.stem() == "tripwire_hook" && other.value("facing") == side_turned(side.name, 2).name);
    });
}

bool takes_wire(const MinecraftState& other, const CompassSide& side) {
    if (other.stem() == "repeater" || other.stem() == "observer") {
        const std::string_view facing = other.value("facing");
        return facing == side.name || (other.stem() == "repeater" && facing == side_turned(side.name, 2).name);
    }
    return fits_any(other.stem(),
                    "redstone_wire redstone_block redstone_*torch lever *_button *_pressure_plate comparator "
                    "daylight_detector detector_rail tripwire_hook trapped_chest");
}

std::string_view wire_towards(const CompassSide& side, const NumericNeighbours& around) {
    const auto is_wire = [&](glm::ivec3 offset) { return around.at(offset).state.stem() == "redstone_wire"; };
    const auto cuts_wire = [&](glm::ivec3 offset) {
        return around.at(offset).is_whole_cube &&
               !fits_any(around.at(offset).state.stem(), "*glass *_leaves glowstone sea_lantern ice redstone_block");
    };
    if (is_wire(side.step + cell_above) && !cuts_wire(cell_above)) {
        return around.at(side.step).is_whole_cube ? "up" : "side";
    }
    const bool goes_down = is_wire(side.step - cell_above) && !cuts_wire(side.step);
    return goes_down || takes_wire(around.at(side.step).state, side) ? "side" : "none";
}

std::string redstone_rule(const MinecraftState& /*wire*/, const NumericNeighbours& around) {
    MinecraftState change;
    for (const CompassSide& side : compass_sides) {
        change.set(side.name, wire_towards(side, around));
    }
    extend_wire(change);
    return change.text();
}

/// A repeater or a comparator faces its input.
std::string repeater_rule(const MinecraftState& repeater, const NumericNeighbours& around) {
    const auto locks = [&](const CompassSide& side) {
        const MinecraftState& other = around.at(side.step).state;
        return fits_any(other.stem(), "repeater comparator") && other.value("powered") == "true" &&
               other.value("facing") == side.name;
    };
    const std::string_view facing = repeater.value("facing");
    return locks(side_turned(facing, 1)) || locks(side_turned(facing, 3)) ? "[locked=true]" : "";
}

std::string instrument_rule(const MinecraftState& /*note_block*/, const NumericNeighbours& around) {
    constexpr auto instruments = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"harp", "redstone_block redstone_lamp redstone_wire *redstone_*torch glowstone stone_button"},
        {"bell", "gold_block"},
        {"flute", "clay"},
        {"chime", "packed_ice"},
        {"guitar", "*_wool"},
        {"xylophone", "bone_block"},
        {"snare", "*sand gravel *_powder"},
        {"hat", "*glass* sea_lantern beacon"},
        {"basedrum",
         "*stone* *brick* *ite *_ore *terracotta *_concrete *quartz* *prismarine purpur_* netherrack obsidian bedrock "
         "coal_block magma_block furnace dispenser dropper observer petrified_*"},
        {"bass",
         "*_planks *_log *_wood *_slab *_stairs *_fence* *chest *mushroom_* bookshelf crafting_table jukebox "
         "note_block"},
    });
    for (const auto& [instrument, floors] : instruments) {
        if (fits_any(around.at(-cell_above).state.stem(), floors)) {
            return fmt::format("[instrument={}]", instrument);
        }
    }
    return "";
}

}  // namespace

NeighbourRule* neighbour_rule_for(const MinecraftState& state) {
    constexpr auto rules = std::to_array<std::pair<std::string_view, NeighbourRule*>>({
        {"grass_block podzol mycelium", snowy_rule},
        {"*_door", door_rule},
        {"tall_grass", tall_plant_rule},
        {"chest trapped_chest", double_chest_rule},
        {"*_fence_gate", gate_rule},
        {"melon_stem pumpkin_stem", fruit_stem_rule},
        {"vine", vine_rule},
        {"fire", fire_rule},
        {"chorus_plant", chorus_rule},
        {"tripwire", tripwire_rule},
        {"redstone_wire", redstone_rule},
        {"repeater", repeater_rule},
        {"note_block", instrument_rule},
    });
    for (const auto& [names, rule] : rules) {
        if (fits_any(state.stem(), names)) {
            return rule;
        }
    }
    return nullptr;
}

MinecraftState with_change(MinecraftState state, std::string_view change) {
    MinecraftState changed = MinecraftState::parse(change);
    if (!changed.name.empty()) {
        return changed;
    }
    for (const auto& [property, value] : changed.properties) {
        state.set(property, value);
    }
    return state;
}

bool is_whole_cube(const MinecraftState& state, Block look) {
    return look.is_solid() && !look.is_shaped() &&
           !fits_any(state.stem(),
                     "lava fire cobweb vine cactus cocoa cake chorus_plant *anvil *_skull *cauldron hopper "
                     "brewing_stand enchanting_table daylight_detector dragon_egg *_portal* end_gateway piston_head "
                     "moving_piston");
}

bool may_join(const NumericNeighbour& block, const NumericNeighbour& other) {
    if (!other.look.is_shaped()) {
        return other.is_whole_cube && !fits_any(other.state.stem(), "*_leaves *pumpkin jack_o_lantern melon *_box");
    }
    const auto is_fence = [](const NumericNeighbour& it) { return shapes::joins_of(it.look) == shapes::Joins::fence; };
    const auto is_of_brick = [](const NumericNeighbour& it) { return it.state.stem() == "nether_brick_fence"; };
    return !is_fence(block) || !is_fence(other) || is_of_brick(block) == is_of_brick(other);
}

}  // namespace fieldstone::formats
