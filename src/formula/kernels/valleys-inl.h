// The land around a network of streams, in the manner of Génevaux and others, "Terrain Generation Using Procedural
// Models Based on Hydrology" (2013).
//
// Each stream cuts a trough, and the lowest trough is the land, so ridges are sharp and every slope leads to a stream.
// Water lies one block below that continuous surface, in beds that are dug out of it, so it never stands in a wall.
// The streams are taken row by row, and one that is beyond its reach changes no bit. So it cannot matter which points
// share a vector.

#if defined(FIELDSTONE_VALLEYS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDSTONE_VALLEYS_INL_H
#undef FIELDSTONE_VALLEYS_INL_H
#else
#define FIELDSTONE_VALLEYS_INL_H
#endif

#include <algorithm>
#include <cmath>

#include "formula/kernels/lanes-inl.h"
#include "formula/kernels/op.h"
#include "formula/kernels/river_sheet.h"

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {

/// The distance to a lake's shore is estimated from the height above it, as if the shore rose 1 in this.
constexpr float shore_run = 4;

/// The points of one vector lie within this many cells along each axis.
constexpr int widest_group = 4;

HWY_INLINE Floats positive_part(Floats value) {
    return hn::Max(value, floats(0));
}

HWY_INLINE Floats saturated(Floats value) {
    return hn::Min(positive_part(value), floats(1));
}

/// Gives exactly `from` at 0 and exactly `to` at 1.
HWY_INLINE Floats mixed(Floats from, Floats to, Floats share) {
    return from * (floats(1) - share) + to * share;
}

/// How some points lie to a stream.
struct Approach {
    Floats distance;
    Floats bank;       ///< the height of the banks at the nearest place
    Floats influence;  ///< falls to 0 at `stream_reach`
    Floats to_lake;    ///< the distance to the shore of the stream's lake, which is negative in it
    Floats to_water;   ///< the same for its lake or its river, whose edge is the top of a bank
    const Stream* stream;
};

/// A stream's valley at some points.
struct Trough {
    Floats height;
    Floats share;  ///< how fully it is cut, from 0 to 1
};

/// Works out the land at one vector of points.
class ValleyCutter {
public:
    HWY_INLINE ValleyCutter(float block, Floats x, Floats z, Floats height)
        : x_(x), z_(z), height_(height), filled_(height), to_water_(floats(farthest_water)), block_(block) {}

    HWY_INLINE void add(const Stream& stream) {
        const Floats from_x = x_ - floats(stream.x);
        const Floats from_z = z_ - floats(stream.z);
        const Floats ahead = from_x * floats(stream.heading_x) + from_z * floats(stream.heading_z);
        const Floats aside = from_x * floats(stream.heading_z) - from_z * floats(stream.heading_x);
        const Floats way = hn::Min(positive_part(ahead), floats(stream.length));
        const Floats beyond_squared = (ahead - way) * (ahead - way);
        const Floats squared = beyond_squared + aside * aside;
        if (hn::AllFalse(f32, squared < floats(stream_reach * stream_reach + 0.01f))) {
            return;
        }
        Approach& to = approaches_[count_++];
        to.stream = &stream;
        to.distance = hn::Sqrt(squared);
        to.influence = saturated((floats(stream_reach) - to.distance) * floats(5));
        const Floats fall_left = positive_part(floats(stream.fall_length) - way);
        to.bank = floats(stream.end_level) + floats(stream.gradient) * fall_left + floats(block_);
        to.to_lake = to.to_water = floats(2 * stream_reach);
        if (stream.half_width > 0) {
            // The river swings from side to side. Where it runs at a slant, it is nearer than the way across.
            const Floats sine = rough_sine(way * floats(stream.waves));
            const float bend = stream.swing * stream.waves;
            const Floats slant = floats(1) - floats(8 * bend * bend) * (floats(1) - sine * sine);
            const Floats off_course = (aside - floats(stream.swing) * sine) * slant;
            const Floats to_course = hn::Sqrt(beyond_squared + off_course * off_course);
            const Floats half_width = floats(stream.half_width) + floats(stream.swelling) * sine * sine;
            add_water(to, hn::Max(to_course, to.distance - floats(stream.swing)) - half_width);
        }
    }

    HWY_INLINE void finish(ValleyParts& parts, int first) const {
        const Floats surface = cut_troughs();
        const Floats level = hn::IfThenElseZero(depth_ > floats(0), positive_part(surface - floats(block_)));
        hn::StoreU(surface - depth_ - height_, f32, &parts[drain_part::change][first]);
        hn::StoreU(level, f32, &parts[drain_part::water_level][first]);
        hn::StoreU(positive_part(to_water_), f32, &parts[drain_part::water_distance][first]);
        hn::StoreU(flow_, f32, &parts[drain_part::flow][first]);
    }

private:
    HWY_INLINE void add_water(Approach& to, Floats to_river) {
        constexpr float bank_slope = 0.8f;
        constexpr float depth_for_width = 0.2f;
        constexpr float outer_slope = 0.4f;
        const Stream& stream = *to.stream;
        if (stream.lake_reach > 0) {
            // The bed falls steeply from the end of the reach, which would otherwise leave shoals in a deep lake.
            const Floats past_reach = to.distance - floats(stream.lake_reach);
            to.to_lake = hn::Max(height_ - to.bank, hn::Min(past_reach, past_reach * floats(24))) * floats(shore_run);
        }
        to.to_water = hn::Min(to_river, to.to_lake);
        flow_ = hn::IfThenElse(to.to_water < to_water_, floats(stream.flow), flow_);
        to_water_ = hn::Min(to_water_, to.to_water);

        const Floats deepest = floats(2.2f * block_ + stream.half_width * depth_for_width);
        const Floats in_river = hn::Min(to_river * floats(-bank_slope), deepest);
        depth_ = hn::Max(depth_, hn::Max(in_river, to.to_lake * floats(-1 / shore_run)));

        // The land is raised where it is too low to hold the water, but not in the sea.
        const Floats outside = positive_part(to.distance - floats(std::max(stream.half_floor, stream.lake_reach)));
        const Floats above_sea = saturated(to.bank * floats(3 / block_) - floats(3));
        filled_ = hn::Max(filled_, mixed(height_, to.bank - outside * floats(outer_slope), to.influence * above_sea));
    }

    /// Where a trough fades out, it rises to the mean of those around. The uncut land would be left as a tower.
    [[nodiscard]] HWY_INLINE Floats cut_troughs() const {
        constexpr float least_weight = 1e-4f;
        std::array<Trough, most_streams> troughs;
        Floats sum = floats(0);
        Floats weights = floats(0);
        for (int i = 0; i < count_; ++i) {
            const Trough& trough = troughs[i] = trough_of(approaches_[i]);
            const Floats weight = trough.share * positive_part(floats(stream_reach) - approaches_[i].distance);
            sum = sum + weight * (trough.height - filled_);
            weights = weights + weight;
        }
        const Floats ridges = filled_ + hn::Min(sum, floats(0)) / hn::Max(weights, floats(least_weight));
        Floats surface = ridges;
        for (int i = 0; i < count_; ++i) {
            surface = hn::Min(surface, mixed(ridges, troughs[i].height, troughs[i].share));
        }
        return surface;
    }

    [[nodiscard]] HWY_INLINE Trough trough_of(const Approach& to) const {
        constexpr float floor_slope = 0.02f;
        constexpr float softness = 0.02f;
        const Floats half_floor = floats(to.stream->half_floor);
        const Floats outside = positive_part(hn::Min(to.distance, to.to_water));
        const Floats up_side = positive_part(hn::Min(to.distance - half_floor, to.to_lake));
        // A wide floor curves up into its sides.
        const Floats side = floats(to.stream->side_slope) * up_side * up_side / (up_side + half_floor * floats(0.6f));
        // Far out the sides steepen, so that other streams take over before this one's reach ends.
        const Floats far_out = positive_part(hn::Min(to.distance - floats(0.65f), up_side));
        const Floats rise =
            outside * floats(floor_slope) + side + far_out * far_out * floats(0.5f + 2 * to.stream->side_slope);

        // Near water only the streams that are about as near may cut, or a valley beside it would take its bank away.
        const Floats nearness = (positive_part(to_water_) + floats(softness)) / (outside + floats(softness));
        return {to.bank + rise, to.influence * saturated(nearness * floats(3) - floats(0.5f))};
    }

    static constexpr std::size_t widest_window = widest_group + 2 * RiverSheet::rim;
    static constexpr std::size_t most_streams = widest_window * widest_window;

    Floats x_;
    Floats z_;
    Floats height_;
    Floats filled_;    ///< the height, with the embankments so far
    Floats to_water_;  ///< the distance to the nearest water so far
    Floats flow_ = floats(0);
    Floats depth_ = floats(0);
    std::array<Approach, most_streams> approaches_;
    int count_ = 0;
    float block_;
};

/// A rectangle of cells.
struct CellRange {
    int low_x;
    int low_z;
    int high_x;
    int high_z;

    [[nodiscard]] static CellRange at(const ValleyPoints& points, int index) {
        const int x = std::min(static_cast<int>(points.x[index]), RiverSheet::cells - 1);
        const int z = std::min(static_cast<int>(points.z[index]), RiverSheet::cells - 1);
        return {x, z, x, z};
    }

    /// Grows to hold another range, unless it would get wider than `widest_group`.
    [[nodiscard]] bool absorb(CellRange other) {
        const CellRange both{std::min(low_x, other.low_x), std::min(low_z, other.low_z), std::max(high_x, other.high_x),
                             std::max(high_z, other.high_z)};
        const bool fits = std::max(both.high_x - both.low_x, both.high_z - both.low_z) < widest_group;
        *this = fits ? both : *this;
        return fits;
    }
};

/// Lanes past the end of a group get results too, which the next group replaces.
inline void valleys(const RiverSheet& sheet, const ValleyPoints& points, ValleyParts& parts) {
    for (int first = 0, end = 1; first < points.count; first = end++) {
        CellRange cells = CellRange::at(points, first);
        while (end < std::min(first + float_lanes, points.count) && cells.absorb(CellRange::at(points, end))) {
            ++end;
        }
        ValleyCutter cutter(sheet.block, hn::LoadU(f32, &points.x[first]), hn::LoadU(f32, &points.z[first]),
                            hn::LoadU(f32, &points.height[first]));
        for (int z = cells.low_z - RiverSheet::rim; z <= cells.high_z + RiverSheet::rim; ++z) {
            for (int x = cells.low_x - RiverSheet::rim; x <= cells.high_x + RiverSheet::rim; ++x) {
                if (const Stream& stream = sheet.streams[RiverSheet::slot(x, z)]; stream.length > 0) {
                    cutter.add(stream);
                }
            }
        }
        cutter.finish(parts, first);
    }
}

}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
