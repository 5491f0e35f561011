#pragma once

#include <functional>
#include <span>

#include "fieldstone/edit.h"
#include "sandbox/ghost.h"

namespace fieldstone::sandbox {

/// The upright planes in which blocks that are placed and broken by hand are mirrored.
class HandSymmetry {
public:
    /// The coordinates that are mirrored. A plane across x swaps east and west.
    enum class Axes : std::uint8_t { off, x, z, both };

    /// In the order of `Axes`.
    static constexpr std::array<std::string_view, 4> names{"off", "x", "z", "both"};

    /// Lays the planes through the middle or the edge of a block, whichever is nearer to a point.
    void set(Axes axes, glm::dvec3 point);

    [[nodiscard]] Axes axes() const { return axes_; }
    [[nodiscard]] glm::dvec3 centre() const { return centre_; }

    /// "off", or such as "across x = 4.5".
    [[nodiscard]] std::string text() const;

    /// The cells that a placement changes, followed by their images. An image is left out whole if anything is in its
    /// way, or if `has_room` refuses it.
    [[nodiscard]] std::vector<PlacedBlock> placing(
        const BlockView& world, std::span<const PlacedBlock> own,
        const std::function<bool(std::span<const PlacedBlock>)>& has_room) const;

    /// The changes by breaking a block, its own cell first, and whatever is in the images of its cell.
    [[nodiscard]] std::vector<PlacedBlock> breaking(const BlockView& world, BlockPos cell) const;

    /// A see-through grid in each plane.
    [[nodiscard]] std::vector<Ghost> planes() const;

    friend bool operator==(const HandSymmetry&, const HandSymmetry&) = default;

private:
    /// The ways to mirror that the planes give.
    [[nodiscard]] std::vector<Axes> mirrorings() const;

    /// Nothing beyond the world's edge.
    [[nodiscard]] std::optional<BlockPos> image_of(BlockPos cell, Axes way) const;
    [[nodiscard]] std::optional<PlacedBlock> placed_image(const BlockView& world, const PlacedBlock& own,
                                                          Axes way) const;

    Axes axes_ = Axes::off;
    glm::dvec3 centre_{};
};

}  // namespace fieldstone::sandbox
