#pragma once

// The properties that old Minecraft took from a block's neighbours, other than the joints of `shapes::joined`.

#include "fieldstone/block.h"
#include "voxel/imported/minecraft_state.h"

namespace fieldstone::formats {

/// A cell as far as its own numbers tell.
struct NumericNeighbour {
    MinecraftState state;
    Block look;
    bool is_whole_cube = false;  ///< whether it is one in Minecraft, whatever its look
};

class NumericNeighbours {
public:
    virtual ~NumericNeighbours() = default;
    [[nodiscard]] virtual const NumericNeighbour& at(glm::ivec3 offset) const = 0;
};

/// Gives a change for `with_change`, or an empty text if there is none.
using NeighbourRule = std::string(const MinecraftState& state, const NumericNeighbours& around);

/// Null for a block that needs no rule.
[[nodiscard]] NeighbourRule* neighbour_rule_for(const MinecraftState& state);

/// A change is a whole state, or properties without a name, such as "[snowy=true]".
[[nodiscard]] MinecraftState with_change(MinecraftState state, std::string_view change);

[[nodiscard]] bool is_whole_cube(const MinecraftState& state, Block look);

/// False where Minecraft keeps a fence, a wall or a pane apart from a block whose look it would join.
[[nodiscard]] bool may_join(const NumericNeighbour& block, const NumericNeighbour& other);

}  // namespace fieldstone::formats
