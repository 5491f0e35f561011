#pragma once

#include "mesh/far/brick_grid.h"

namespace fieldstone::mesh {

/// Finds how far the shading of a face of land leans towards the slope. A far hillside stands for many small steps,
/// which blend into one shade.
class FarLean {
public:
    /// Moves to a tile, whose columns and land must last until the next call.
    void prepare(const FarColumns& columns, const FarLand& land, Shortcuts shortcuts);

    /// The lean of a face of land; nothing for any other face. `middle` has the face's cell in x and z, and its height
    /// in y.
    [[nodiscard]] std::optional<glm::vec3> of(Face face, glm::ivec3 middle) const;

private:
    template <typename Value>
    using Grid = std::array<Value, std::size_t{FarColumns::side} * FarColumns::side>;

    void find_gentle_normals();
    [[nodiscard]] glm::vec3 normal_at(glm::ivec2 cell, int top, Face face) const;

    const FarColumns* columns_ = nullptr;
    const FarLand* land_ = nullptr;
    Grid<int> is_gentle_{};                 ///< 1 if the normal of a cell's highest top is known, and suits every face
    std::array<Grid<float>, 3> normals_{};  ///< by axis
};

}  // namespace fieldstone::mesh
