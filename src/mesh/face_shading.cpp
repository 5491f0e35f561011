// Two faces side by side share the corners between them, so if the shading of each is constant along the way from
// one to the other, it is the same in both. That is why no shading is ever compared between faces.

#include "mesh/face_shading.h"

#include "base/wide_vectors.h"

namespace fieldstone::mesh {
namespace {

template <std::size_t Bits>
EvenFaces where_constant(const Corners<std::array<Band, Bits>>& corners) {
    Band varies_along_u;
    Band varies_along_v;
    unrolled<Bits>([&](int bit) {
        varies_along_u |= (corners[0][bit] ^ corners[1][bit]) | (corners[2][bit] ^ corners[3][bit]);
        varies_along_v |= (corners[0][bit] ^ corners[2][bit]) | (corners[1][bit] ^ corners[3][bit]);
    });
    return {~varies_along_u, ~varies_along_v};
}

BytePlanes as_byte(const BandLevel& low, const BandLevel& high) {
    return {low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]};
}

}  // namespace

void FaceShading::set_chunk(const light::ChunkLight& light, const PaddedMask& opaque, const PaddedMask& dense) {
    opaque_ = &opaque;
    dense_ = &dense;
    first_channel_ = light.first_uneven_channel();
    end_channel_ = light.channels();
    may_end_abruptly_ = light.may_end_abruptly();
    const int even_sky = first_channel_ == light::sky_channel ? 0 : light.level(light::sky_channel, {});
    even_lights_ = full_sky_light / light::brightest * even_sky;
    if (!light.is_plain() && std::ssize(channels_) < end_channel_) {
        channels_.resize(end_channel_);
    }
    for (int channel = first_channel_; channel < end_channel_; ++channel) {
        for (int bit = 0; bit < 4; ++bit) {
            channels_[channel].level_bits[bit].gather_light(light, channel, bit);
        }
    }
}

void FaceShading::shade_cubes(Face side, const BandMask& faces, std::span<const int> bands, bool is_occluded,
                              FaceMerger& merger) {
    with_wide_vectors([&] {
        const FaceSquare square(side);
        for (const int row : bands) {
            EvenFaces even{faces.at(row), faces.at(row)};
            if (is_occluded) {
                even &= occlude_cubes(row, square);
            } else {
                keep_darkness(row, {});
            }
            for (int channel = first_channel_; channel < end_channel_; ++channel) {
                even &= light_faces(channel, row, square, faces.at(row), {}, row);
                if (may_end_abruptly_) {
                    even &= ends_of_light(channel, row, square);
                }
            }
            merger.set_even(row, even);
        }
    });
}

void FaceShading::shade_shapes(int row, const Band& cells, const Walls& walls) {
    with_wide_vectors([&] {
        const auto open_along = [&](int axis) {
            return std::array{~walls[index_of(face_on(axis, false))], ~walls[index_of(face_on(axis, true))]};
        };
        const auto shade = [&](Face side, bool is_within) {
            const FaceSquare square(side, is_within ? 0 : 1);
            const int to = row_of_shapes(side, is_within);
            keep_darkness(to, darkness_at_corners(*dense_, row, square));
            for (int channel = first_channel_; channel < end_channel_; ++channel) {
                OpenSides open{open_along(axis_of(side) == 0 ? 2 : 0), open_along(axis_of(side) == 1 ? 2 : 1)};
                light_faces(channel, row, square, cells, is_within ? open : OpenSides(), to);
            }
        };
        for (const Face side : all_faces) {
            shade(side, false);
        }
        for (int axis = 0; axis < 3; ++axis) {
            shade(face_on(axis, false), true);
        }
    });
}

void FaceShading::shade_plants(std::span<const int> bands) {
    with_wide_vectors([&] {
        for (const int row : bands) {
            for (int channel = first_channel_; channel < end_channel_; ++channel) {
                BandLevel level = level_at(channel, row, 0);
                BandLevel shown = only_in(is_shown(level), level);
                keep_light(channel, row, {shown, shown, shown, shown});
            }
        }
    });
}

/// Faces with foliage in front are all equally dark, and merge only among themselves.
EvenFaces FaceShading::occlude_cubes(int row, const FaceSquare& square) {
    const auto front = [&](int u, int v) { return dense_->at(row, square.at(u, v)); };
    Corners<BandDarkness> corners = darkness_at_corners(*dense_, row, square);
    EvenFaces constant = where_constant(corners);
    if (dense_ == opaque_) {
        keep_darkness(row, corners);
        return constant;
    }
    const Band is_behind = front(0, 0);
    EvenFaces even{(is_behind & front(-1, 0) & front(1, 0)) | (~is_behind & constant.along_u),
                   (is_behind & front(0, -1) & front(0, 1)) | (~is_behind & constant.along_v)};
    static_assert(behind_foliage == 0b10'10'10'10);
    unrolled<4>([&](int corner) {
        corners[corner] = {corners[corner][0] & ~is_behind, corners[corner][1] | is_behind};
    });
    keep_darkness(row, corners);
    return even;
}

/// A face that has none of a light shares no corner's light with its neighbour that has some, so those must not merge.
EvenFaces FaceShading::ends_of_light(int channel, int row, const FaceSquare& square) const {
    const auto dark = [&](int u, int v) {
        return ~(is_lit(level_at(channel, row, square.at(u, v))) | opaque_->at(row, square.at(u, v)));
    };
    return {dark(0, 0) | ~(dark(-1, 0) | dark(1, 0)), dark(0, 0) | ~(dark(0, -1) | dark(0, 1))};
}

EvenFaces FaceShading::light_faces(int channel, int row, const FaceSquare& square, const Band& faces,
                                   const OpenSides& open, int to) {
    BandLevel middle = level_at(channel, row, square.at(0, 0));
    if (!(faces & is_lit(middle) & ~is_brightest(middle)).any()) {
        // Full light and none are the same at all corners.
        channels_[channel].corners[0].fill_band(to, middle[0]);
        channels_[channel].corners[1].fill_band(to, middle[0]);
        return {faces, faces};
    }
    Corners<BandLevel> corners = light_at_corners(*opaque_, row, square, [&](int u, int v) {
        const Band open_u = u == 0 ? ~Band() : open.along_u[(u + 1) / 2];
        const Band open_v = v == 0 ? ~Band() : open.along_v[(v + 1) / 2];
        return only_in(open_u & open_v, level_at(channel, row, square.at(u, v)));
    });
    keep_light(channel, to, corners);
    return where_constant(corners);
}

void FaceShading::keep_light(int channel, int to, const Corners<BandLevel>& corners) {
    channels_[channel].corners[0].set_band(to, as_byte(corners[0], corners[1]));
    channels_[channel].corners[1].set_band(to, as_byte(corners[2], corners[3]));
}

void FaceShading::keep_darkness(int to, const Corners<BandDarkness>& corners) {
    occlusion_.set_band(to, {corners[0][0], corners[0][1], corners[1][0], corners[1][1], corners[2][0], corners[2][1],
                             corners[3][0], corners[3][1]});
}

}  // namespace fieldstone::mesh
