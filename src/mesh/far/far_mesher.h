#pragma once

#include "mesh/far/far_faces.h"
#include "mesh/far/far_sides.h"
#include "mesh/mesh.h"

namespace fieldstone::mesh {

/// A cube of distant terrain: a quarter of a tile, as high as it is wide.
struct Brick {
    int quarter = 0;
    int y = 0;  ///< counted in bricks
    Mesh mesh;
};

/// Turns distant columns into bricks. It holds scratch memory, so each thread needs its own.
///
/// A brick's faces meet those of its neighbours of the same level. With its caps it is closed, and so leaves no hole
/// beside anything else. Water and glass have no caps, which would show as walls.
class FarMesher {
public:
    explicit FarMesher(Shortcuts shortcuts) : shortcuts_(shortcuts), slopes_(shortcuts) {}
    FarMesher() : FarMesher(Shortcuts::on) {}

    /// The bricks that have anything to draw. The columns' heights must start and end between bricks.
    [[nodiscard]] std::vector<Brick> build(const FarColumns& columns, const FarLampLight& lamps = {},
                                           const FarLand& land = {});

private:
    using Sort = FarFaces::Sort;

    void find_lowest_skylines();
    void add_buried_caps();
    void add_columns();
    [[nodiscard]] bool add_tops_and_bottoms(glm::ivec2 cell);
    void add_top_and_bottom(glm::ivec2 cell, std::size_t index);
    void add_plain_tops_and_bottom(glm::ivec2 cell, const Outline& outline);
    void add_slope(glm::ivec2 cell, FaceLook look);
    void add_side(glm::ivec2 cell, int side, bool is_on_border);
    void add_walls(glm::ivec2 cell, int side, bool is_on_border);
    void add_plain_walls(glm::ivec2 cell, int side, bool is_on_border);
    void add_gable(glm::ivec2 cell, int side, Sort sort);
    void add_cap(glm::ivec2 cell, Face face, Extent heights, Block block);
    void add_plain_cap(glm::ivec2 cell, Face face, Extent heights, Block block);
    void add_lit(Sort sort, glm::ivec2 cell, Face face, Extent heights, FaceLook look);
    [[nodiscard]] std::uint16_t lamp_light_on(glm::ivec2 cell, Face face, Extent heights) const;
    [[nodiscard]] int sky_light_at(glm::ivec2 cell, int height) const;

    Shortcuts shortcuts_;

    // The state of the tile and of the brick that are being made.
    const FarColumns* columns_ = nullptr;
    const FarLampLight* lamps_ = nullptr;
    const FarLand* land_ = nullptr;
    FarOutlines outlines_;
    int lowest_skyline_ = 0;
    BrickGrid brick_;
    FarSlopes slopes_;
    FarSides sides_;
    std::array<Column, 2> walls_;  ///< scratch for the two columns that meet in a wall
    FarFaces faces_;
    std::vector<int> lowest_skylines_;  ///< at the first level, the lowest skyline within two columns of each column
};

}  // namespace fieldstone::mesh
