// What all kinds of noise share: octaves, and the hash of a lattice corner.

#if defined(FIELDSTONE_NOISE_LATTICE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDSTONE_NOISE_LATTICE_INL_H
#undef FIELDSTONE_NOISE_LATTICE_INL_H
#else
#define FIELDSTONE_NOISE_LATTICE_INL_H
#endif

#include "formula/kernels/lanes-inl.h"
#include "formula/kernels/op.h"

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {

enum Axis { along_x, along_y, along_z };

/// Octave k has 2^k times the frequency, its own seed, and an offset that keeps its zeros off the others'.
class Octave {
public:
    Octave(Noise noise, int index)
        : seed_(noise.seed + static_cast<std::uint32_t>(index) * 0x9e3779b9U), index_(index) {}

    [[nodiscard]] int index() const { return index_; }

    [[nodiscard]] HWY_INLINE Split locate(Axis axis, const double* coordinates) const {
        return split(coordinates, 1 << index_, offset(axis));
    }

    /// Hashes one coordinate of a corner. Mixing each axis by itself takes six of these for a cell's eight corners,
    /// and leaves so little for `corner_hash` to do that one multiplication is enough.
    [[nodiscard]] HWY_INLINE Words hash(Axis axis, Words cell) const {
        constexpr std::array<std::uint32_t, 3> strides{0x8da6b343U, 0xd8163841U, 0xcb1ab31fU};
        // Without the salts, the axes' hashes would cancel at the origin whatever the seed.
        constexpr std::array<std::uint32_t, 3> salts{0x243f6a88U, 0x85a308d3U, 0x13198a2eU};
        const Words spread = cell * words(strides[axis]) + words(seed_ + salts[axis]);
        return (spread ^ hn::ShiftRight<15>(spread)) * words(0x846ca68bU);
    }

private:
    [[nodiscard]] HWY_INLINE double offset(Axis axis) const {
        constexpr std::array offsets{0.381966, 0.754878, 0.569840};
        return offsets[axis] * index_;
    }

    std::uint32_t seed_;
    int index_;
};

/// Joins the hash of a corner's x with the XOR of its other coordinates' hashes. The top bits are the best.
HWY_INLINE Words corner_hash(Words x_hash, Words other_hashes) {
    return (x_hash ^ other_hashes) * words(0x2c1b3c6dU);
}

}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
