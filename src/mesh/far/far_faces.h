#pragma once

#include "mesh/far/far_forms.h"
#include "mesh/far/far_lamp_light.h"
#include "mesh/far/far_lean.h"
#include "mesh/mesh.h"

namespace fieldstone::mesh {

/// The look that distant faces must share to merge.
struct FaceLook {
    Block block;
    int sky_light = 0;
    Lifts lifts;
    std::uint16_t lamp_light = 0;  ///< see `pack_lamp_light`
    std::uint16_t is_wet = 0;      ///< 1 or 0. With a `bool`, the padding would make each copy stall

    friend bool operator==(const FaceLook&, const FaceLook&) = default;
};

/// Red, green and blue lamp light in four bits each.
[[nodiscard]] constexpr std::uint16_t pack_lamp_light(glm::ivec3 levels) {
    return static_cast<std::uint16_t>(levels.r | levels.g << 4 | levels.b << 8);
}

[[nodiscard]] constexpr glm::ivec3 unpack_lamp_light(std::uint16_t bits) {
    return {bits & 15, bits >> 4 & 15, bits >> 8};
}

/// A rectangle as `Quad::distant` takes it, but counted from the tile's corner and at true heights.
struct FaceRect {
    glm::ivec3 low{};
    glm::ivec3 high{};
    FaceLook look;
};

/// Merges the faces of one direction in a brick into rectangles.
class FarRects {
public:
    /// Faces must come upwards, then along x, and then along z. So many of them join the rectangle before.
    void add(glm::ivec2 cell, Face face, Extent heights, FaceLook look) {
        if (!rects_.empty() && look.lifts.is_level_along(0)) {
            FaceRect& last = rects_.back();
            const bool touches = axis_of(face) == 1 ? last.high.x == cell.x && last.low.y == heights.low
                                                    : last.low.x == cell.x && last.high.y == heights.low;
            if (touches && last.low.z == cell.y && last.look == look) {
                last.high.x = cell.x + 1;
                last.high.y = heights.high;
                return;
            }
        }
        FaceRect& rect = rects_.emplace_back();
        rect.low = {cell.x, heights.low, cell.y};
        rect.high = {cell.x + 1, heights.high, cell.y + 1};
        rect.look = look;
    }

    void add(const FaceRect& rect) { rects_.push_back(rect); }

    /// Joins the rectangles of successive rows, or of successive columns for a face that runs along x.
    void merge(Face face);

    [[nodiscard]] std::span<const FaceRect> all() const { return rects_; }
    void clear() { rects_.clear(); }

private:
    /// A rectangle that may grow, in a list of those that end in the same cell.
    struct Link {
        std::uint32_t rect = 0;
        std::uint32_t next = 0;  ///< 0 ends the list
    };

    template <int Axis>
    void merge_along();

    std::vector<FaceRect> rects_;
    std::vector<Link> links_;
};

/// Collects the faces of a brick, and turns them into its mesh.
class FarFaces {
public:
    enum class Sort : std::uint8_t { shown, cap, liquid, glass, sloped };

    /// Moves to a tile. The arguments must last until the next call.
    void begin_tile(const FarColumns& columns, const FarLand& land, const FarLampLight& lamps, Shortcuts shortcuts);

    // These are as in `FarRects`.
    void add(Sort sort, glm::ivec2 cell, Face face, Extent heights, FaceLook look) {
        rects_of(sort, face).add(cell, face, heights, look);
    }
    void add(Sort sort, Face face, const FaceRect& rect) { rects_of(sort, face).add(rect); }

    /// The mesh of the faces so far, with the brick's trees. No face is left afterwards.
    [[nodiscard]] Mesh take_mesh(const BrickGrid& brick);

private:
    [[nodiscard]] FarRects& rects_of(Sort sort, Face face) { return rects_[static_cast<int>(sort)][index_of(face)]; }
    void append(Sort sort, Face face, Mesh& mesh);
    void append_quads(std::span<const FaceRect> rects, Sort sort, Face face, Mesh& mesh) const;

    const FarColumns* columns_ = nullptr;
    const FarLand* land_ = nullptr;
    const FarLampLight* lamps_ = nullptr;
    FarLean lean_;
    glm::ivec3 origin_{};  ///< of the brick whose mesh is being taken
    std::array<std::array<FarRects, all_faces.size()>, 5> rects_;
};

}  // namespace fieldstone::mesh
