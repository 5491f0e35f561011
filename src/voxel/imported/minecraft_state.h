#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "voxel/shapes/symmetry.h"

namespace fieldstone {

/// A block as Minecraft names it, such as `minecraft:oak_stairs[facing=east,half=top]`. It may be of any mod or
/// version, so no name, property or value is checked.
struct MinecraftState {
    std::string name;
    std::vector<std::pair<std::string, std::string>> properties;  ///< in the order in which they were given

    [[nodiscard]] static MinecraftState parse(std::string_view text);
    [[nodiscard]] std::string text() const;

    /// The name without its namespace.
    [[nodiscard]] std::string_view stem() const;
    [[nodiscard]] bool is_of_mod() const;

    /// The value of a property; empty if the state lacks it.
    [[nodiscard]] std::string_view value(std::string_view property) const;

    /// Changes a property, or adds it.
    void set(std::string_view property, std::string_view value);

    /// The state when the block is mirrored and turned. It goes by Minecraft's words, which mods share.
    [[nodiscard]] MinecraftState changed(shapes::Symmetry symmetry) const;
    [[nodiscard]] MinecraftState upside_down() const;

    friend bool operator==(const MinecraftState&, const MinecraftState&) = default;
};

}  // namespace fieldstone
