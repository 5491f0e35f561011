#pragma once

// The tools that the tool bar offers.

#include <memory>

#include "sandbox/tools/tool_options.h"

namespace fieldstone::sandbox {

class Tool;
struct ToolContext;

/// Tools that share a key.
enum class ToolGroup : std::uint8_t { hand, land, paint, shapes, lines, selection };

/// In the order of `ToolGroup`.
inline constexpr std::array<std::string_view, 6> tool_group_labels{"Hand",   "Land",  "Paint",
                                                                   "Shapes", "Lines", "Select"};

struct ToolInfo {
    /// What the pointer stops at.
    enum class Aims : std::uint8_t { at_blocks, at_ground };

    std::string_view label;    ///< no two tools have the same
    std::string_view command;  ///< the entry of the table of commands that it gives
    ToolGroup group = ToolGroup::hand;
    std::string_view hint;  ///< how to use it
    std::unique_ptr<Tool> (*make)(const ToolContext& context) = nullptr;
    ToolOptions options;  ///< with their first values
    Aims aims = Aims::at_blocks;
};

/// Every tool, by group. The first is the hand, which the game's own rules serve.
[[nodiscard]] std::span<const ToolInfo> all_tools();

}  // namespace fieldstone::sandbox
