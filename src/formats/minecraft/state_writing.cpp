#include <algorithm>

#include <fmt/format.h>

#include "formats/minecraft/minecraft_states.h"
#include "formats/minecraft/shape_rules.h"
#include "texture/block_colours.h"
#include "voxel/shapes/shaped_blocks.h"
#include "voxel/shapes/turned_cubes.h"

namespace fieldstone::formats {
namespace {

/// A shaped block of Minecraft's, and what an import makes of it.
struct Candidate {
    std::string name;
    Block block;
};

const std::vector<Candidate>& candidates() {
    static const std::vector<Candidate> all = [] {
        std::vector<Candidate> list;
        for (const std::string& name : shape_rules().written) {
            list.push_back({name, match_minecraft_shape(name).block});
        }
        return list;
    }();
    return all;
}

/// Every state of the `choices`, in its four turns, dry and in water.
const std::vector<Candidate>& choices() {
    static const std::vector<Candidate> all = [] {
        std::vector<Candidate> list;
        for (const std::string& text : shape_rules().choices) {
            for (int way = 0; way < 8; ++way) {
                MinecraftState state = MinecraftState::parse("minecraft:" + text).changed({.turns = way % 4});
                if (way >= 4 && !state.value("waterlogged").empty()) {
                    state.set("waterlogged", "true");
                }
                list.push_back({state.text(), in_minecraft_state(match_minecraft_shape(state.name).block, state)});
            }
        }
        return list;
    }();
    return all;
}

/// Null if no choice has the block's shape. Water counts most, then the state, and then the colour.
const Candidate* nearest_choice(Block block) {
    const auto distance_of = [&](const Candidate& choice) {
        const Block theirs = choice.block;
        return std::tuple(theirs.shape() != block.shape(), theirs.has_water() != block.has_water(),
                          theirs.property("facing") != block.property("facing"),
                          theirs.is_shaped() && shapes::parts_of(theirs).state != shapes::parts_of(block).state,
                          texture::colour_distance(texture::colour_of(theirs), texture::colour_of(block)));
    };
    const Candidate& nearest = *std::ranges::min_element(choices(), {}, distance_of);
    return nearest.block.shape() == block.shape() ? &nearest : nullptr;
}

/// Minecraft has another block for these than for torches on walls.
bool is_standing_torch(Block block) {
    return block.shape() == "torch" && block.property("facing") == "up";
}

/// Null if Minecraft has nothing in the shape. A lamp is nearer to any lamp than to another material.
const Candidate* nearest_candidate(Block block, const shapes::Shape* shape) {
    const auto distance_of = [&](const Candidate& candidate) {
        const Block theirs = candidate.block.material();
        const Block ours = block.material();
        return std::tuple(theirs != ours, (theirs.kind() == Block::Kind::lamp) != (ours.kind() == Block::Kind::lamp),
                          texture::colour_distance(texture::colour_of(theirs), texture::colour_of(ours)));
    };
    const Candidate* nearest = nullptr;
    for (const Candidate& candidate : candidates()) {
        if (shapes::shape_of(candidate.block) == shape &&
            is_standing_torch(candidate.block) == is_standing_torch(block) &&
            (nearest == nullptr || distance_of(candidate) < distance_of(*nearest))) {
            nearest = &candidate;
        }
    }
    return nearest;
}

/// The properties of a shaped block, as one of Minecraft's blocks has them.
std::string properties_for(Block block, const Candidate& theirs) {
    const std::string_view name = theirs.name;
    std::vector<std::string> pairs;
    if (block.shape() == "sign") {
        const auto quarter = std::ranges::find(sign_facings, block.property("facing")) - sign_facings.begin();
        pairs.push_back(fmt::format("rotation={}", 4 * quarter));
    } else if (!is_standing_torch(block)) {
        for (const shapes::Property& property : shapes::shape_of(block)->properties) {
            if (shapes::shape_of(theirs.block)->find(property.name)) {
                pairs.push_back(fmt::format("{}={}", property.name, block.property(property.name)));
            }
        }
    }
    if (block.has_water() &&
        std::ranges::none_of(shape_rules().dry, [&](const std::string& ending) { return name.ends_with(ending); })) {
        pairs.emplace_back("waterlogged=true");
    }
    return fmt::format("{}", fmt::join(pairs, ","));
}

MinecraftName state_of_cube(Block cube) {
    MinecraftName written = minecraft_name_of(cube.material());
    if (cube == cube.material()) {
        return written;
    }
    const shapes::Orientation& orientation = shapes::orientations[shapes::orientation_of(cube)];
    const std::string plain = written.name.substr(written.name.find(':') + 1);
    if (shape_rules().pillars.contains(plain)) {
        written.name += fmt::format("[axis={}]", "xyz"[static_cast<int>(orientation.top) / 2]);
        written.is_true &= orientation.property == "axis";
    } else if (shape_rules().facing.contains(plain) && orientation.property == "facing") {
        written.name += fmt::format("[facing={}]", orientation.value);
    } else {
        written.is_true = false;
    }
    return written;
}

}  // namespace

MinecraftName minecraft_state_of(Block block) {
    if (!block.is_shaped()) {
        return state_of_cube(block);
    }
    const shapes::Shape* const own = shapes::shape_of(block);
    const auto substitute = shape_rules().substitutes.find(own);
    const Candidate* const nearest =
        nearest_candidate(block, substitute == shape_rules().substitutes.end() ? own : substitute->second);
    if (nearest == nullptr) {
        const Candidate* const choice = nearest_choice(block);
        return choice != nullptr ? MinecraftName{choice->name, choice->block == block}
                                 : MinecraftName{minecraft_name_of(shapes::cube_for(block)).name, false};
    }
    const std::string properties = properties_for(block, *nearest);
    const bool is_true_material =
        shape_rules().blocks.contains(nearest->name) || minecraft_name_of(block.material()).is_true;
    const MinecraftState state = MinecraftState::parse(fmt::format("minecraft:{}[{}]", nearest->name, properties));
    return {state.text(), is_true_material && in_minecraft_state(nearest->block, state) == block};
}

}  // namespace fieldstone::formats
