// Gradient noise (Perlin, "Improving Noise", 2002), arranged so that it separates by axis.
//
// The textbook takes a dot product at each corner and then interpolates. Here the corners are blended along x
// first, carrying the y and z parts of their gradients along as slopes; then along z; then along y. On a grid each
// stage is shared by everything after it, and a sample costs four multiplications. Arbitrary points go through the
// very same steps, so both ways give the same bits.

#if defined(FIELDSTONE_PERLIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDSTONE_PERLIN_INL_H
#undef FIELDSTONE_PERLIN_INL_H
#else
#define FIELDSTONE_PERLIN_INL_H
#endif

#include "formula/kernels/kernels.h"
#include "formula/kernels/noise_lattice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {

// 3D gradients: the twelve edge directions of a cube and four repeats. Each byte is the top byte of a float.
constexpr std::uint8_t plus = 0x3f;   // +0.5
constexpr std::uint8_t minus = 0xbf;  // -0.5
// clang-format off
constexpr ByteTable gradient3_x{{plus, minus, plus, minus, plus, minus, plus, minus, 0, 0, 0, 0, plus, minus, 0, 0}};
constexpr ByteTable gradient3_y{{plus, plus, minus, minus, 0, 0, 0, 0, plus, minus, plus, minus, plus, plus, minus, minus}};
constexpr ByteTable gradient3_z{{0, 0, 0, 0, plus, plus, minus, minus, plus, plus, minus, minus, 0, 0, plus, minus}};

// 2D gradients: sixteen evenly spaced directions, none along an axis, as signed bytes of length just under 128.
constexpr ByteTable gradient2_x{{125, 106, 71, 25, 231, 185, 150, 131, 131, 150, 185, 231, 25, 71, 106, 125}};
constexpr ByteTable gradient2_z{{25, 71, 106, 125, 125, 106, 71, 25, 231, 185, 150, 131, 131, 150, 185, 231}};
// clang-format on

// These scales bring one octave within [-1, 1]. With every gradient at its worst, the sum reaches 1.0364 times a
// component in 3D and sqrt(1/2) times the length in 2D.
constexpr float scale3 = 1.92f;
constexpr float scale2 = 1.41f * 0x1p-31f;

/// How much the lattice points on either side of a coordinate count, and their slopes.
struct Weights {
    Floats near;
    Floats far;
    Floats near_slope;
    Floats far_slope;
};

HWY_INLINE Floats fade(Floats t) {
    return t * t * t * (t * (t * floats(6) - floats(15)) + floats(10));
}

HWY_INLINE Weights weights_at(Floats t, Floats faded) {
    const Floats near = floats(1) - faded;
    return {near, faded, near * t, faded * (t - floats(1))};
}

HWY_INLINE Weights weights_at(Floats t) {
    return weights_at(t, fade(t));
}

/// Where coordinates fall between two lattice points of one axis.
struct Span {
    Words near_hash;
    Words far_hash;
    Weights weights;
};

HWY_INLINE Span span_of(const Octave& octave, Axis axis, const double* coordinates) {
    const Split at = octave.locate(axis, coordinates);
    return {octave.hash(axis, at.cell), octave.hash(axis, at.cell + words(1)), weights_at(at.fraction)};
}

/// Noise with one axis left to blend: its value, and its slope along that axis.
struct Ramp {
    Floats value;
    Floats slope;
};

/// 3D noise on a lattice line, blended along x.
struct Line {
    Ramp along_z;
    Floats y_slope;
};

HWY_INLINE Floats blend(const Weights& w, Floats near, Floats far) {
    return near * w.near + far * w.far;
}

HWY_INLINE Floats blend_slopes(const Weights& w, Floats near, Floats far) {
    return near * w.near_slope + far * w.far_slope;
}

HWY_INLINE Floats blend(const Weights& w, const Ramp& near, const Ramp& far) {
    return blend(w, near.value, far.value) + blend_slopes(w, near.slope, far.slope);
}

HWY_INLINE Ramp blend(const Weights& w, const Line& near, const Line& far) {
    return {blend(w, near.along_z, far.along_z), blend(w, near.y_slope, far.y_slope)};
}

/// The x and z parts of the 2D gradients at the two ends of a lattice line along x.
struct LineEnds2 {
    Floats near_x;
    Floats far_x;
    Floats near_z;
    Floats far_z;
};

HWY_INLINE LineEnds2 line_ends2(Words near_x_hash, Words far_x_hash, Words other_hashes) {
    const auto part = [](const ByteTable& table, Words hash)
                          HWY_ATTR { return hn::ConvertTo(f32, hn::BitCast(i32, look_up(table, hash))); };
    const Words near = corner_hash(near_x_hash, other_hashes);
    const Words far = corner_hash(far_x_hash, other_hashes);
    return {part(gradient2_x, near), part(gradient2_x, far), part(gradient2_z, near), part(gradient2_z, far)};
}

HWY_INLINE Ramp blend(const Weights& x, const LineEnds2& ends) {
    return {blend_slopes(x, ends.near_x, ends.far_x), blend(x, ends.near_z, ends.far_z)};
}

HWY_INLINE Ramp line2(const Span& x, Words z_hash) {
    return blend(x.weights, line_ends2(x.near_hash, x.far_hash, z_hash));
}

struct Gradient {
    Floats x;
    Floats y;
    Floats z;
};

/// The gradients at the two ends of a lattice line along x.
struct LineEnds {
    Gradient near;
    Gradient far;
};

HWY_INLINE Gradient gradient3(Words hash) {
    const auto part = [&](const ByteTable& table) HWY_ATTR { return hn::BitCast(f32, look_up(table, hash)); };
    return {part(gradient3_x), part(gradient3_y), part(gradient3_z)};
}

HWY_INLINE LineEnds line_ends(Words near_x_hash, Words far_x_hash, Words yz_hash) {
    return {gradient3(corner_hash(near_x_hash, yz_hash)), gradient3(corner_hash(far_x_hash, yz_hash))};
}

HWY_INLINE Line blend(const Weights& x, const LineEnds& ends) {
    return {{blend_slopes(x, ends.near.x, ends.far.x), blend(x, ends.near.z, ends.far.z)},
            blend(x, ends.near.y, ends.far.y)};
}

HWY_INLINE Line line3(const Span& x, Words yz_hash) {
    return blend(x.weights, line_ends(x.near_hash, x.far_hash, yz_hash));
}

HWY_INLINE Ramp plane3(const Span& x, Words y_hash, const Span& z) {
    return blend(z.weights, line3(x, y_hash ^ z.near_hash), line3(x, y_hash ^ z.far_hash));
}

}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
