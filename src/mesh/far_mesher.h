#pragma once

#include "mesh/mesh.h"
#include "voxel/far_columns.h"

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
/// beside anything else. Water has no caps, which would show as walls.
class FarMesher {
public:
    /// Those with anything to draw. The columns' heights must start and end between bricks.
    [[nodiscard]] std::vector<Brick> build(const FarColumns& columns);

private:
    /// What faces must share to merge.
    struct Finish {
        Block block;
        int sky_light = 0;
        bool is_wet = false;

        friend bool operator==(const Finish&, const Finish&) = default;
    };

    /// As for `Quad::distant`, but from the tile's corner and at true heights.
    struct Panel {
        glm::ivec3 low;
        glm::ivec3 high;
        Finish finish;
    };

    enum Sort : std::uint8_t { shown, cap, liquid };

    void add_buried_caps();
    void add_column(glm::ivec2 cell);
    void add_lids(glm::ivec2 cell, std::size_t index);
    void add_wall(glm::ivec2 cell, Face face, Extent heights, Block block);
    void add_cap(glm::ivec2 cell, Face face, Extent heights, Block block);
    void add(Sort sort, glm::ivec2 cell, Face face, Extent heights, const Finish& finish);
    [[nodiscard]] int sky_light_at(glm::ivec2 cell, int height) const;

    [[nodiscard]] Mesh take_mesh();
    void append(Sort sort, Face face, Mesh& mesh);
    static void merge_along(int axis, std::vector<Panel>& panels);

    // Of the brick that is being made.
    const FarColumns* columns_ = nullptr;
    glm::ivec2 first_cell_{};
    Extent heights_;
    std::array<std::array<std::vector<Panel>, all_faces.size()>, 3> panels_;
};

}  // namespace fieldstone::mesh
