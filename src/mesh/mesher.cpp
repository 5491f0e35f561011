// Greedy meshing on bit masks. Finding faces, shading them and deciding where they may merge are all done for 32
// blocks at a time; only writing a quad looks at a single block.
//
// Two faces side by side share the corners between them, so if the shading of each is constant along the way from
// one to the other, it is the same in both. That is why no shading is ever compared between faces.

#include "mesh/mesher.h"

#include <algorithm>
#include <utility>

namespace fieldstone::mesh {
namespace {

bool is_opaque(Block block) {
    return block.is_opaque();
}

bool is_filled(Block block) {
    return block != blocks::air;
}

/// `corner_darkness` of 32 faces at once, as the two bits of each.
struct Darkness {
    RowMask low;
    RowMask high;

    Darkness(RowMask side_u, RowMask side_v, RowMask diagonal)
        : low((side_u ^ side_v ^ diagonal) | (side_u & side_v)),
          high((side_u & side_v) | (diagonal & (side_u | side_v))) {}

    [[nodiscard]] RowMask differs_from(Darkness other) const { return (low ^ other.low) | (high ^ other.high); }
};

/// The eight blocks around the one in front of a face, as steps along u and v.
constexpr std::array<std::array<int, 2>, 8> ring{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// A face's occlusion for each combination of opaque blocks in `ring`.
constexpr auto occlusion_of_ring = [] {
    std::array<std::uint8_t, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
        const auto at = [bits](int i) { return (bits >> i & 1U) != 0; };
        table[bits] = static_cast<std::uint8_t>(
            corner_darkness(at(3), at(1), at(0)) | corner_darkness(at(4), at(1), at(2)) << 2 |
            corner_darkness(at(3), at(6), at(5)) << 4 | corner_darkness(at(4), at(6), at(7)) << 6);
    }
    return table;
}();

/// From a block to the one in front of its face, then `u` and `v` steps sideways.
constexpr glm::ivec3 in_front(Face face, int u, int v) {
    const glm::ivec3 normal = normal_of(face);
    return {normal.x + u * u_of(face).x, normal.y + v * v_of(face).y, normal.z + u * u_of(face).z + v * v_of(face).z};
}

/// Calls `visit.template operator()<face>()` for the six faces, so that each gets its own code with constant offsets.
template <typename Visit>
void for_each_side(Visit visit) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (visit.template operator()<all_faces[Index]>(), ...);
    }
    (std::make_index_sequence<all_faces.size()>());
}

}  // namespace

void Mesher::gather(const Neighbourhood& chunks) {
    opaque_.gather(chunks, is_opaque);
    has_liquid_ = std::ranges::any_of(chunks.centre().palette(), &Block::is_liquid);
    if (has_liquid_) {
        filled_.gather(chunks, is_filled);
    }
}

void Mesher::build(const Neighbourhood& chunks, Mesh& mesh) {
    const Chunk& centre = chunks.centre();
    gather(chunks);
    compare_neighbours(centre);
    mesh.quads.clear();
    for_each_side([&]<Face Side>() {
        mesh_side<Pass::opaque, Side>(centre, mesh.quads);
        mesh.starts[index_of(Side) + 1] = static_cast<std::uint32_t>(mesh.quads.size());
    });
    if (has_liquid_) {
        even_u_.fill(full_row);  // liquid is not shaded
        even_v_.fill(full_row);
        for_each_side([&]<Face Side>() { mesh_side<Pass::liquid, Side>(centre, mesh.quads); });
    }
    mesh.starts.back() = static_cast<std::uint32_t>(mesh.quads.size());
}

void Mesher::compare_neighbours(const Chunk& chunk) {
    auto& [along_x, along_y, along_z] = same_as_next_;
    along_x.fill(full_row >> 1);
    along_y.fill(full_row);
    along_z.fill(full_row);
    for (const ChunkMask& plane : chunk.planes()) {
        for (int row = 0; row < chunk_area; ++row) {
            along_x[row] &= ~(plane[row] ^ plane[row] >> 1);
        }
        for (int row = 0; row < chunk_area - chunk_size; ++row) {
            along_y[row] &= ~(plane[row] ^ plane[row + chunk_size]);
        }
        for (int row = 0; row < chunk_area - 1; ++row) {
            along_z[row] &= ~(plane[row] ^ plane[row + 1]);
        }
    }
    for (int i = 0; i < chunk_size; ++i) {
        along_y[row_index(chunk_size - 1, i)] = 0;
        along_z[row_index(i, chunk_size - 1)] = 0;
    }
}

template <Mesher::Pass Which, Face Side>
void Mesher::mesh_side(const Chunk& chunk, std::vector<Quad>& quads) {
    std::array<RowMask, chunk_size> rows_with_faces;
    for (int y = 0; y < chunk_size; ++y) {
        rows_with_faces[y] = find_faces<Which, Side>(y);
        if (Which == Pass::opaque && rows_with_faces[y] != 0) {
            find_even_shading<Side>(y);
        }
    }
    for (int y = 0; y < chunk_size; ++y) {
        for_each_bit(rows_with_faces[y], [&](int z) {
            const int row = row_index(y, z);
            while (unmerged_[row] != 0) {
                const LocalPos first{std::countr_zero(unmerged_[row]), y, z};
                const glm::ivec2 size = take_rectangle<Side>(row, first.x);
                quads.emplace_back(first, size.x, size.y, Side, chunk.at(first),
                                   Which == Pass::opaque ? occlusion_at<Side>(first) : 0);
            }
        });
    }
}

/// Fills a layer of `unmerged_`, and returns which of its rows have faces.
template <Mesher::Pass Which, Face Side>
RowMask Mesher::find_faces(int y) {
    static constexpr auto bit_of = [] {  // a table rather than a shift, so that the loop vectorises
        std::array<RowMask, chunk_size> bits{};
        for (int z = 0; z < chunk_size; ++z) {
            bits[z] = RowMask{1} << z;
        }
        return bits;
    }();
    RowMask rows_with_faces = 0;
    for (int z = 0; z < chunk_size; ++z) {
        const RowMask faces = Which == Pass::opaque
                                  ? opaque_.row(y, z) & ~opaque_.row(y, z, normal_of(Side))
                                  : filled_.row(y, z) & ~opaque_.row(y, z) & ~filled_.row(y, z, normal_of(Side));
        unmerged_[row_index(y, z)] = faces;
        rows_with_faces |= bit_of[z] & (faces != 0 ? full_row : 0);
    }
    return rows_with_faces;
}

template <Face Side>
void Mesher::find_even_shading(int y) {
    for (int z = 0; z < chunk_size; ++z) {
        const auto corner = [&](int u, int v) {
            return Darkness(opaque_.row(y, z, in_front(Side, u, 0)), opaque_.row(y, z, in_front(Side, 0, v)),
                            opaque_.row(y, z, in_front(Side, u, v)));
        };
        const Darkness low_left = corner(-1, -1);
        const Darkness low_right = corner(1, -1);
        const Darkness high_left = corner(-1, 1);
        const Darkness high_right = corner(1, 1);
        even_u_[row_index(y, z)] = ~(low_left.differs_from(low_right) | high_left.differs_from(high_right));
        even_v_[row_index(y, z)] = ~(low_left.differs_from(high_left) | low_right.differs_from(high_right));
    }
}

template <Face Side>
Occlusion Mesher::occlusion_at(LocalPos block) const {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return occlusion_of_ring[(
            ((opaque_.row(block.y, block.z, in_front(Side, ring[Index][0], ring[Index][1])) >> block.x & 1U) << Index) |
            ...)];
    }
    (std::make_index_sequence<ring.size()>());
}

/// Grows a face along u and then along v as far as it merges, removes that from `unmerged_`, and returns its size.
template <Face Side>
glm::ivec2 Mesher::take_rectangle(int row, int x) {
    constexpr bool u_is_x = axis_of(Side) != 0;
    constexpr int v_step = axis_of(Side) == 1 ? 1 : chunk_size;
    const ChunkMask& same_along_u = same_as_next_[u_is_x ? 0 : 2];
    const ChunkMask& same_along_v = same_as_next_[axis_of(Side) == 1 ? 2 : 1];

    // The rectangle's first strip: a run of bits in one row, or, on the sides that face x, one bit in a run of rows.
    int width = 1;
    if constexpr (u_is_x) {
        const RowMask even = unmerged_[row] & even_u_[row];
        width += std::countr_one((even & even >> 1 & same_along_u[row]) >> x);
    } else {
        for (int at = row; ((even_u_[at] & same_along_u[at] & unmerged_[at + 1] & even_u_[at + 1]) >> x & 1U) != 0;
             ++at) {
            ++width;
        }
    }
    const RowMask bits = bit_run(x, u_is_x ? width : 1);
    const int rows = u_is_x ? 1 : width;

    for (int height = 1;; ++height, row += v_step) {
        RowMask continues = bits;
        for (int at = row; at < row + rows; ++at) {
            unmerged_[at] &= ~bits;
            continues &= even_v_[at] & same_along_v[at] & unmerged_[at + v_step] & even_v_[at + v_step];
        }
        if (continues != bits) {
            return {width, height};
        }
    }
}

bool is_faceless(const Neighbourhood& chunks) {
    const auto holds_only = [&](glm::ivec3 offset, BlockTest test) {
        return std::ranges::all_of(chunks.chunk(offset).palette(), test);
    };
    const auto is_enclosed_by = [&](BlockTest test) {
        return std::ranges::all_of(all_faces, [&](Face face) { return holds_only(normal_of(face), test); });
    };
    const Chunk& centre = chunks.centre();
    if (centre.is_uniform() && !centre.palette()[0].is_opaque()) {
        return centre.palette()[0] == blocks::air || is_enclosed_by(is_filled);
    }
    return holds_only({0, 0, 0}, is_opaque) && is_enclosed_by(is_opaque);
}

}  // namespace fieldstone::mesh
