#include "voxel/shapes/upside_down.h"

#include <algorithm>

#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::shapes {

std::string_view flipped_value(std::string_view property, std::string_view value) {
    constexpr std::array<std::string_view, 8> pairs{"bottom", "top",   "down",  "up",
                                                    "lower",  "upper", "floor", "ceiling"};
    if (property == "hanging") {
        return value == "true" ? "false" : "true";
    }
    const auto index = static_cast<std::size_t>(std::ranges::find(pairs, value) - pairs.begin());
    return index < pairs.size() ? pairs[index ^ 1U] : value;
}

Block upside_down(Block block) {
    if (!block.is_shaped()) {
        return block.property("facing") == "down" ? block.material() : block;
    }
    for (const auto& [property, values] : shape_of(block)->properties) {
        if (const std::string_view value = flipped_value(property, block.property(property));
            std::ranges::count(values, value) > 0) {
            block = block.with(property, value);
        }
    }
    return block;
}

}  // namespace fieldstone::shapes
