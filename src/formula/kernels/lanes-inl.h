// Vector types, and the few operations that Highway's one-lane target must do differently.
// Like every -inl.h file, this is compiled once for each SIMD target; see kernels.cpp.

#if defined(FIELDSTONE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDSTONE_LANES_INL_H
#undef FIELDSTONE_LANES_INL_H
#else
#define FIELDSTONE_LANES_INL_H
#endif

#include <array>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> f64;
constexpr hn::ScalableTag<std::uint64_t> u64;
constexpr hn::ScalableTag<float> f32;
constexpr hn::ScalableTag<std::uint32_t> u32;
constexpr hn::ScalableTag<std::int32_t> i32;

using Doubles = hn::Vec<hn::ScalableTag<double>>;
using Floats = hn::Vec<hn::ScalableTag<float>>;
using Words = hn::Vec<hn::ScalableTag<std::uint32_t>>;

constexpr int double_lanes = static_cast<int>(hn::MaxLanes(f64));
constexpr int float_lanes = static_cast<int>(hn::MaxLanes(f32));

HWY_INLINE Doubles doubles(double value) {
    return hn::Set(f64, value);
}

HWY_INLINE Floats floats(float value) {
    return hn::Set(f32, value);
}

HWY_INLINE Words words(std::uint32_t value) {
    return hn::Set(u32, value);
}

/// Adding this to a number below 2^51 rounds the number to an integer, which is left in the low bits of the sum.
constexpr double integer_shifter = 0x1.8p52;

/// A sine from two parabolas, for an angle in whole turns.
HWY_INLINE Floats rough_sine(Floats turns) {
    const Floats shifter = floats(0x1.8p23f);
    const Floats part = turns - ((turns + shifter) - shifter);
    return part * (floats(8) - floats(16) * hn::Abs(part));
}

/// Coordinates split into lattice cells (modulo 2^32) and the way across them.
struct Split {
    Words cell;
    Floats fraction;
};

/// Sixteen bytes to choose from with `look_up`.
struct alignas(16) ByteTable {
    std::array<std::uint8_t, 16> bytes;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Split split(const double* coordinates, double scale, double offset) {
    const Doubles position = hn::LoadU(f64, coordinates) * doubles(scale) + doubles(offset);
    const Doubles whole = hn::Floor(position);
    const std::uint64_t cell = hn::GetLane(hn::BitCast(u64, whole + doubles(integer_shifter)));
    return {words(static_cast<std::uint32_t>(cell)), hn::DemoteTo(f32, position - whole)};
}

HWY_INLINE Floats load_narrowed(const double* values) {
    return floats(static_cast<float>(*values));
}

HWY_INLINE void store_widened(Floats values, double* out) {
    *out = hn::GetLane(values);
}

HWY_INLINE Words look_up(const ByteTable& table, Words hash) {
    return words(std::uint32_t{table.bytes[hn::GetLane(hash) >> 28]} << 24);
}

#else

constexpr hn::Half<hn::ScalableTag<float>> half_f32;

/// Splits `float_lanes` values of `coordinate * scale + offset`. Only the fraction is narrowed to a float, so the
/// result is as fine at 1e9 as at the origin.
HWY_INLINE Split split(const double* coordinates, double scale, double offset) {
    const Doubles low = hn::LoadU(f64, coordinates) * doubles(scale) + doubles(offset);
    const Doubles high = hn::LoadU(f64, coordinates + double_lanes) * doubles(scale) + doubles(offset);
    const Doubles low_whole = hn::Floor(low);
    const Doubles high_whole = hn::Floor(high);
    return {hn::ConcatEven(u32, hn::BitCast(u32, high_whole + doubles(integer_shifter)),
                           hn::BitCast(u32, low_whole + doubles(integer_shifter))),
            hn::Combine(f32, hn::DemoteTo(half_f32, high - high_whole), hn::DemoteTo(half_f32, low - low_whole))};
}

HWY_INLINE Floats load_narrowed(const double* values) {
    return hn::Combine(f32, hn::DemoteTo(half_f32, hn::LoadU(f64, values + double_lanes)),
                       hn::DemoteTo(half_f32, hn::LoadU(f64, values)));
}

HWY_INLINE void store_widened(Floats values, double* out) {
    hn::StoreU(hn::PromoteTo(f64, hn::LowerHalf(half_f32, values)), f64, out);
    hn::StoreU(hn::PromoteTo(f64, hn::UpperHalf(half_f32, values)), f64, out + double_lanes);
}

/// The table's entry for the top four bits of each hash, as the top byte of a word that is otherwise zero.
HWY_INLINE Words look_up(const ByteTable& table, Words hash) {
    constexpr hn::ScalableTag<std::uint8_t> u8;
    const Words indices = hn::ShiftRight<4>(hash) | words(0x00808080);  // an index of 0x80 or more yields zero
    return hn::BitCast(u32, hn::TableLookupBytesOr0(hn::LoadDup128(u8, table.bytes.data()), hn::BitCast(u8, indices)));
}

#endif

}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
