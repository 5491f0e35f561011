#pragma once

// The form of one state of a shape. All lengths are in sixteenths of a block.

#include <array>
#include <bitset>
#include <span>
#include <vector>

#include "fieldstone/block.h"

namespace fieldstone::shapes {

inline constexpr int sixteenths = 16;

/// From `low` up to `high`. A box for collision may reach half a block above its cell.
struct SmallBox {
    glm::ivec3 low{};
    glm::ivec3 high{};

    friend bool operator==(const SmallBox&, const SmallBox&) = default;
};

/// A convex polygon, anticlockwise as seen from outside. A triangle repeats its last corner.
using Polygon = std::array<glm::ivec3, 4>;

/// The polygon's normal, twice as long as its area.
[[nodiscard]] glm::ivec3 area_vector(const Polygon& polygon);

/// Squares of one side of a cell. The first of the other two axes changes fastest, so facing sides agree.
using SideMask = std::bitset<std::size_t{sixteenths} * sixteenths>;

struct ShapeFace {
    Polygon corners{};
    Block material;           ///< air where it is the block's own
    Face side{};              ///< see `side_of`
    bool is_on_side = false;  ///< whether it lies in that side of the cell, where a neighbour can hide it
    SideMask touched;         ///< the squares of that side that it has any part of
    int number = 0;           ///< of its polygon: see `numbered_polygons`
};

/// A box of a material. Where boxes overlap, the later one counts.
struct FilledBox {
    SmallBox box;
    Block material;  ///< air where it is the block's own
};

/// The side that a polygon faces most; up or down for a slope of 45 degrees.
[[nodiscard]] Face side_of(const Polygon& polygon);

struct Geometry {
    /// Finds the surface of the boxes, without what they hide of each other, and adds the loose faces to it.
    Geometry(std::vector<FilledBox> filled, std::vector<ShapeFace> loose_faces);

    std::vector<FilledBox> boxes;
    std::vector<ShapeFace> faces;     ///< all that is drawn, by side, and those on the side last
    bool has_loose_faces = false;     ///< whether the boxes are not all of it, as in a slope
    std::vector<SmallBox> bulk;       ///< what rays hit, and the outline shows
    std::vector<SmallBox> collision;  ///< what stops a body

    std::array<SideMask, 6> covered;  ///< by `Face`
    std::uint8_t closed_sides = 0;    ///< a bit for each side that is wholly covered
    Block lamp;                       ///< a lamp among the materials of its parts, or air

    [[nodiscard]] bool is_closed(Face side) const { return (closed_sides >> static_cast<int>(side) & 1) != 0; }
};

/// The renderer has room for this many different polygons, of which the engine's own shapes take under half.
inline constexpr int most_polygons = 8192;

/// The polygons of all geometry so far, from a number on. They get their numbers as they are first needed.
[[nodiscard]] std::vector<Polygon> numbered_polygons(int first = 0);

}  // namespace fieldstone::shapes
