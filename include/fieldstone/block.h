#pragma once

// Blocks, and read access to a grid of them. Everything here may be used from any thread.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "fieldstone/geometry.h"

namespace fieldstone {

/// What fills one cell: a named type such as "stone", a plain 24-bit colour, or either in a shape such as
/// "stone_stairs[facing=east]". The default is air.
class Block {
public:
    /// How a block behaves. It is part of the value, so meshing and physics need no table.
    /// Later releases may add kinds: ask `is_solid` and the like rather than compare.
    enum class Kind : std::uint8_t { empty, liquid, textured, coloured, lamp, foliage, glass, plant, shaped };

    /// The bit of a shaped block's `index` that says that it stands in water.
    static constexpr std::uint32_t water_bit = 1 << 23;

    constexpr Block() = default;
    constexpr Block(Kind kind, std::uint32_t index)
        : bits_(static_cast<std::uint32_t>(kind) << 24 | (index & 0xffffffU)) {}

    /// A solid block of the colour 0xrrggbb.
    [[nodiscard]] static constexpr Block coloured(std::uint32_t rgb) { return {Kind::coloured, rgb}; }

    /// The block with a name in any letter case, or written `#rrggbb`, with any shape and properties after it.
    /// Throws `Error`, with a suggestion, for others.
    [[nodiscard]] static Block named(std::string_view name);

    /// The name that `named` reads back. Store names: `index` may differ between releases.
    [[nodiscard]] std::string name() const;

    [[nodiscard]] constexpr Kind kind() const { return static_cast<Kind>(bits_ >> 24); }

    /// The colour of a coloured block; for the others, the number of its type or of its state.
    [[nodiscard]] constexpr std::uint32_t index() const { return bits_ & 0xffffffU; }

    /// Whether it stops a body and a ray. A shaped block does so only where its shape is, and a torch or a rail stops
    /// no body.
    [[nodiscard]] constexpr bool is_solid() const { return kind() >= Kind::textured && kind() != Kind::plant; }

    /// Whether it hides what is behind it and stops light. Glass and foliage are solid and do not.
    [[nodiscard]] constexpr bool is_opaque() const { return kind() >= Kind::textured && kind() <= Kind::lamp; }

    /// Whether it is opaque or foliage, and so casts shade.
    [[nodiscard]] constexpr bool is_dense() const { return kind() >= Kind::textured && kind() <= Kind::foliage; }

    [[nodiscard]] constexpr bool is_liquid() const { return kind() == Kind::liquid; }
    [[nodiscard]] constexpr bool is_plant() const { return kind() == Kind::plant; }
    [[nodiscard]] constexpr bool is_shaped() const { return kind() == Kind::shaped; }

    /// Whether it is water, or a shaped block that stands in water.
    [[nodiscard]] constexpr bool has_water() const { return is_liquid() || (is_shaped() && (bits_ & water_bit) != 0); }

    /// The plain block that it is made of, with no shape, axis or facing.
    [[nodiscard]] Block material() const;

    /// The name of its shape, such as "stairs"; empty if it is not shaped.
    [[nodiscard]] std::string_view shape() const;

    /// The value of a property, such as "north" for "facing"; empty if it has no such property.
    [[nodiscard]] std::string_view property(std::string_view name) const;

    /// The block with one property changed. Throws `Error`, which names the right ones, for a wrong property or value.
    [[nodiscard]] Block with(std::string_view property, std::string_view value) const;

    /// The block turned clockwise, as seen from above: one turn makes north east.
    [[nodiscard]] Block turned(int quarter_turns) const;

    /// Its mirror image, with east and west swapped, or north and south.
    [[nodiscard]] Block mirrored_x() const;
    [[nodiscard]] Block mirrored_z() const;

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
