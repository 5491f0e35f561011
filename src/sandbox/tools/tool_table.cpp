#include "sandbox/tools/tool_table.h"

#include "sandbox/tools/tool.h"

namespace fieldstone::sandbox {
namespace {

std::vector<ToolInfo> list_tools() {
    using enum ToolOption::Id;
    using Group = ToolGroup;
    const auto number = [](ToolOption::Id id, std::string_view label, int value, int least, int most) {
        return ToolOption{id, ToolOption::Type::number, label, value, least, most};
    };
    const auto radius = [&](int value, int most = 64) { return number(size, "Radius", value, 0, most); };
    const auto power = [&](std::string_view label, int value) { return number(strength, label, value, 1, 10); };
    constexpr auto ground = ToolInfo::Aims::at_ground;
    constexpr std::string_view brush = "Click, hold or drag.";
    constexpr std::string_view solid = "Drag out the base. Then move to the height, and click.";
    const ToolOptions plain({}, {pattern, sunk, mask});
    const ToolOptions round({}, {pattern, hollow, sunk, mask});

    // clang-format off
    return {
        {"Block", "set", Group::hand, "A left click breaks, and a right click places or opens.", make_hand_tool, {{}, {}}},

        {"Raise", "raise", Group::land, brush, make_brush_tool, {{radius(8), power("Strength", 2)}, {mask}}, ground},
        {"Lower", "lower", Group::land, brush, make_brush_tool, {{radius(6), power("Strength", 1)}, {mask}}, ground},
        {"Flatten", "flatten", Group::land, "Drag from the height that you want.", make_brush_tool, {{radius(12)}, {mask}}, ground},
        {"Smooth", "smooth", Group::land, brush, make_brush_tool, {{radius(8), power("Strength", 3)}, {mask}}, ground},
        {"Roughen", "roughen", Group::land, brush, make_brush_tool, {{radius(8), power("Strength", 2)}, {mask}}, ground},
        {"Water", "flood", Group::land, "Click in a hollow.", make_flood_tool, {{number(size, "Radius", 32, 2, 128)}, {}}, ground},

        {"Surface", "paint", Group::paint, "Click or drag.", make_brush_tool, {{radius(3), power("Depth", 1)}, {pattern, mask}}, ground},
        {"Plant", "plant", Group::paint, "Click or drag. A radius of 0 plants one.", make_brush_tool, {{radius(10), power("Density", 4)}, {growth, mask}}, ground},
        {"Free", "brush", Group::paint, "Click or drag. It is a ball unless you give it a shape.", make_brush_tool, {{radius(3, 32)}, {pattern, shape, mask}}},

        {"Box", "fill", Group::shapes, solid, make_solid_tool, plain},
        {"Walls", "walls", Group::shapes, solid, make_solid_tool, plain},
        {"Room", "hollow", Group::shapes, solid, make_solid_tool, plain},
        {"Roof", "roof", Group::shapes, "Drag across the top of the walls, from corner to corner.", make_roof_tool, {{number(size, "Overhang", 1, 0, 8)}, {pattern}}},
        {"Cylinder", "cylinder", Group::shapes, solid, make_solid_tool, round},
        {"Cone", "cone", Group::shapes, solid, make_solid_tool, round},
        {"Sphere", "ellipsoid", Group::shapes, "Drag out from the centre.", make_sphere_tool, round},
        {"Ellipsoid", "ellipsoid", Group::shapes, solid, make_solid_tool, round},
        {"Pyramid", "pyramid", Group::shapes, solid, make_solid_tool, round},

        {"Line", "line", Group::lines, "Drag from one end to the other.", make_line_tool, plain},
        {"Path", "path", Group::lines, "Click each point, and the last one twice.", make_path_tool, {{number(size, "Width", 2, 1, 16)}, {pattern, floating, mask}}, ground},

        {"Drag", "select", Group::selection, "Drag from corner to corner, or pull a handle. Fill uses the pattern.", make_select_tool, {{}, {pattern}}},
        {"Joined", "select", Group::selection, "Click a building, a tree or a patch of one block.", make_connected_tool, {{}, {pattern}}},
        {"Move", "move", Group::selection, "Drag the selection, or one of its handles.", make_move_tool, {{}, {with_air}}},
        {"Stack", "stack", Group::selection, "Drag the selection or a handle, as far as it is to repeat.", make_move_tool, {{}, {with_air}}},
        {"Turn", "turn", Group::selection, "Click to turn the selection.", make_turn_tool, {{}, {angle, with_air}}},
        {"Mirror", "mirror", Group::selection, "Click to mirror the selection.", make_turn_tool, {{}, {axis}}},
    };
    // clang-format on
}

}  // namespace

std::span<const ToolInfo> all_tools() {
    static const std::vector<ToolInfo> tools = list_tools();
    return tools;
}

}  // namespace fieldstone::sandbox
