#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "fieldstone/block.h"

namespace fieldstone {

/// No block has a longer name.
inline constexpr std::size_t longest_block_name = 336;

/// A block's name without its material, such as "slab[type=top]" or "[axis=x]".
[[nodiscard]] std::string form_of(Block block);

/// The material in such a form. Throws `Error`.
[[nodiscard]] Block in_form(Block material, std::string_view form);

/// A name that stands for every block of its material and shape that has the properties which the name gives.
class BlockFilter {
public:
    /// Matches only air.
    BlockFilter() = default;

    /// Throws `Error` as `Block::named` does.
    explicit BlockFilter(std::string_view name);

    /// The same for a block, and nothing or the properties that must agree, in brackets.
    BlockFilter(Block block, std::string_view properties) : block_(block) { set_properties(properties); }

    /// The block that has the defaults for all other properties.
    [[nodiscard]] Block block() const { return block_; }

    [[nodiscard]] bool matches(Block block) const;

    /// A name that gives this filter again.
    [[nodiscard]] std::string name() const;

    friend bool operator==(const BlockFilter&, const BlockFilter&) = default;

private:
    friend Block in_form(Block material, std::string_view form);

    /// Reads nothing, or properties in brackets.
    void set_properties(std::string_view text);

    Block block_;
    std::vector<std::string> given_;  ///< the properties that must agree
};

[[nodiscard]] inline bool any_matches(const std::vector<BlockFilter>& filters, Block block) {
    return std::ranges::any_of(filters, [&](const BlockFilter& filter) { return filter.matches(block); });
}

}  // namespace fieldstone
