#pragma once

// The content of minecraft_looks.txt, which says what each section means. No name here has a namespace.

#include "formats/minecraft/minecraft_names.h"
#include "voxel/imported/minecraft_state.h"

namespace fieldstone::formats {

/// The look for the names and states that fit a pattern.
struct Likeness {
    std::string pattern;  ///< a name, in which one `*` may stand for any letters

    /// The properties that a state must have, each with its values between bars.
    std::vector<std::pair<std::string, std::string>> condition;

    std::string look;  ///< one of our blocks, in which `*` may stand for the material

    /// The look, given the block whose material is meant by a `*`.
    [[nodiscard]] Block look_for(Block usual) const;

    /// What follows the `*` that the pattern starts with; empty for other patterns.
    [[nodiscard]] std::string_view ending() const {
        return pattern.starts_with('*') ? std::string_view(pattern).substr(1) : std::string_view();
    }

    /// Whether the look needs no guess at a material.
    [[nodiscard]] bool is_sure() const { return !look.starts_with('*'); }

    /// Whether the look has a value for a property, which Minecraft's property of that name must not change.
    [[nodiscard]] bool spells(std::string_view property) const;
};

[[nodiscard]] const MinecraftMaterials& closer_materials();

/// The likeness that counts for a name with the properties of a state, or null.
[[nodiscard]] const Likeness* likeness_for(std::string_view name, const MinecraftState& state);

}  // namespace fieldstone::formats
