// Interval arithmetic on all the boxes of 32 layers at once. evaluate/bounds.cpp says why each bound holds.

#if defined(FIELDSTONE_BOX_BOUNDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDSTONE_BOX_BOUNDS_INL_H
#undef FIELDSTONE_BOX_BOUNDS_INL_H
#else
#define FIELDSTONE_BOX_BOUNDS_INL_H
#endif

#include <cstring>

#include "formula/kernels/map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {

/// A finite range in each lane.
struct Ranges {
    Doubles low;
    Doubles high;
};

HWY_INLINE Ranges hull_of(Doubles a, Doubles b, Doubles c, Doubles d) {
    return {hn::Min(hn::Min(a, b), hn::Min(c, d)), hn::Max(hn::Max(a, b), hn::Max(c, d))};
}

HWY_INLINE Ranges absolute(Ranges a) {
    return {hn::Max(hn::Max(a.low, hn::Neg(a.high)), doubles(0)), hn::Max(hn::Neg(a.low), a.high)};
}

HWY_INLINE Ranges squared(Ranges a) {
    const Ranges size = absolute(a);
    return {size.low * size.low, size.high * size.high};
}

HWY_INLINE Ranges selected(Ranges condition, Ranges a, Ranges b) {
    const Ranges size = absolute(condition);
    const auto may_be_a = size.high > doubles(0);
    const auto may_be_b = size.low == doubles(0);
    return hull_of(hn::IfThenElse(may_be_a, a.low, b.low), hn::IfThenElse(may_be_a, a.high, b.high),
                   hn::IfThenElse(may_be_b, b.low, a.low), hn::IfThenElse(may_be_b, b.high, a.high));
}

/// The reach grows with the angle, so that the bounds of an angle too large to reduce say nothing.
HWY_INLINE Ranges wave(Ranges angle, double shift) {
    const Doubles middle = (angle.low + angle.high) * doubles(0.5);
    const Doubles reach = (angle.high - angle.low) * doubles(0.5) + hn::Abs(middle) * doubles(1e-9) + doubles(1e-5);
    const Doubles value = shifted_sine(middle, shift);
    return {value - reach, value + reach};
}

template <typename Function>
HWY_INLINE void each_box(const std::array<BoxRanges, 3>& operands, Interval limit, BoxBounds& out, Function function) {
    const auto [a, b, c] = operands;
    for (int slab = 0; slab < slab_count; ++slab) {
        for (int i = 0; i < row_width; i += double_lanes) {
            const auto load = [&](const BoxRanges& ranges) HWY_ATTR {
                return Ranges{hn::LoadU(f64, ranges.low.row(slab) + i), hn::LoadU(f64, ranges.high.row(slab) + i)};
            };
            const Ranges result = function(load(a), load(b), load(c));
            hn::Store(hn::Max(result.low, doubles(limit.low)), f64, &out.low[slab * row_width + i]);
            hn::Store(hn::Min(result.high, doubles(limit.high)), f64, &out.high[slab * row_width + i]);
        }
    }
}

#define FIELDSTONE_EACH_BOX(...)                                                                                  \
    each_box(operands, limit, out, [&](Ranges a, [[maybe_unused]] Ranges b, [[maybe_unused]] Ranges c) HWY_ATTR { \
        return Ranges{__VA_ARGS__};                                                                               \
    })

inline void box_bounds(Op op, const std::array<BoxRanges, 3>& operands, Interval limit, BoxBounds& out) {
    constexpr double rounding = 1e-9;
    switch (op) {
        case Op::add: return FIELDSTONE_EACH_BOX(a.low + b.low, a.high + b.high);
        case Op::subtract: return FIELDSTONE_EACH_BOX(a.low - b.high, a.high - b.low);
        case Op::multiply:
            if (operands[0].low.data == operands[1].low.data) {
                return FIELDSTONE_EACH_BOX(squared(a));
            }
            return FIELDSTONE_EACH_BOX(hull_of(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high));
        case Op::divide:
            return FIELDSTONE_EACH_BOX(hull_of(quotient(a.low, b.low), quotient(a.low, b.high), quotient(a.high, b.low),
                                               quotient(a.high, b.high)));
        case Op::min: return FIELDSTONE_EACH_BOX(hn::Min(a.low, b.low), hn::Min(a.high, b.high));
        case Op::max: return FIELDSTONE_EACH_BOX(hn::Max(a.low, b.low), hn::Max(a.high, b.high));
        case Op::less: return FIELDSTONE_EACH_BOX(truth(a.high < b.low), truth(a.low < b.high));
        case Op::less_equal: return FIELDSTONE_EACH_BOX(truth(a.high <= b.low), truth(a.low <= b.high));
        case Op::equal: return FIELDSTONE_EACH_BOX(doubles(0), truth(hn::And(a.low <= b.high, b.low <= a.high)));
        case Op::select: return FIELDSTONE_EACH_BOX(selected(a, b, c));
        case Op::abs: return FIELDSTONE_EACH_BOX(absolute(a));
        case Op::floor: return FIELDSTONE_EACH_BOX(hn::Floor(a.low), hn::Floor(a.high));
        case Op::sqrt: return FIELDSTONE_EACH_BOX(hn::Sqrt(a.low), hn::Sqrt(a.high));
        case Op::ease: return FIELDSTONE_EACH_BOX(ease(a.low) - doubles(rounding), ease(a.high) + doubles(rounding));
        case Op::sin:
        case Op::cos: return FIELDSTONE_EACH_BOX(wave(a, op == Op::cos ? 1 : 0));
        default: return FIELDSTONE_EACH_BOX(a);
    }
}

#undef FIELDSTONE_EACH_BOX

/// The lowest or the highest value of each tile, which `extreme(a, b)` says of two. The compiler vectorises this.
template <typename Number, typename Value, typename Extreme>
HWY_INLINE void tile_extremes(Value value_at, Extreme extreme, Number* HWY_RESTRICT out) {
    static_assert(tile_rows == 4 && tile_width == 8);
    std::array<Number, layer_cells / 4> columns;
    for (int band = 0; band < row_width / tile_rows; ++band) {
        for (int x = 0; x < row_width; ++x) {
            const int cell = band * tile_rows * row_width + x;
            columns[band * row_width + x] =
                extreme(extreme(value_at(cell), value_at(cell + row_width)),
                        extreme(value_at(cell + 2 * row_width), value_at(cell + 3 * row_width)));
        }
    }
    const auto halve = [&](const auto& values, Number* HWY_RESTRICT halved) HWY_ATTR {
        for (std::size_t i = 0; i < values.size() / 2; ++i) {
            halved[i] = extreme(values[2 * i], values[2 * i + 1]);
        }
    };
    std::array<Number, layer_cells / 8> pairs;
    std::array<Number, layer_cells / 16> halves;
    halve(columns, pairs.data());
    halve(pairs, halves.data());
    halve(halves, out);
}

template <typename Number, typename Value>
HWY_INLINE void tile_ranges(Value value_at, Number* lows, Number* highs) {
    tile_extremes(
        value_at, [](Number a, Number b) HWY_ATTR { return a < b ? a : b; }, lows);
    tile_extremes(
        value_at, [](Number a, Number b) HWY_ATTR { return a > b ? a : b; }, highs);
}

inline void cut_into_tiles(const double* layer, double* tiles, double* lows, double* highs) {
    for (int row = 0; row < row_width; ++row) {
        for (int across = 0; across < row_width / tile_width; ++across) {
            const int tile = row / tile_rows * tile_rows + across;
            std::memcpy(tiles + tile * row_width + row % tile_rows * tile_width,
                        layer + row * row_width + across * tile_width, tile_width * sizeof(double));
        }
    }
    tile_ranges([&](int cell) HWY_ATTR { return layer[cell]; }, lows, highs);
}

}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
