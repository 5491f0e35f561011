// The land around a network of streams, in the manner of Génevaux and others, "Terrain Generation Using Procedural
// Models Based on Hydrology" (2013).
//
// Each stream cuts a trough, and the lowest trough is the land, so ridges are sharp and every slope leads to a stream.
// Water lies one block below that continuous surface, in beds that are dug out of it, so it never stands in a wall.
// The lanes hold streams, and only minima and maxima combine them, so the number of lanes cannot change a result.

#if defined(FIELDSTONE_VALLEYS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDSTONE_VALLEYS_INL_H
#undef FIELDSTONE_VALLEYS_INL_H
#else
#define FIELDSTONE_VALLEYS_INL_H
#endif

#include <algorithm>

#include "formula/kernels/lanes-inl.h"
#include "formula/kernels/river_sheet.h"

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {

constexpr hn::CappedTag<float, 8> streams_f32;
using Streams = hn::Vec<hn::CappedTag<float, 8>>;

constexpr int stream_lanes = static_cast<int>(hn::MaxLanes(streams_f32));
constexpr int nearby_side = 2 * RiverSheet::rim + 1;
constexpr int groups_in_row = (nearby_side + stream_lanes - 1) / stream_lanes;
constexpr int stream_groups = nearby_side * groups_in_row;

/// A lake reaches this far from its streams at most. Its bed rises from there as steeply as a block for each block.
constexpr float lake_reach = 0.85f;

/// The distance to a lake's shore is estimated from the height above it, as if the shore rose 1 in this.
constexpr float shore_run = 4;

HWY_INLINE Streams each(float value) {
    return hn::Set(streams_f32, value);
}

HWY_INLINE Streams saturated(Streams value) {
    return hn::Min(hn::Max(value, each(0)), each(1));
}

/// Gives exactly `from` at 0 and exactly `to` at 1.
HWY_INLINE Streams mixed(Streams from, Streams to, Streams share) {
    return from * (each(1) - share) + to * share;
}

HWY_INLINE float least(Streams values) {
    return hn::GetLane(hn::MinOfLanes(streams_f32, values));
}

HWY_INLINE float greatest(Streams values) {
    return hn::GetLane(hn::MaxOfLanes(streams_f32, values));
}

/// How a point lies to some streams.
struct Approach {
    Streams distance;
    Streams bank;       ///< the height of the banks at the nearest point
    Streams to_lake;    ///< the distance to the shore of a stream's lake, which is negative in it
    Streams to_water;   ///< the same for its river or its lake
    Streams influence;  ///< falls to 0 at `stream_reach`
};

class ValleyCutter {
public:
    ValleyCutter(const RiverSheet& sheet, const ValleyPoint& point)
        : streams_(sheet.streams), point_(point), block_(sheet.block) {}

    [[nodiscard]] HWY_INLINE ValleySample sample() const {
        std::array<Approach, stream_groups> approaches;
        Streams filled = each(point_.height);
        Streams to_water = each(farthest_water);
        for (int group = 0; group < stream_groups; ++group) {
            approaches[group] = approach(group);
            filled = hn::Max(filled, embankment(group, approaches[group]));
            to_water = hn::Min(to_water, approaches[group].to_water);
        }
        const Streams land = each(greatest(filled));
        const float nearest = least(to_water);

        Streams cut = land;
        Streams flow = each(0);
        for (int group = 0; group < stream_groups; ++group) {
            cut = hn::Min(cut, trough(group, approaches[group], land, nearest));
            const auto is_nearest = approaches[group].to_water == each(nearest);
            flow = hn::Max(flow, hn::IfThenElseZero(is_nearest, load(streams_.flow, group)));
        }
        const float surface = least(cut);
        if (nearest >= 0) {
            return {surface - point_.height, 0, nearest, nearest < farthest_water ? greatest(flow) : 0};
        }
        Streams depth = each(0);
        for (int group = 0; group < stream_groups; ++group) {
            depth = hn::Max(depth, bed_depth(group, approaches[group]));
        }
        return {surface - greatest(depth) - point_.height, std::max(surface - block_, 0.0f), 0, greatest(flow)};
    }

private:
    template <typename Field>
    [[nodiscard]] HWY_INLINE Streams load(const Field& field, int group) const {
        const int offset = group / groups_in_row * RiverSheet::stride + group % groups_in_row * stream_lanes;
        return hn::LoadU(streams_f32, field.data() + point_.cell + offset);
    }

    [[nodiscard]] HWY_INLINE Approach approach(int group) const {
        const Streams run_x = load(streams_.run_x, group);
        const Streams run_z = load(streams_.run_z, group);
        const Streams from_x = each(point_.x) - load(streams_.x, group);
        const Streams from_z = each(point_.z) - load(streams_.z, group);
        const Streams way = saturated((from_x * run_x + from_z * run_z) / (run_x * run_x + run_z * run_z));
        const Streams across_x = from_x - way * run_x;
        const Streams across_z = from_z - way * run_z;
        const Streams distance = hn::Sqrt(across_x * across_x + across_z * across_z);

        const Streams drop_left = hn::Max(each(1) - way * load(streams_.haste, group), each(0));
        const Streams bank = load(streams_.end_level, group) + load(streams_.drop, group) * drop_left + each(block_);

        const Streams never = each(2 * stream_reach);
        const Streams to_shore = hn::Max(each(point_.height) - bank, distance - each(lake_reach)) * each(shore_run);
        const Streams to_lake = hn::IfThenElse(load(streams_.is_lake, group) > each(0), to_shore, never);
        const Streams half_width = load(streams_.half_width, group);
        const Streams to_river = hn::IfThenElse(half_width > each(0), distance - half_width, never);
        const Streams influence = saturated((each(stream_reach) - distance) * each(5));
        return {distance, bank, to_lake, hn::Min(to_river, to_lake), influence};
    }

    /// The land, raised where it is too low to hold a stream or its lake. Nothing is raised in the sea.
    [[nodiscard]] HWY_INLINE Streams embankment(int group, const Approach& to) const {
        constexpr float outer_slope = 0.6f;
        const Streams flat = hn::Max(load(streams_.half_floor, group), load(streams_.is_lake, group) * each(lake_reach));
        const Streams top = to.bank - hn::Max(to.distance - flat, each(0)) * each(outer_slope);
        const Streams above_sea = saturated(to.bank * each(1 / block_) - each(1));
        return mixed(each(point_.height), top, to.influence * above_sea);
    }

    /// The land with a stream's valley cut into it.
    [[nodiscard]] HWY_INLINE Streams trough(int group, const Approach& to, Streams land, float nearest_water) const {
        constexpr float floor_slope = 0.02f;
        constexpr float softness = 0.02f;
        const Streams half_floor = load(streams_.half_floor, group);
        const Streams outside = hn::Max(hn::Min(to.distance, to.to_water), each(0));
        const Streams up_side = hn::Max(hn::Min(to.distance - half_floor, to.to_lake), each(0));
        // A wide floor curves up into its sides.
        const Streams rise = load(streams_.side_slope, group) * up_side * up_side / (up_side + half_floor);

        // Near water only the streams that are about as near may cut, or a valley beside it would take its bank away.
        const Streams nearness = each(std::max(nearest_water, 0.0f) + softness) / (outside + each(softness));
        const Streams weight = to.influence * saturated(nearness * each(3) - each(0.5f));
        return mixed(land, to.bank + outside * each(floor_slope) + rise, weight);
    }

    [[nodiscard]] HWY_INLINE Streams bed_depth(int group, const Approach& to) const {
        constexpr float bank_slope = 0.8f;
        constexpr float depth_for_width = 0.2f;
        const Streams half_width = load(streams_.half_width, group);
        const Streams deepest = each(1.6f * block_) + half_width * each(depth_for_width);
        const Streams of_river = hn::Min((half_width - to.distance) * each(bank_slope), deepest);
        return hn::Max(of_river, to.to_lake * each(-1 / shore_run));
    }

    const decltype(RiverSheet::streams)& streams_;
    ValleyPoint point_;
    float block_;
};

inline ValleySample valley_at(const RiverSheet& sheet, const ValleyPoint& point) {
    return ValleyCutter(sheet, point).sample();
}

}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
