#pragma once

#include <utility>

#include "light/chunk_light.h"
#include "mesh/padded_mask.h"
#include "mesh/quad.h"

namespace fieldstone::mesh {

/// The offset from a block to the cell in front of its face, and then `u` and `v` steps sideways. A `depth` of 0
/// stays in the block's own layer, as the faces within a shaped block do.
[[nodiscard]] constexpr glm::ivec3 in_front(Face face, int u, int v, int depth = 1) {
    const glm::ivec3 normal = normal_of(face);
    return {depth * normal.x + u * u_of(face).x, depth * normal.y + v * v_of(face).y,
            depth * normal.z + u * u_of(face).z + v * v_of(face).z};
}

/// The eight blocks around the block in front of a face, as steps along u and v.
inline constexpr std::array<std::array<int, 2>, 8> ring{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// A face's occlusion for each combination of opaque blocks in `ring`.
inline constexpr auto occlusion_of_ring = [] {
    std::array<std::uint8_t, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
        const auto at = [bits](int i) { return (bits >> i & 1U) != 0; };
        table[bits] = static_cast<std::uint8_t>(
            corner_darkness(at(3), at(1), at(0)) | corner_darkness(at(4), at(1), at(2)) << 2 |
            corner_darkness(at(3), at(6), at(5)) << 4 | corner_darkness(at(4), at(6), at(7)) << 6);
    }
    return table;
}();

/// Calls `visit.template operator()<face>()` for the six faces, so that each gets its own code with constant offsets.
template <typename Visit>
void for_each_side(Visit visit) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (visit.template operator()<all_faces[Index]>(), ...);
    }
    (std::make_index_sequence<all_faces.size()>());
}

/// A face's occlusion from the lowest nine bits: the 3 x 3 blocks around the one in front of it, with u in the lower
/// bits.
[[nodiscard]] constexpr Occlusion occlusion_around(unsigned square) {
    return occlusion_of_ring[(square & 0x0fU) | (square >> 1 & 0xf0U)];
}

/// `occlusion_around` for each square, or `behind_foliage` if its middle is dense.
inline constexpr auto occlusion_of_square = [] {
    std::array<std::uint8_t, 512> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
        table[bits] = static_cast<std::uint8_t>((bits & 0x10U) != 0 ? behind_foliage : occlusion_around(bits));
    }
    return table;
}();

/// The occlusion of one side of a block. All faces with foliage in front are equally dark.
template <Face Side>
[[nodiscard]] Occlusion occlusion_of_face(const PaddedMask& dense, LocalPos block) {
    const auto three_along_u = [&](int v) {
        const auto row = [&](int u) { return dense.row(block.y, block.z, in_front(Side, u, v)); };
        if constexpr (axis_of(Side) == 0) {
            return (row(-1) >> block.x & 1U) + 2 * (row(0) >> block.x & 1U) + 4 * (row(1) >> block.x & 1U);
        } else {
            return static_cast<RowMask>((std::uint64_t{row(1)} << 2 | row(-1)) >> block.x & 7U);
        }
    };
    return occlusion_of_square[three_along_u(-1) + 8 * (three_along_u(0) + 8 * three_along_u(1))];
}

/// Corners dimmer than this count as dark. So a face with no light in front of it has none at any corner,
/// which the mesher takes to hold behind coloured glass too.
inline constexpr int dimmest_shown = 3;

/// One cell's light, for all four corners.
[[nodiscard]] inline CornerLights flat_light(const light::ChunkLight& light, LocalPos cell) {
    CornerLights lights = 0;
    for (int channel = 0; channel < light.channels(); ++channel) {
        const int level = light.level(channel, cell);
        lights |= corner_light(0, channel, level < dimmest_shown ? 0 : level);
    }
    return lights * 0x0001'0001'0001'0001U;
}

/// Each corner takes the brightest of the four cells that touch it in front of the face, except a diagonal cell that
/// two opaque cells close off. So neighbouring faces agree on the corners that they share. `closed_sides` has a bit for
/// each side of the middle cell that a shape closes, and no light is taken from beyond those.
template <Face Side, int Depth = 1>
[[nodiscard]] CornerLights smooth_light(const light::ChunkLight& light, const PaddedMask& opaque, LocalPos block,
                                        unsigned closed_sides = 0) {
    const auto is_walled = [&](int axis, int step) {
        return step != 0 && (closed_sides >> index_of(face_on(axis, step > 0)) & 1U) != 0;
    };
    const auto is_closed = [&](int u, int v) {
        return (opaque.row(block.y, block.z, in_front(Side, u, v, Depth)) >> block.x & 1U) != 0;
    };
    CornerLights lights = 0;
    for (int channel = 0; channel < light.channels(); ++channel) {
        const auto level = [&](int u, int v) {
            const glm::ivec3 step = in_front(Side, u, v, Depth);
            const bool is_beyond_wall =
                Depth == 0 && (is_walled(0, step.x) || is_walled(1, step.y) || is_walled(2, step.z));
            return is_beyond_wall ? 0 : light.level(channel, {block.x + step.x, block.y + step.y, block.z + step.z});
        };
        const int middle = level(0, 0);
        if (middle == 0) {
            continue;
        }
        const std::array along_u{level(-1, 0), level(1, 0)};
        const std::array along_v{level(0, -1), level(0, 1)};
        for (int corner = 0; corner < 4; ++corner) {
            const int u = corner % 2 * 2 - 1;
            const int v = corner / 2 * 2 - 1;
            const int diagonal = is_closed(u, 0) && is_closed(0, v) ? 0 : level(u, v);
            const int brightest = std::max({middle, along_u[corner % 2], along_v[corner / 2], diagonal});
            lights |= corner_light(corner, channel, brightest < dimmest_shown ? 0 : brightest);
        }
    }
    return lights;
}

}  // namespace fieldstone::mesh
