#include <algorithm>

#include "base/text.h"
#include "formats/minecraft/look_rules.h"
#include "formats/minecraft/minecraft_states.h"
#include "formats/minecraft/shape_rules.h"
#include "voxel/shapes/shaped_blocks.h"
#include "voxel/shapes/turned_cubes.h"

namespace fieldstone::formats {
namespace {

std::string without_namespace(std::string_view name) {
    return lower_case(name.substr(name.find(':') + 1));
}

/// Our word for the value that Minecraft's properties give to a property of a shape.
std::string_view value_for(const shapes::Shape& shape, std::string_view property, const MinecraftState& theirs) {
    const std::string_view value = theirs.value(property);
    if (shape.joins == shapes::Joins::wall && property != "up" && value == "true") {
        return "low";  // as walls were before Minecraft 1.16
    }
    if (shape.name == "sign" && value.empty()) {
        const std::int64_t rotation = parse_whole_number(theirs.value("rotation")).value_or(-1);
        return rotation >= 0 && rotation < 16 ? sign_facings[static_cast<std::size_t>(rotation + 2) / 4 % 4] : "";
    }
    return value;
}

Block cube_in_state(Block cube, const MinecraftState& theirs) {
    const std::string_view property = shape_rules().facing.contains(without_namespace(theirs.name)) ? "facing" : "axis";
    const std::string_view value = theirs.value(property);
    const bool is_turned = std::ranges::any_of(shapes::orientations, [&](const shapes::Orientation& it) {
        return it.property == property && it.value == value;
    });
    return is_turned && cube.is_solid() ? cube.with(property, value) : cube;
}

/// The state of a shape that Minecraft's properties give. What a likeness spells out stays.
Block shape_in_state(Block block, const MinecraftState& theirs, const Likeness* likeness) {
    const shapes::Shape& shape = *shapes::shape_of(block);
    if (shape.name == "slab" && theirs.value("type") == "double") {
        return block.material();
    }
    shapes::State state = shapes::parts_of(block).state;
    for (std::size_t index = 0; index < shape.properties.size(); ++index) {
        const auto& [property, values] = shape.properties[index];
        const std::string_view value = value_for(shape, property, theirs);
        if (std::ranges::count(values, value) > 0 && (likeness == nullptr || !likeness->spells(property))) {
            state = shape.with(state, index, value);
        }
    }
    const std::string_view water = theirs.value("waterlogged");
    return shaped(block.material(), shape, state, water.empty() ? block.has_water() : water == "true");
}

/// The material of a name, or failing that, of the words before its ending: gold for "gold_chest".
Match material_before(std::string_view ending, std::string_view name) {
    const Match whole = match_minecraft_name(name, closer_materials());
    if (whole.is_good) {
        return whole;
    }
    const Match start = match_minecraft_name(name.substr(0, name.size() - ending.size()), closer_materials());
    return start.is_good && start.block.is_solid() ? start : whole;
}

/// What a plant, or an invisible block, becomes in water.
Block under_water(Block block) {
    return block.is_plant() ? Block::named("pine_leaves_tuft[waterlogged=true]") : blocks::water;
}

}  // namespace

Match match_minecraft_shape(std::string_view name) {
    const ShapeRules& rules = shape_rules();
    const std::string plain = without_namespace(name);
    if (const auto found = rules.blocks.find(plain.starts_with("potted_") ? "flower_pot" : plain);
        found != rules.blocks.end()) {
        return {found->second};
    }
    if (const Likeness* const likeness = likeness_for(plain, {})) {
        const Match material = material_before(likeness->ending(), name);
        return {likeness->look_for(material.block), material.is_good || likeness->is_sure()};
    }
    const auto ending = std::ranges::find_if(rules.endings, [&](const auto& it) { return plain.ends_with(it.first); });
    if (ending == rules.endings.end()) {
        return match_minecraft_name(name, closer_materials());
    }
    const Match cube = material_before(ending->first, name);
    const bool can_take_shape = cube.block.is_solid();
    return {shaped(can_take_shape ? cube.block : blocks::stone, *ending->second), cube.is_good && can_take_shape};
}

Block in_minecraft_state(Block block, const MinecraftState& theirs) {
    const Likeness* const likeness = likeness_for(without_namespace(theirs.name), theirs);
    if (likeness != nullptr && !likeness->condition.empty()) {
        block = likeness->look_for(block);
    }
    if (block.is_shaped()) {
        return shape_in_state(block, theirs, likeness);
    }
    return !block.is_solid() && theirs.value("waterlogged") == "true" ? under_water(block)
                                                                      : cube_in_state(block, theirs);
}

}  // namespace fieldstone::formats
