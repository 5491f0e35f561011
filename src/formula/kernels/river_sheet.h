#pragma once

// What the valley kernel reads and gives. Lengths and heights are all in cells of the river network, and heights count
// from the sea.

#include <array>

namespace fieldstone::formula {

/// The straight piece of a stream from one node of the network to the next. Either one number or an array of them
/// stands for each field.
template <typename Field>
struct StreamFields {
    Field x{};  ///< the upper end, which is at least `stream_margin` inside its cell
    Field z{};
    Field run_x{};  ///< the way to the lower end, which is in a neighbouring cell
    Field run_z{};
    Field end_level{};   ///< the water's level at the lower end
    Field drop{};        ///< how much higher the level is at the upper end
    Field haste{};       ///< the level reaches `end_level` after the inverse of this share of the way
    Field half_width{};  ///< from the middle to the top of a bank; 0 in a dry valley
    Field half_floor{};  ///< from the middle to the edge of the valley's floor
    Field side_slope{};  ///< the steepness of the valley's sides
    Field is_lake{};     ///< 1 if the hollow around the stream is full of water, and otherwise 0
    Field flow{};        ///< the catchment, in millions of square blocks
};

using Stream = StreamFields<float>;

inline constexpr float stream_margin = 0.1f;

/// A stream changes nothing from this far away, which is nearer than any stream from beyond two cells can come.
inline constexpr float stream_reach = 1.09f;

inline constexpr float widest_half_river = 0.25f;

/// The distance to water is known up to here.
inline constexpr float farthest_water = 0.8f;

/// The streams that can reach a square of cells, one for each cell and row by row, so that vectors can load them.
struct RiverSheet {
    static constexpr int cells = 32;
    static constexpr int rim = 2;
    static constexpr int side = cells + 2 * rim;
    static constexpr int stride = 40;  ///< leaves room to load eight streams from the last cell's first

    float block = 0;  ///< the length of a block
    StreamFields<std::array<float, std::size_t{side} * stride>> streams;
};

/// A place in a sheet's square, and the height of the land there before it is drained.
struct ValleyPoint {
    int cell = 0;  ///< the index of the first stream that can reach the place
    float x = 0;
    float z = 0;
    float height = 0;
};

struct ValleySample {
    float change = 0;       ///< what to add to the height
    float water_level = 0;  ///< 0 away from rivers and lakes
    float water_distance = farthest_water;
    float flow = 0;  ///< that of the nearest water
};

}  // namespace fieldstone::formula
