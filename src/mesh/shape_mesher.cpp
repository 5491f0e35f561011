#include "mesh/shape_mesher.h"

namespace fieldstone::mesh {
namespace {

/// The brighter of two lights, for each corner and channel.
CornerLights brighter(CornerLights a, CornerLights b) {
    constexpr CornerLights low_halves = 0x0f0f'0f0f'0f0f'0f0fU;
    constexpr CornerLights carries = 0x1010'1010'1010'1010U;
    const auto larger_bytes = [](CornerLights p, CornerLights q) {
        const CornerLights takes_p = ((((p | carries) - q) & carries) >> 4) * 15;
        return (p & takes_p) | (q & ~takes_p);
    };
    return larger_bytes(a & low_halves, b & low_halves) | larger_bytes(a >> 4 & low_halves, b >> 4 & low_halves) << 4;
}

int cell_index(LocalPos cell) {
    return row_index(cell.y, cell.z) * chunk_size + cell.x;
}

/// Where some of a geometry's faces start among all, and where they end.
std::array<int, 2> indices_of(std::span<const shapes::ShapeFace> some, const shapes::Geometry& geometry) {
    const auto first = static_cast<int>(some.data() - geometry.faces.data());
    return {first, first + static_cast<int>(some.size())};
}

template <Face Side>
bool is_blocked(const PaddedMask& opaque, LocalPos cell) {
    return (opaque.row(cell.y, cell.z, normal_of(Side)) >> cell.x & 1U) != 0;
}

/// The light of a face that lies in the side of its cell, at `Depth` 1, or within the cell, at 0.
template <Face Side, int Depth>
CornerLights lights_of(const ShapeMesher::Inputs& inputs, LocalPos cell, unsigned closed_sides = 0) {
    const light::ChunkLight& light = inputs.light;
    constexpr glm::ivec3 step = in_front(Side, 0, 0, Depth);
    if (!light.is_plain() && (light.partly_lit(cell.y, cell.z, step) >> cell.x & 1U) != 0) {
        return smooth_light<Side, Depth>(light, inputs.opaque, cell, closed_sides);
    }
    const int sky = light.level(light::sky_channel, {cell.x + step.x, cell.y + step.y, cell.z + step.z});
    return sky == 0 ? 0 : full_sky_light;
}

}  // namespace

void ShapeMesher::build(const Inputs& inputs) {
    const Chunk& chunk = inputs.chunks.centre();
    solid_.count = glass_.count = 0;
    closed_.assign(all_faces.size(), {});
    read_palette(chunk);
    for (int row = 0; row < chunk_area; ++row) {
        for_each_bit(is_shaped_[row], [&](int x) {
            const LocalPos at{x, row / chunk_size, row % chunk_size};
            const Cell cell{at, entries_[indices_[cell_index(at)]], {inputs.dense, at}};
            for (QuadList* const list : {&solid_, &glass_}) {
                if (const std::size_t most = list->count + cell.entry.geometry->faces.size();
                    most > list->quads.size()) {
                    list->quads.resize(2 * most);
                }
            }
            for_each_side([&]<Face Side>() {
                add_outer_faces<Side>(inputs, cell);
                add_inner_faces<Side>(inputs, cell);
            });
        });
    }
}

ShapeMesher::Entry ShapeMesher::entry_for(Block block) {
    const Block material = block.material();
    Entry entry{.is_opaque = material.is_opaque(), .is_glass = material.kind() == Block::Kind::glass};
    if (block.is_shaped()) {
        entry.geometry = shapes::parts_of(block).geometry;
        entry.closed_sides = entry.is_opaque ? entry.geometry->closed_sides : 0;
    }
    return entry;
}

void ShapeMesher::read_palette(const Chunk& chunk) {
    entries_.clear();
    unplaced_.clear();
    for (const Block block : chunk.palette()) {
        Entry& entry = entries_.emplace_back(entry_for(block));
        entry.first_quad = unplaced_.size();
        if (entry.geometry == nullptr) {
            continue;
        }
        for (const shapes::ShapeFace& face : entry.geometry->faces) {
            const Block material = face.material == blocks::air ? block.material() : face.material;
            unplaced_.push_back(Quad::of_shape(face.number, material, block.has_water()));
        }
    }
    indices_.resize(chunk_volume);
    chunk.select([](Block block) { return block.is_shaped(); }, is_shaped_);
    for (int row = 0; row < chunk_area; ++row) {
        if (is_shaped_[row] != 0) {
            std::ranges::copy(chunk.indices_in(row), &indices_[static_cast<std::size_t>(row) * chunk_size]);
        }
    }
}

inline void ShapeMesher::add(const Entry& entry, int face, Quad place) {
    const Quad unplaced = unplaced_[entry.first_quad + face];
    QuadList& list = entry.is_glass && unplaced.block().kind() == Block::Kind::glass ? glass_ : solid_;
    list.quads[list.count++] = unplaced | place;
}

template <Face Side>
inline ShapeMesher::Entry ShapeMesher::beside(const Inputs& inputs, const Cell& cell) const {
    constexpr glm::ivec3 step = normal_of(Side);
    const LocalPos to{cell.at.x + step.x, cell.at.y + step.y, cell.at.z + step.z};
    if (((to.x | to.y | to.z) & -chunk_size) == 0) {
        if ((is_shaped_[row_index(to.y, to.z)] >> to.x & 1U) != 0) {
            return entries_[indices_[cell_index(to)]];
        }
        if (!cell.entry.is_glass) {
            return {};  // no other cube than an opaque one could matter
        }
    }
    const BlockPos at{to.x, to.y, to.z};
    return entry_for(inputs.chunks.chunk(chunk_of(at) - ChunkPos()).at(local_of(at)));
}

template <Face Side>
inline void ShapeMesher::add_outer_faces(const Inputs& inputs, const Cell& cell) {
    const Entry& entry = cell.entry;
    const auto [first, end] = indices_of(entry.geometry->faces_on(Side), *entry.geometry);
    if ((entry.closed_sides >> index_of(Side) & 1) != 0) {
        close<Side>(cell.at);
    }
    if (first == end || is_blocked<Side>(inputs.opaque, cell.at)) {
        return;
    }
    const Entry other = beside<Side>(inputs, cell);
    std::optional<Quad> place;
    for (int index = first; index < end; ++index) {
        const shapes::ShapeFace& face = entry.geometry->faces[index];
        const bool may_hide = other.is_opaque || (other.is_glass && entry.is_glass && face.material == blocks::air);
        if (may_hide &&
            (!other.geometry || (face.touched & ~other.geometry->covered[index_of(opposite(Side))]).none())) {
            continue;
        }
        if (!place) {
            place = Quad::place(cell.at, cell.around.occlusion(Side, 1), lights_of<Side, 1>(inputs, cell.at));
        }
        add(entry, index, *place);
    }
}

template <Face Side>
inline void ShapeMesher::add_inner_faces(const Inputs& inputs, const Cell& cell) {
    const Entry& entry = cell.entry;
    const auto [first, end] = indices_of(entry.geometry->faces_towards(Side), *entry.geometry);
    if (first == end) {
        return;
    }
    // The cell's own light has lost a level on its way in, so an open side takes that from beyond too.
    CornerLights lights = lights_of<Side, 0>(inputs, cell.at, entry.closed_sides);
    if (!inputs.light.is_plain() && lights != full_sky_light && (entry.closed_sides >> index_of(Side) & 1) == 0 &&
        !is_blocked<Side>(inputs.opaque, cell.at) &&
        (beside<Side>(inputs, cell).closed_sides >> index_of(opposite(Side)) & 1) == 0) {
        lights = brighter(lights, lights_of<Side, 1>(inputs, cell.at));
    }
    const Quad place = Quad::place(cell.at, cell.around.occlusion(Side, 0), lights);
    for (int index = first; index < end; ++index) {
        add(entry, index, place);
    }
}

template <Face Side>
inline void ShapeMesher::close(LocalPos cell) {
    closed_[index_of(Side)][row_index(cell.y, cell.z)] |= row_bits[cell.x];
    constexpr glm::ivec3 step = normal_of(Side);
    const glm::ivec3 beyond(cell.x + step.x, cell.y + step.y, cell.z + step.z);
    if (beyond[axis_of(Side)] >= 0 && beyond[axis_of(Side)] < chunk_size) {
        closed_[index_of(opposite(Side))][row_index(beyond.y, beyond.z)] |= row_bits[beyond.x];
    }
}

}  // namespace fieldstone::mesh
