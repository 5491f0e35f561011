#pragma once

// The operations that formulas compile to. Their results are part of every stored world and must never change.
//
// All values are doubles, and truth values are 1 and 0. Zero has no sign: no operation tells -0 from +0.

#include <cstdint>

namespace fieldstone::formula {

enum class Op : std::uint8_t {
    // Sources.
    constant,
    x,
    y,
    z,
    depth,

    // Functions of the operands a, b and c at the same cell.
    copy,
    add,
    subtract,
    multiply,
    divide,
    modulo,  ///< floored: the result has the sign of b
    power,
    min,  ///< a < b ? a : b, so b if either is NaN
    max,  ///< a > b ? a : b
    less,
    less_equal,
    equal,
    select,  ///< a ? b : c
    abs,
    floor,
    sqrt,
    ease,  ///< 3t^2 - 2t^3 of a clamped to [0, 1]
    exp,
    log,
    sin,
    cos,
    atan2,
    hash,  ///< in [0, 1), from the bits of a and b

    // Noise at the point (a, b) or (a, b, c).
    fbm,
    ridged,
    cells,

    lattice,  ///< a, sampled every `constant` blocks and interpolated
    spread,   ///< on tapes only: turns one value for each z into a row for each z
    image,    ///< the picture whose index is `constant`, at the point (a, b)

    // A bundle is several numbers for each cell. Only `part` and `gullies` read one.
    bundle,   ///< a, b and c
    gullies,  ///< the `gully_part`s at the point (a, b), for the bundle c of the slope along x and z and the strength
    drain,    ///< the `drain_part`s of the drainage whose index is `constant`, at the point (a, b) and the height c
    part,     ///< the number of the bundle a whose index is `constant`
};

namespace gully_part {
inline constexpr int change = 0;
inline constexpr int wear = 1;
inline constexpr int steepness = 2;
}  // namespace gully_part

/// Lengths and heights are in cells, and heights count from the sea.
namespace drain_part {
inline constexpr int change = 0;       ///< what to add to the height
inline constexpr int water_level = 1;  ///< 0 away from rivers and lakes
inline constexpr int water_distance = 2;
inline constexpr int flow = 3;  ///< that of the nearest water, or 0 if none is near
}  // namespace drain_part

inline constexpr int most_parts = 4;

[[nodiscard]] constexpr bool gives_bundle(Op op) {
    return op == Op::bundle || op == Op::gullies || op == Op::drain;
}

[[nodiscard]] constexpr bool is_noise(Op op) {
    return op == Op::fbm || op == Op::ridged || op == Op::cells;
}

[[nodiscard]] constexpr bool is_comparison(Op op) {
    return op == Op::less || op == Op::less_equal || op == Op::equal;
}

/// Whether an operation returns one of its operands.
[[nodiscard]] constexpr bool is_choice(Op op) {
    return op == Op::min || op == Op::max || op == Op::select;
}

/// Whether an operation costs no more than a few arithmetic instructions.
[[nodiscard]] constexpr bool is_cheap(Op op) {
    return op >= Op::copy && op <= Op::ease && op != Op::modulo && op != Op::power;
}

/// Whether `Kernels::box_bounds` knows an operation.
[[nodiscard]] constexpr bool has_box_bounds(Op op) {
    return is_cheap(op) || op == Op::sin || op == Op::cos;
}

/// Whole exponents up to this size are computed by repeated multiplication, so that 2^10 is exactly 1024.
inline constexpr int largest_exact_exponent = 1023;

inline constexpr int most_octaves = 16;
inline constexpr int most_gully_octaves = 10;
inline constexpr float strongest_erosion = 4;

/// The settings of a noise operation.
struct Noise {
    std::uint32_t seed = 0;
    std::uint8_t dimensions = 0;
    std::uint8_t octaves = 0;

    friend constexpr bool operator==(Noise, Noise) = default;
};

}  // namespace fieldstone::formula
