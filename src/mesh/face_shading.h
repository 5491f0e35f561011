#pragma once

#include "mesh/cell_bytes.h"
#include "mesh/corner_light.h"
#include "mesh/face_merger.h"

namespace fieldstone::mesh {

/// Works out the occlusion and the light of faces by the band, and keeps them to be read for each quad. It holds
/// scratch memory.
class FaceShading {
public:
    /// For each `Face`, the cells whose side a shape closes.
    using Walls = std::array<Band, 6>;

    /// All three must outlive their use here.
    void set_chunk(const light::ChunkLight& light, const PaddedMask& opaque, const PaddedMask& dense);

    /// Shades the faces of cubes in their own bands, and tells `merger` which of them are even.
    void shade_cubes(Face side, const BandMask& faces, std::span<const int> bands, bool is_occluded,
                     FaceMerger& merger);

    /// Shades some cells of a band with shapes. The six sides of the cells go to the first six bands, and the faces
    /// within the cells to the next three, by their axis. These take no light from beyond a wall.
    void shade_shapes(int row, const Band& cells, const Walls& walls);

    /// The first row of the band to which `shade_shapes` writes some faces.
    [[nodiscard]] static constexpr int row_of_shapes(Face side, bool is_within) {
        return Band::rows * (is_within ? static_cast<int>(all_faces.size()) + axis_of(side) : index_of(side));
    }

    /// Gives all corners the light of the cell itself.
    void shade_plants(std::span<const int> bands);

    /// For each cell of a band, the sky light in the cell that is a `step` away. The sky must be uneven.
    [[nodiscard]] BandLevel sky_at(int row, std::ptrdiff_t step) const {
        return level_at(light::sky_channel, row, step);
    }

    /// The occlusion of the cell that is `rows` rows after `cell`.
    [[nodiscard]] Occlusion occlusion_at(Cell cell, std::ptrdiff_t rows = 0) const { return occlusion_.at(cell, rows); }

    /// The part of the light that is the same everywhere. It is all of the light if that `is_plain`.
    [[nodiscard]] CornerLights even_lights() const { return even_lights_; }

    [[nodiscard]] CornerLights lights_at(Cell cell, std::ptrdiff_t rows = 0) const {
        CornerLights lights = even_lights_;
        for (int channel = first_channel_; channel < end_channel_; ++channel) {
            const auto& [low_corners, high_corners] = channels_[channel].corners;
            const CornerLights pairs = low_corners.at(cell, rows) | CornerLights{high_corners.at(cell, rows)} << 32;
            lights |= ((pairs | pairs << 12) & full_sky_light) << 4 * channel;
        }
        return lights;
    }

private:
    struct Channel {
        std::array<CellBytes, 2> corners;  ///< the levels of a face's two low corners, and of its two high corners
        std::array<PaddedMask, 4> level_bits;
    };

    [[nodiscard]] BandLevel level_at(int channel, int row, std::ptrdiff_t step) const {
        const std::array<PaddedMask, 4>& bits = channels_[channel].level_bits;
        return {bits[0].at(row, step), bits[1].at(row, step), bits[2].at(row, step), bits[3].at(row, step)};
    }

    [[nodiscard]] EvenFaces occlude_cubes(int row, const FaceSquare& square);
    [[nodiscard]] EvenFaces ends_of_light(int channel, int row, const FaceSquare& square) const;

    /// The faces that may take light from before the middle of their square, and from after it.
    struct OpenSides {
        std::array<Band, 2> along_u{~Band(), ~Band()};
        std::array<Band, 2> along_v{~Band(), ~Band()};
    };

    EvenFaces light_faces(int channel, int row, const FaceSquare& square, const Band& faces, const OpenSides& open,
                          int to);
    void keep_light(int channel, int to, const Corners<BandLevel>& corners);
    void keep_darkness(int to, const Corners<BandDarkness>& corners);

    CellBytes occlusion_;
    std::vector<Channel> channels_;  ///< as many as any chunk so far has needed
    const PaddedMask* opaque_ = nullptr;
    const PaddedMask* dense_ = nullptr;
    CornerLights even_lights_ = 0;
    int first_channel_ = 0;  ///< the range of the uneven channels
    int end_channel_ = 0;
    bool may_end_abruptly_ = false;
};

}  // namespace fieldstone::mesh
