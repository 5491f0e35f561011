#pragma once

// Blocks, and read access to a grid of them. Everything here may be used from any thread.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "fieldstone/geometry.h"

namespace fieldstone {

/// What fills one cell: a named type such as "stone", or a plain 24-bit colour. The default is air.
class Block {
public:
    /// How a block behaves. It is part of the value, so meshing and physics need no table.
    /// Later releases may add kinds: ask `is_solid` and the like rather than compare.
    enum class Kind : std::uint8_t { empty, liquid, textured, coloured, lamp, foliage, glass, plant };

    constexpr Block() = default;
    constexpr Block(Kind kind, std::uint32_t index)
        : bits_(static_cast<std::uint32_t>(kind) << 24 | (index & 0xffffffU)) {}

    /// A solid block of the colour 0xrrggbb.
    [[nodiscard]] static constexpr Block coloured(std::uint32_t rgb) { return {Kind::coloured, rgb}; }

    /// The block with a name in any letter case, or written `#rrggbb`. Throws `Error`, with a suggestion, for others.
    [[nodiscard]] static Block named(std::string_view name);

    /// The name that `named` reads back. Store names: `index` may differ between releases.
    [[nodiscard]] std::string name() const;

    [[nodiscard]] constexpr Kind kind() const { return static_cast<Kind>(bits_ >> 24); }

    /// The colour of a coloured block; for the others, the number of its type.
    [[nodiscard]] constexpr std::uint32_t index() const { return bits_ & 0xffffffU; }

    /// Whether it stops a body and a ray.
    [[nodiscard]] constexpr bool is_solid() const { return kind() >= Kind::textured && kind() <= Kind::glass; }

    /// Whether it hides what is behind it and stops light. Glass and foliage are solid and do not.
    [[nodiscard]] constexpr bool is_opaque() const { return kind() >= Kind::textured && kind() <= Kind::lamp; }

    /// Whether it is opaque or foliage, and so casts shade.
    [[nodiscard]] constexpr bool is_dense() const { return kind() >= Kind::textured && kind() <= Kind::foliage; }

    [[nodiscard]] constexpr bool is_liquid() const { return kind() == Kind::liquid; }
    [[nodiscard]] constexpr bool is_plant() const { return kind() == Kind::plant; }

    friend constexpr bool operator==(Block, Block) = default;
    friend constexpr bool operator<(Block a, Block b) { return a.bits_ < b.bits_; }

private:
    std::uint32_t bits_ = 0;
};

/// The blocks that the engine itself refers to. `Block::named` has the rest.
namespace blocks {
inline constexpr Block air{};
inline constexpr Block water{Block::Kind::liquid, 1};
inline constexpr Block stone{Block::Kind::textured, 2};
}  // namespace blocks

/// The light in a cell: each from 0 to 15.
struct Light {
    int sky = 15;
    glm::ivec3 lamps{};  ///< red, green and blue

    friend constexpr bool operator==(const Light&, const Light&) = default;
};

/// A grid of blocks that rays and bodies can be run against.
class BlockView {
public:
    virtual ~BlockView() = default;

    /// The block at a position, or nothing where it is not known yet.
    [[nodiscard]] virtual std::optional<Block> block_at(BlockPos position) const = 0;
};

}  // namespace fieldstone
