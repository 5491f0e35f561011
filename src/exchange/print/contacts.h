#pragma once

// Joining the components of a solid that are one piece although they share no vertex.

#include "exchange/print/solid.h"
#include "exchange/simplify/disjoint_sets.h"

namespace fieldstone::exchange {

/// A closed surface that faces inwards.
struct Cavity {
    glm::vec3 ceiling{};     ///< a point on it, near its top, with the solid right above
    std::uint32_t root = 0;  ///< of its components
};

/// Joins each cavity to the first other surface above it, which bounds the same material.
void join_cavities(const Solid& solid, std::span<const Cavity> cavities, DisjointSets& components);

/// Joins the shell of each shaped block to the cubes and the shells that it meets face to face.
void join_shells(const Solid& solid, float gap, DisjointSets& components);

}  // namespace fieldstone::exchange
