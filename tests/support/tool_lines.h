#pragma once

// A world, and a command of each tool that changes it within 30 blocks of the origin.

#include <array>
#include <string>
#include <string_view>

namespace fieldstone::testing {

/// A recipe of grass over dirt. `more` is further lines at its top level.
inline std::string meadow(const std::string& height, const std::string& more = "") {
    return "version = 2\n" + more + "terms.h = '" + height + "'\nterrain.solid = 'y < h'\n" +
           "[[paint]]\nblock = 'grass'\nwhere = 'y + 1 >= h'\n[[paint]]\nblock = 'dirt'\n";
}

inline constexpr std::string_view rolling_height = "3 * sin(x / 5) * cos(z / 7)";

inline constexpr auto lines_before_tools = std::to_array<std::string_view>({
    "line -9,8,0 -1,8,0 planks_fence",
    "plant 5,0,5 0 oak",
    "fill 0,12,0:2,13,1 gold,marble_stairs",
    "copy 0,12,0:2,13,1",
});

inline constexpr auto tool_lines = std::to_array<std::string_view>({
    "fill -9,-3,-9:9,9,9 70%marble,30%slate on-surface",
    "replace -9,-3,-9:9,9,9 grass sand",
    "restore 0,12,0:1,12,1",
    "walls 0,8,0:6,8,5 planks_fence",
    "hollow -4,0,-4:4,6,5 gradient:bricks,glass except air",
    "cylinder -5,0,-5:4,9,4 marble hollow",
    "ellipsoid -5,-4,-5:4,4,6 air",
    "sphere 0,9,0 4 glass hollow",
    "cone -5,3,-5:4,14,4 slate where x < z",
    "pyramid -5,3,-5:5,8,5 sandstone along east",
    "roof -5,15,-3:5,15,3 slate,thatch overhang 1",
    "line 0,8,0 9,12,7 gold,iron",
    "path -12,0,-9 0,0,4 14,0,-3 2 gravel_path",
    "raise -6,0,0 -3,0,1 0,0,2 8 3",
    "lower 0,0,0 4,0,4 8 3",
    "flatten 0,0,0 4,0,4 10",
    "smooth 0,0,0 12 8",
    "roughen 0,0,0 9 4",
    "paint 0,0,0 5 2 sand,gravel",
    "flood -8,-3,0 24",
    "plant -8,0,-8 10 8 forest",
    "plant -8,0,8 9 10 clipboard",
    "brush 0,20,0 2,20,0 3 gold shape |x| + |y| <= size",
    "move 0,12,0:2,13,1 -1,1,0",
    "stack 0,12,0:2,13,1 4 west",
    "turn 0,12,0:2,13,1 270",
    "mirror 0,12,0:2,13,1 z",
    "paste -4,20,3 rotate 90 skip-air",
});

}  // namespace fieldstone::testing
