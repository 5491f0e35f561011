#pragma once

// What a command fills its shape with, and where it may.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "voxel/block_names.h"

namespace fieldstone::edit {

enum class Axis : std::uint8_t { x, y, z };

/// A block for every position. It depends on nothing else, so it is the same on every machine.
struct Pattern {
    static constexpr std::size_t most_parts = 256;
    static constexpr double least_weight = 1e-6;
    static constexpr double most_weight = 1e6;

    struct Part {
        Block block;
        double weight = 1;
        bool keeps = false;  ///< its cells stay as they are, and its block means nothing

        friend bool operator==(const Part&, const Part&) = default;
    };

    std::vector<Part> parts{Part()};

    /// If set, the parts fade into each other along this axis of the shape's box. Otherwise they are mixed at random.
    std::optional<Axis> gradient;

    friend bool operator==(const Pattern&, const Pattern&) = default;
};

/// The cells that a command may change, by the world as it was before the command. A cell must pass every test.
struct Mask {
    enum class Level : std::uint8_t {
        any,
        on_surface,     ///< ground with no ground on it
        above_surface,  ///< the air and the plants on top of those
    };

    Level level = Level::any;
    std::vector<BlockFilter> only;  ///< empty for any block
    std::vector<BlockFilter> except;
    std::string formula;  ///< in the world's coordinates; empty for none

    friend bool operator==(const Mask&, const Mask&) = default;
};

struct Paint {
    Paint() = default;
    Paint(Block block) : pattern{{{block}}} {}  // NOLINT(*-explicit-*): a block is the simplest paint
    Paint(Pattern mix, Mask limit) : pattern(std::move(mix)), mask(std::move(limit)) {}

    /// The only block, or the first of several.
    [[nodiscard]] Block block() const {
        const auto found = std::ranges::find(pattern.parts, false, &Pattern::Part::keeps);
        return found != pattern.parts.end() ? found->block : blocks::air;
    }

    /// Whether it is one block, with no mask.
    [[nodiscard]] bool is_plain() const { return pattern.parts.size() == 1 && mask == Mask(); }

    friend bool operator==(const Paint&, const Paint&) = default;

    Pattern pattern;
    Mask mask;
};

}  // namespace fieldstone::edit
