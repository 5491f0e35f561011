#pragma once

// What the valley kernel reads and gives. Lengths and heights are all in cells of the river network, and heights count
// from the sea.

#include <array>

namespace fieldstone::formula {

inline constexpr float stream_margin = 0.1f;

/// A stream changes nothing from this far away, which is nearer than any stream from beyond two cells can come.
inline constexpr float stream_reach = 1.09f;

inline constexpr float widest_half_river = 0.25f;
inline constexpr float widest_swing = 0.22f;
inline constexpr float widest_lake_reach = 0.935f;

/// The distance to water is known up to here. No stream's water is nearer than this from beyond its reach.
inline constexpr float farthest_water = 0.6f;

/// The straight piece of a valley from one node of the network to the next, with any water in it.
struct Stream {
    float x = 0;  ///< the upper end, which is at least `stream_margin` inside its cell
    float z = 0;
    float heading_x = 0;  ///< the direction to the lower end, which is in a neighbouring cell
    float heading_z = 0;
    float length = 0;     ///< 0 stands for no stream
    float end_level = 0;  ///< the water's level at the lower end
    float gradient = 0;
    float fall_length = 0;  ///< the water falls at `gradient` over this first part of the length, and is then level
    float half_floor = 0;   ///< from the middle to the edge of the valley's floor
    float side_slope = 0;   ///< the steepness of the valley's sides

    float half_width = 0;  ///< from the middle of the river to the top of a bank; 0 in a dry valley
    float swelling = 0;    ///< how much wider each half is in a bend
    float swing = 0;       ///< how far the river meanders to either side
    float waves = 0;       ///< the number of its meanders for each unit of length
    float lake_reach = 0;  ///< the hollow around the stream is full of water for up to this distance
    float flow = 0;        ///< the catchment, in millions of square blocks
};

/// The streams that can reach a square of cells: one for each cell, row by row. They count from the square's corner.
struct RiverSheet {
    static constexpr int cells = 32;
    static constexpr int rim = 2;
    static constexpr int side = cells + 2 * rim;

    [[nodiscard]] static constexpr int slot(int x, int z) { return (z + rim) * side + x + rim; }

    float block = 0;  ///< the length of a block
    std::array<Stream, std::size_t{side} * side> streams;
};

/// Up to 32 places in a sheet's square, and the heights of the land there before it is drained.
/// The arrays have room to load or store a vector at the last place.
struct ValleyPoints {
    using Values = std::array<float, 48>;

    int count = 0;
    Values x{};
    Values z{};
    Values height{};
};

/// For each of some `ValleyPoints`, the values of `drain_part`.
using ValleyParts = std::array<ValleyPoints::Values, 4>;

}  // namespace fieldstone::formula
