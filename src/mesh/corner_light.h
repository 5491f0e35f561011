#pragma once

// The occlusion and the light at the corners of faces, for a whole band at a time. A number is a band for each of its
// bits, with the lowest first. Arrays of bands are not declared const, since GCC 12 would then keep them in memory.

#include "mesh/padded_mask.h"
#include "mesh/quad.h"

namespace fieldstone::mesh {

/// Corners dimmer than this count as dark. So a face with no light in front of it has none at any corner,
/// which the mesher takes to hold behind coloured glass too.
inline constexpr int dimmest_shown = 3;

/// The 3 x 3 cells that shade a face, as steps in a `PaddedMask` from the face's block.
class FaceSquare {
public:
    /// The square is in front of the face at a `depth` of 1. At 0 it is in the block's own layer, as suits the faces
    /// within a shaped block.
    explicit constexpr FaceSquare(Face side, int depth = 1)
        : middle_(depth * PaddedMask::step(normal_of(side))),
          along_u_(PaddedMask::step(u_of(side))),
          along_v_(PaddedMask::step(v_of(side))) {}

    [[nodiscard]] constexpr std::ptrdiff_t at(int u, int v) const { return middle_ + u * along_u_ + v * along_v_; }

private:
    std::ptrdiff_t middle_;
    std::ptrdiff_t along_u_;
    std::ptrdiff_t along_v_;
};

/// A value for each corner (u, v) of a face, at index `u + 2 * v`.
template <typename Value>
using Corners = std::array<Value, 4>;

using BandDarkness = std::array<Band, 2>;
using BandLevel = std::array<Band, 4>;

/// `corner_darkness` at each corner.
[[nodiscard]] inline Corners<BandDarkness> darkness_at_corners(const PaddedMask& dense, int row,
                                                               const FaceSquare& square) {
    const auto corner = [&](int u, int v) -> BandDarkness {
        const Band side_u = dense.at(row, square.at(u, 0));
        const Band side_v = dense.at(row, square.at(0, v));
        const Band diagonal = dense.at(row, square.at(u, v));
        const Band either = side_u ^ side_v;
        const Band both = side_u & side_v;
        return {(either ^ diagonal) | both, (either & diagonal) | both};
    };
    return {corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, 1)};
}

/// The levels of some cells, and 0 for the others.
[[nodiscard]] inline BandLevel only_in(const Band& cells, const BandLevel& level) {
    return {level[0] & cells, level[1] & cells, level[2] & cells, level[3] & cells};
}

[[nodiscard]] inline Band is_lit(const BandLevel& level) {
    return level[0] | level[1] | level[2] | level[3];
}

[[nodiscard]] inline Band is_brightest(const BandLevel& level) {
    return level[0] & level[1] & level[2] & level[3];
}

[[nodiscard]] inline Band is_shown(const BandLevel& level) {
    static_assert(dimmest_shown == 3);
    return (level[0] & level[1]) | level[2] | level[3];
}

/// The larger level of each cell. The highest bit in which two levels differ decides.
[[nodiscard]] inline BandLevel brighter(const BandLevel& a, const BandLevel& b) {
    BandLevel differs{a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]};
    Band takes_a = a[0];
    unrolled<3>([&](int below) { takes_a ^= differs[below + 1] & (takes_a ^ a[below + 1]); });
    BandLevel changes = only_in(takes_a, differs);
    return {b[0] ^ changes[0], b[1] ^ changes[1], b[2] ^ changes[2], b[3] ^ changes[3]};
}

/// Each corner takes the brightest of the four cells of the square that touch it, except a diagonal cell that two
/// opaque cells close off. So neighbouring faces agree on the corners that they share. `level(u, v)` reads the square.
template <typename Level>
[[nodiscard]] Corners<BandLevel> light_at_corners(const PaddedMask& opaque, int row, const FaceSquare& square,
                                                  Level level) {
    BandLevel middle = level(0, 0);
    const Band has_light = is_lit(middle);
    BandLevel left = brighter(middle, level(-1, 0));
    BandLevel right = brighter(middle, level(1, 0));
    const auto corner = [&](int u, int v) {
        const Band is_closed = opaque.at(row, square.at(u, 0)) & opaque.at(row, square.at(0, v));
        BandLevel beyond = brighter(level(0, v), only_in(~is_closed, level(u, v)));
        BandLevel brightest = brighter(u < 0 ? left : right, beyond);
        return only_in(has_light & is_shown(brightest), brightest);
    };
    return {corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, 1)};
}

}  // namespace fieldstone::mesh
