// Greedy meshing on bit masks. Finding faces, shading them and deciding where they may merge are all done for 32
// blocks at a time; only writing a quad looks at a single block.
//
// Two faces side by side share the corners between them, so if the shading of each is constant along the way from
// one to the other, it is the same in both. That is why no shading is ever compared between faces.

#include "mesh/mesher.h"

#include <algorithm>

#include "base/wide_vectors.h"
#include "mesh/corner_light.h"
#include "mesh/index_reader.h"

namespace fieldstone::mesh {
namespace {

constexpr std::uint32_t fewest_worth_coarsening = 64;

/// The sky levels of coarse quads. They stand for full sky light, for over half of it, and for less.
constexpr std::array coarse_levels{light::brightest, 12, 0};

bool is_opaque(Block block) {
    return block.is_opaque();
}

bool is_dense(Block block) {
    return block.is_dense();
}

bool is_dense_or_glass(Block block) {
    return block.is_dense() || block.kind() == Block::Kind::glass;
}

bool is_dense_or_wet(Block block) {
    return block.is_dense() || block.has_water();
}

bool has_water(const Chunk& chunk) {
    return std::ranges::any_of(chunk.palette(), &Block::has_water);
}

bool has_kind(const Chunk& chunk, Block::Kind kind) {
    return std::ranges::count(chunk.palette(), kind, &Block::kind) > 0;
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

}  // namespace

void Mesher::gather(const Neighbourhood& chunks) {
    opaque_.gather_opaque(chunks);
    bool has_foliage = false;
    for_each_neighbour_offset(
        [&](glm::ivec3 offset) { has_foliage = has_foliage || has_kind(chunks.chunk(offset), Block::Kind::foliage); });
    if (has_foliage) {
        with_foliage_.gather(chunks, is_dense);
    }
    dense_ = has_foliage ? &with_foliage_ : &opaque_;
    has_liquid_ = has_water(chunks.centre()) || has_water(chunks.chunk({0, 1, 0}));
    if (has_liquid_) {
        with_liquid_.gather(chunks, is_dense_or_wet);
    }
}

void Mesher::build(const Neighbourhood& chunks, const light::ChunkLight& light, Mesh& mesh) {
    chunk_ = &chunks.centre();
    light_ = &light;
    gather(chunks);
    merger_.set_chunk(*chunk_);
    block_quads_.assign(chunk_->palette().size(), {});
    for (std::size_t index = 0; index < block_quads_.size(); ++index) {
        block_quads_[index].set_block(chunk_->palette()[index]);
    }
    has_shapes_ = chunk_->has_shapes();
    if (has_shapes_) {
        shapes_.build({chunks, light, opaque_, *dense_});
    }
    mesh.quads.clear();
    const auto end_group = [&](int group) { mesh.starts[group + 1] = static_cast<std::uint32_t>(mesh.quads.size()); };
    const bool has_foliage = has_kind(*chunk_, Block::Kind::foliage);
    for_each_side([&]<Face Side>() {
        mesh_ground<Side>({.hiding = opaque_, .is_occluded = true}, mesh.quads);
        end_group(opaque_group(Side));
        if (has_foliage) {
            mesh_side<Side>({.hiding = *dense_, .without = &opaque_, .is_occluded = true}, mesh.quads);
        }
        end_group(foliage_group(Side));
    });
    mesh_plants(mesh.quads);
    end_group(plant_group);
    if (has_kind(*chunk_, Block::Kind::glass)) {
        with_glass_.gather(chunks, is_dense_or_glass);
        mesh_clear(with_glass_, mesh.quads);
    }
    end_group(glass_group);
    for (const auto& [group, quads] :
         {std::pair(shape_group, shapes_.solid_quads()), {shaped_glass_group, shapes_.glass_quads()}}) {
        mesh.quads.insert(mesh.quads.end(), quads.begin(), has_shapes_ ? quads.end() : quads.begin());
        end_group(group);
    }
    if (has_liquid_) {
        const auto first = std::ssize(mesh.quads);
        mesh_clear(with_liquid_, mesh.quads);
        std::for_each(mesh.quads.begin() + first, mesh.quads.end(), [](Quad& quad) { quad.set_block(blocks::water); });
    }
    std::fill(mesh.starts.begin() + liquid_group + 1, mesh.starts.end(), mesh.quads.size());
}

void Mesher::mesh_plants(std::vector<Quad>& quads) const {
    for (const Block block : chunk_->palette()) {
        if (!block.is_plant()) {
            continue;
        }
        const ChunkMask cells = chunk_->mask_of(block);
        for (int row = 0; row < chunk_area; ++row) {
            for_each_bit(cells[row], [&](int x) {
                const LocalPos cell{x, row / chunk_size, row % chunk_size};
                for (const Face face : {Face::pos_x, Face::pos_z}) {
                    quads.emplace_back(cell, 1, 1, face, block, 0, flat_light(*light_, cell));
                }
            });
        }
    }
}

void Mesher::mesh_clear(const PaddedMask& hiding, std::vector<Quad>& quads) {
    for_each_side([&]<Face Side>() { mesh_side<Side>({.hiding = hiding, .without = dense_}, quads); });
}

void Mesher::add_coarse(Mesh& mesh) {
    const std::uint32_t first = mesh.starts[liquid_group + 1];
    const std::uint32_t detailed = mesh.starts[plant_group];
    const bool is_deep_cave =
        light_->is_plain() && light_->level(light::sky_channel, {}) == 0;  // such chunks are many, and seldom seen
    if (light_->channels() > 1 || is_deep_cave || detailed < fewest_worth_coarsening) {
        return;
    }
    for_each_side([&]<Face Side>() {
        for (const int level : std::span(coarse_levels).first(light_->is_plain() ? 1 : coarse_levels.size())) {
            mesh_ground<Side>({.hiding = *dense_, .sky_level = level}, mesh.quads);
        }
        mesh.starts[coarse_group(Side) + 1] = static_cast<std::uint32_t>(mesh.quads.size());
    });
    if (mesh.quads.size() - first > detailed * 7 / 8) {
        mesh.quads.resize(first);
        std::fill(mesh.starts.begin() + liquid_group + 1, mesh.starts.end(), first);
    }
}

template <Face Side>
void Mesher::mesh_ground(Pass pass, std::vector<Quad>& quads) {
    if (Side != Face::pos_y || !has_liquid_) {
        return mesh_side<Side>(pass, quads);
    }
    for (const bool is_wet : {false, true}) {
        const auto first = std::ssize(quads);
        pass.is_wet = is_wet;
        mesh_side<Side>(pass, quads);
        std::for_each(quads.begin() + first, quads.end(), [&](Quad& quad) { quad.set_wet(is_wet); });
    }
}

template <Face Side>
void Mesher::mesh_side(const Pass& pass, std::vector<Quad>& quads) {
    const RowMask layers = with_wide_vectors([&] { return find_faces<Side>(pass); });
    if (!light_->is_plain() && !pass.sky_level) {
        for_each_bit(layers, [&](int y) { find_even_light<Side>(y); });
        for_each_bit(light_->may_end_abruptly() ? layers : 0, [&](int y) { find_ends_of_light(Side, y); });
    }
    const std::size_t first = quads.size();
    quads.resize(first + merger_.merge(axis_of(Side), faces_, layers));
    with_wide_vectors([&] { write_quads<Side>(pass, quads.data() + first); });
}

template <Face Side>
RowMask Mesher::find_faces(const Pass& pass) {
    RowMask layers = 0;
    for (int y = 0; y < chunk_size; ++y) {
        const bool has_faces = find_faces_in_layer<Side>(pass, y);
        layers |= has_faces ? row_bits[y] : 0;
        if (has_faces && pass.is_occluded) {
            find_even_shading<Side>(y);
            continue;
        }
        for (int row = row_index(y, 0); row < row_index(y + 1, 0); ++row) {
            faces_.even_u[row] = faces_.even_v[row] = faces_.all[row];
        }
    }
    return layers;
}

template <Face Side>
bool Mesher::find_faces_in_layer(const Pass& pass, int y) {
    const PaddedMask& hiding = pass.hiding;
    const PaddedMask& without = pass.without ? *pass.without : hiding;
    const RowMask leaves_out = pass.without ? full_row : 0;
    std::array<RowMask, chunk_size> layer;
    for (int z = 0; z < chunk_size; ++z) {
        layer[z] = hiding.row(y, z) & ~hiding.row(y, z, normal_of(Side)) & ~(without.row(y, z) & leaves_out);
    }
    for (int z = 0; has_shapes_ && !pass.sky_level && z < chunk_size; ++z) {
        layer[z] &= ~shapes_.closed(Side)[row_index(y, z)];
    }
    for (int z = 0; pass.is_wet && z < chunk_size; ++z) {
        const RowMask wet = with_liquid_.row(y, z, normal_of(Side)) & ~dense_->row(y, z, normal_of(Side));
        layer[z] &= *pass.is_wet ? wet : ~wet;
    }
    for (int z = 0; pass.sky_level && !light_->is_plain() && z < chunk_size; ++z) {
        const RowMask half = light_->half_lit(y, z, normal_of(Side));
        const RowMask partly = light_->partly_lit(y, z, normal_of(Side));
        layer[z] &= *pass.sky_level == 0 ? ~half : half & (*pass.sky_level == light::brightest ? ~partly : partly);
    }
    RowMask any = 0;
    for (int z = 0; z < chunk_size; ++z) {
        faces_.all[row_index(y, z)] = layer[z];
        any |= layer[z];
    }
    return any != 0;
}

template <Face Side>
void Mesher::find_even_shading(int y) {
    const PaddedMask& dense = *dense_;
    std::array<RowMask, chunk_size> even_u;  // apart from the members, which the compiler must assume `dense` overlaps
    std::array<RowMask, chunk_size> even_v;
    for (int z = 0; z < chunk_size; ++z) {
        const auto corner = [&](int u, int v) {
            return Darkness(dense.row(y, z, in_front(Side, u, 0)), dense.row(y, z, in_front(Side, 0, v)),
                            dense.row(y, z, in_front(Side, u, v)));
        };
        const Darkness low_left = corner(-1, -1);
        const Darkness low_right = corner(1, -1);
        const Darkness high_left = corner(-1, 1);
        const Darkness high_right = corner(1, 1);
        // Faces with foliage in front are all equally dark, and merge only among themselves.
        const auto front = [&](int u, int v) { return dense.row(y, z, in_front(Side, u, v)); };
        const RowMask varies_along_u = low_left.differs_from(low_right) | high_left.differs_from(high_right);
        const RowMask varies_along_v = low_left.differs_from(high_left) | low_right.differs_from(high_right);
        even_u[z] = (front(0, 0) & front(-1, 0) & front(1, 0)) | ~(front(0, 0) | varies_along_u);
        even_v[z] = (front(0, 0) & front(0, -1) & front(0, 1)) | ~(front(0, 0) | varies_along_v);
    }
    for (int z = 0; z < chunk_size; ++z) {
        faces_.even_u[row_index(y, z)] = faces_.all[row_index(y, z)] & even_u[z];
        faces_.even_v[row_index(y, z)] = faces_.all[row_index(y, z)] & even_v[z];
    }
}

/// Only faces that are partly lit can vary, and only such faces are looked at one by one.
template <Face Side>
void Mesher::find_even_light(int y) {
    for (int z = 0; z < chunk_size; ++z) {
        const int row = row_index(y, z);
        for_each_bit(faces_.all[row] & light_->partly_lit(y, z, normal_of(Side)), [&](int x) {
            const CornerLights lights = partly_lit_[row * chunk_size + x] =
                smooth_light<Side>(*light_, opaque_, {x, y, z});
            const bool varies_along_u = ((lights ^ lights >> 16) & 0x0000'ffff'0000'ffffU) != 0;
            const bool varies_along_v = ((lights ^ lights >> 32) & 0x0000'0000'ffff'ffffU) != 0;
            faces_.even_u[row] &= ~(RowMask{varies_along_u ? 1U : 0U} << x);
            faces_.even_v[row] &= ~(RowMask{varies_along_v ? 1U : 0U} << x);
        });
    }
}

/// A face that has none of a light shares no corner's light with its neighbour that has some, so those must not merge.
void Mesher::find_ends_of_light(Face side, int y) {
    for (int channel = light_->first_uneven_channel(); channel < light_->channels(); ++channel) {
        for (int z = 0; z < chunk_size; ++z) {
            const auto dark = [&](int u, int v) {
                return ~light_->lit(channel, y, z, in_front(side, u, v)) & ~opaque_.row(y, z, in_front(side, u, v));
            };
            faces_.even_u[row_index(y, z)] &= dark(0, 0) | ~(dark(-1, 0) | dark(1, 0));
            faces_.even_v[row_index(y, z)] &= dark(0, 0) | ~(dark(0, -1) | dark(0, 1));
        }
    }
}

template <Face Side>
CornerLights Mesher::lights_at(LocalPos block) const {
    constexpr glm::ivec3 step = normal_of(Side);
    if ((light_->partly_lit(block.y, block.z, step) >> block.x & 1U) != 0) {
        return partly_lit_[row_index(block.y, block.z) * chunk_size + block.x];
    }
    const LocalPos front{block.x + step.x, block.y + step.y, block.z + step.z};
    return light_->level(light::sky_channel, front) == 0 ? 0 : full_sky_light;
}

template <Face Side>
void Mesher::write_quads(const Pass& pass, Quad* quads) {
    const bool is_evenly_lit = pass.sky_level || light_->is_plain();
    const int sky_level = pass.sky_level.value_or(light_->level(light::sky_channel, {}));
    const CornerLights even_lights = full_sky_light / light::brightest * sky_level;
    const Occlusion even_occlusion = pass.sky_level ? coarse_occlusion(Side) : 0;
    const IndexReader indices(*chunk_);
    const PaddedMask* const occluding = pass.is_occluded ? dense_ : nullptr;
    const Quad* const block_quads = block_quads_.data();
    merger_.take_rectangles<axis_of(Side)>([&](FaceMerger::Rectangle rectangle) {
        const auto [row, x, width, height] = rectangle;
        const LocalPos first{x, static_cast<int>(row / chunk_size), static_cast<int>(row % chunk_size)};
        const Occlusion occlusion = occluding ? occlusion_of_face<Side>(*occluding, first) : even_occlusion;
        *quads++ = block_quads[indices.index_at(row, x)] | Quad(first, width, height, Side, blocks::air, occlusion,
                                                                is_evenly_lit ? even_lights : lights_at<Side>(first));
    });
}

bool is_faceless(const Neighbourhood& chunks) {
    const auto holds_only = [&](glm::ivec3 offset, BlockTest test) {
        return std::ranges::all_of(chunks.chunk(offset).palette(), test);
    };
    const auto is_enclosed_by = [&](BlockTest test) {
        return std::ranges::all_of(all_faces, [&](Face face) { return holds_only(normal_of(face), test); });
    };
    const Chunk& centre = chunks.centre();
    if (centre.is_all(blocks::air) || centre.is_all(blocks::water)) {
        return centre.is_all(blocks::air) || is_enclosed_by(is_dense_or_wet);
    }
    return holds_only({0, 0, 0}, is_opaque) && is_enclosed_by(is_opaque);
}

}  // namespace fieldstone::mesh
