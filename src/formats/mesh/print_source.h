#pragma once

// The input of the writers for printers. Positions are in millimetres, with Z up.

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

namespace fieldstone::formats {

/// Some of a solid's triangles, anticlockwise as seen from outside.
struct PrintPart {
    std::vector<glm::vec3> positions;

    /// Each vertex's number in the whole solid, which is the same in all parts that have the vertex. The numbers first
    /// appear in rising order, from 0.
    std::vector<std::uint32_t> numbers;

    std::vector<std::uint32_t> indices;  ///< into `positions`, three to a triangle
    std::vector<std::uint32_t> colours;  ///< 0xrrggbb for each triangle, if the format has colours
};

/// Visits each part of a closed manifold, which need not fit in memory. Every call gives the same parts.
using PrintSource = std::function<void(const std::function<void(const PrintPart&)>& visit)>;

/// What a format for printers holds.
struct PrintFormat {
    bool has_colours = false;
    unsigned passes = 1;               ///< how often the writer reads its source
    std::uint64_t triangle_bytes = 0;  ///< the least that a triangle takes in a file
    std::uint64_t most_triangles = 0;
};

}  // namespace fieldstone::formats
