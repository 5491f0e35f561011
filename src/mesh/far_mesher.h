#pragma once

#include "mesh/far_lamp_light.h"
#include "mesh/far_sides.h"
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
    /// The bricks that have anything to draw. The columns' heights must start and end between bricks.
    [[nodiscard]] std::vector<Brick> build(const FarColumns& columns, const FarLampLight& lamps = {},
                                           const FarLand& land = {});

private:
    /// The look that faces must share to merge.
    struct FaceLook {
        Block block;
        int sky_light = 0;
        bool is_wet = false;
        glm::u8vec3 lamp_light{};
        Lifts lifts;

        friend bool operator==(const FaceLook&, const FaceLook&) = default;
    };

    /// A rectangle as `Quad::distant` takes it, but counted from the tile's corner and at true heights.
    struct FaceRect {
        glm::ivec3 low;
        glm::ivec3 high;
        FaceLook look;
    };

    enum Sort : std::uint8_t { shown, cap, liquid, glass, sloped };

    [[nodiscard]] static Sort sort_of(Block block);

    void find_lowest_skylines();
    void add_buried_caps();
    void add_column(glm::ivec2 cell);
    void add_top_and_bottom(glm::ivec2 cell, std::size_t index);
    void add_slope(glm::ivec2 cell, const FarSlopes::Top& top, FaceLook look);
    void add_side(glm::ivec2 cell, int side);
    void add_walls(glm::ivec2 cell, int side, bool is_on_border);
    void add_gable(glm::ivec2 cell, int side, Sort sort);
    void add_cap(glm::ivec2 cell, Face face, Extent heights, Block block);
    void add_lit(Sort sort, glm::ivec2 cell, Face face, Extent heights, FaceLook look);
    void add(Sort sort, glm::ivec2 cell, Face face, Extent heights, const FaceLook& look);
    [[nodiscard]] int sky_light_at(glm::ivec2 cell, int height) const;

    [[nodiscard]] Mesh take_mesh();
    void append(Sort sort, Face face, Mesh& mesh);
    void merge_along(int axis, std::vector<FaceRect>& rects);

    // The state of the brick that is being made.
    const FarColumns* columns_ = nullptr;
    const FarLampLight* lamps_ = nullptr;
    const FarLand* land_ = nullptr;
    FarSlopes slopes_;
    FarSides sides_;
    std::array<Column, 2> walls_;  ///< scratch for the two columns that meet in a wall
    glm::ivec2 first_cell_{};
    Extent heights_;
    std::array<std::array<std::vector<FaceRect>, all_faces.size()>, 5> rects_;
    std::array<std::vector<std::size_t>, chunk_size>
        growing_;                       ///< scratch: for each line, the rectangles that may grow
    std::vector<int> lowest_skylines_;  ///< at the first level, the lowest skyline within two columns of each column
};

}  // namespace fieldstone::mesh
