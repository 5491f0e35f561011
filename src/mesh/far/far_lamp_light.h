#pragma once

#include <map>
#include <span>

#include "voxel/edit_summary.h"

namespace fieldstone::mesh {

/// The lamp light on the faces of a tile of distant terrain.
///
/// As among true blocks, each point takes the light of its brightest lamp, less a level for each step between them. A
/// face gets the level that is as bright as the mean of some points on it. Out of doors nothing stands in the light's
/// way, since a way round a corner is seldom longer. A roofed lamp lights only the columns that it can see.
class FarLampLight {
public:
    /// Removes all light, and moves to some columns, which must last until the next call.
    void reset(const FarColumns& columns);

    void add(const FarLamp& lamp);

    /// Lights the top of a column evenly, for lamps whose places are not known. `density` is their number for each
    /// block of area.
    void add_scattered(glm::ivec2 cell, const FarLamp& lamp, float density);

    /// Whether no face has any light.
    [[nodiscard]] bool is_dark() const { return cells_.empty(); }

    /// The heights outside which one of a column's walls has no light.
    [[nodiscard]] Extent lit_heights(glm::ivec2 cell, Face wall) const;

    /// The levels of red, green and blue light on a face of a column. A top's or a bottom's heights are its plane.
    [[nodiscard]] glm::ivec3 on(glm::ivec2 cell, Face face, Extent heights) const;

    /// How far a surface of a tile's columns may be from the true height.
    [[nodiscard]] static int slack_of(TilePos tile);

private:
    /// A lamp that reaches a column.
    struct Reach {
        std::uint32_t lamp = 0;
        Extent heights;     ///< the heights that it can light
        glm::ivec3 loss{};  ///< the levels that its light has lost in coloured glass
    };

    struct Cell {
        std::map<int, std::vector<Reach>> patches;  ///< the lamps of each square of a wide column that has any
        Extent heights;
        glm::vec3 scattered{};  ///< the light of scattered lamps, were it to add up
    };

    [[nodiscard]] Cell& cell_to_light(glm::ivec2 cell);
    [[nodiscard]] glm::ivec2 lit_cell_of(glm::ivec2 cell, Face face) const;
    [[nodiscard]] Reach reach_into(glm::ivec2 cell, std::uint32_t lamp) const;
    [[nodiscard]] int steps_to(const FarLamp& lamp, glm::ivec2 cell, Face face, Extent heights) const;
    [[nodiscard]] glm::vec3 sum_over_patch(int patch, std::span<const Reach> reaches, glm::ivec2 cell, Face face,
                                           Extent heights) const;

    const FarColumns* columns_ = nullptr;
    std::vector<FarLamp> lamps_;  ///< with x and z counted from the tile's corner
    std::vector<Cell> cells_;     ///< by `FarColumns::slot`; empty while there is no light
};

}  // namespace fieldstone::mesh
