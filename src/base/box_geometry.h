#pragma once

// Moving and turning boxes. Each box here must be at most `world_limit` blocks long.

#include "base/boxes.h"

namespace fieldstone {

[[nodiscard]] constexpr glm::ivec3 offset_between(BlockPos from, BlockPos to) {
    return {to.x - from.x, to.y - from.y, to.z - from.z};
}

/// The number of blocks along each axis.
[[nodiscard]] constexpr glm::ivec3 dimensions_of(const Box& box) {
    return offset_between(box.min, box.max) + 1;
}

[[nodiscard]] constexpr Box moved(const Box& box, glm::ivec3 by) {
    return {box.min + by, box.max + by};
}

/// The smallest box that holds two boxes.
[[nodiscard]] constexpr Box enclosing(const Box& a, const Box& b) {
    return {Box::between(a.min, b.min).min, Box::between(a.max, b.max).max};
}

/// A box after some quarter turns about its middle. Two single turns bring it back to its place.
[[nodiscard]] constexpr Box turned_in_place(const Box& box, int quarter_turns) {
    const glm::ivec3 size = dimensions_of(box);
    const glm::ivec3 turned = quarter_turns % 2 == 0 ? size : glm::ivec3(size.z, size.y, size.x);
    const BlockPos low = box.min + (size - turned) / 2;
    return {low, low + (turned - 1)};
}

}  // namespace fieldstone
