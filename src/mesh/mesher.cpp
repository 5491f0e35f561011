// Greedy meshing on bit masks. Finding faces, shading them and deciding where they may merge are all done a band at
// a time, and only in the bands that have faces. Only writing a quad looks at a single block.

#include "mesh/mesher.h"

#include <algorithm>

#include "base/wide_vectors.h"

namespace fieldstone::mesh {
namespace {

constexpr std::uint32_t fewest_worth_coarsening = 64;

/// The sky levels of coarse quads. They stand for full sky light, for over half of it, and for less.
constexpr std::array coarse_levels{light::brightest, 12, 0};

bool is_opaque(Block block) {
    return block.is_opaque();
}

bool is_foliage(Block block) {
    return block.kind() == Block::Kind::foliage;
}

bool is_glass(Block block) {
    return block.kind() == Block::Kind::glass;
}

bool is_plant(Block block) {
    return block.is_plant();
}

bool has_water(Block block) {
    return block.has_water();
}

bool is_dense_or_wet(Block block) {
    return block.is_dense() || block.has_water();
}

bool holds_any(const Chunk& chunk, BlockTest passes) {
    return std::ranges::any_of(chunk.palette(), passes);
}

}  // namespace

void Mesher::gather(const Neighbourhood& chunks) {
    opaque_.gather_opaque(chunks);
    bool has_foliage = false;
    for_each_neighbour_offset(
        [&](glm::ivec3 offset) { has_foliage = has_foliage || holds_any(chunks.chunk(offset), is_foliage); });
    if (has_foliage) {
        with_foliage_.gather(chunks, opaque_, is_foliage);
    }
    dense_ = has_foliage ? &with_foliage_ : &opaque_;
    has_liquid_ = holds_any(chunks.centre(), has_water) || holds_any(chunks.chunk({0, 1, 0}), has_water);
    if (has_liquid_) {
        with_liquid_.gather(chunks, *dense_, has_water);
    }
}

void Mesher::build(const Neighbourhood& chunks, const light::ChunkLight& light, Mesh& mesh) {
    chunk_ = &chunks.centre();
    light_ = &light;
    gather(chunks);
    blocks_.set_chunk(*chunk_);
    shading_.set_chunk(light, opaque_, *dense_);
    if (chunk_->has_shapes()) {
        shapes_.set_chunk(*chunk_, blocks_);
    }

    QuadList quads(mesh.quads);
    const bool has_foliage = holds_any(*chunk_, is_foliage);
    for (const Face side : all_faces) {
        mesh_ground({.side = side, .hiding = opaque_, .is_occluded = true}, quads);
        mesh.starts[opaque_group(side) + 1] = quads.size();
        if (has_foliage) {
            mesh_side({.side = side, .hiding = *dense_, .without = &opaque_, .is_occluded = true}, quads);
        }
        mesh.starts[foliage_group(side) + 1] = quads.size();
    }
    if (holds_any(*chunk_, is_plant)) {
        with_wide_vectors([&] { mesh_plants(quads); });
    }
    mesh.starts[plant_group + 1] = quads.size();
    if (holds_any(*chunk_, is_glass)) {
        with_glass_.gather(chunks, *dense_, is_glass);
        for (const Face side : all_faces) {
            mesh_side({.side = side, .hiding = with_glass_, .without = dense_}, quads);
        }
    }
    mesh.starts[glass_group + 1] = quads.size();
    mesh.starts[shape_group + 1] =
        chunk_->has_shapes() ? shapes_.build({chunks, blocks_, shading_, light.is_plain()}, quads) : quads.size();
    mesh.starts[shaped_glass_group + 1] = quads.size();
    if (has_liquid_) {
        for (const Face side : all_faces) {
            mesh_side({.side = side, .hiding = with_liquid_, .without = dense_, .is_liquid = true}, quads);
        }
    }
    std::fill(mesh.starts.begin() + liquid_group + 1, mesh.starts.end(), quads.size());
}

void Mesher::add_coarse(Mesh& mesh) {
    const std::uint32_t first = mesh.starts[liquid_group + 1];
    const std::uint32_t detailed = mesh.starts[plant_group];
    const bool is_deep_cave =
        light_->is_plain() && light_->level(light::sky_channel, {}) == 0;  // such chunks are many, and seldom seen
    if (light_->channels() > 1 || is_deep_cave || detailed < fewest_worth_coarsening) {
        return;
    }
    QuadList quads(mesh.quads, first);
    for (const Face side : all_faces) {
        for (const int level : std::span(coarse_levels).first(light_->is_plain() ? 1 : coarse_levels.size())) {
            mesh_ground({.side = side, .hiding = *dense_, .sky_level = level}, quads);
        }
        mesh.starts[coarse_group(side) + 1] = quads.size();
    }
    if (quads.size() - first > detailed * 7 / 8) {
        quads.extend_to(mesh.quads.data() + first);
        std::fill(mesh.starts.begin() + liquid_group + 1, mesh.starts.end(), first);
    }
}

void Mesher::mesh_plants(QuadList& quads) {
    ChunkMask cells;
    chunk_->select(is_plant, cells);
    bands_.find([&](int row) { return Band::load(&cells[row]); });
    blocks_.prepare(bands_.rows());
    shading_.shade_plants(bands_.rows());
    plants_.clear();
    for (const int row : bands_.rows()) {
        plants_.add(row, Band::load(&cells[row]));
    }
    Quad* end = quads.make_room(2 * plants_.size());
    plants_.take([&](std::size_t word, std::size_t bit) {
        const Cell cell = Cell::in_word(word, bit);
        const Block plant = chunk_->palette()[blocks_.index_at(cell)];
        const CornerLights lights = shading_.lights_at(cell);
        for (const Face face : {Face::pos_x, Face::pos_z}) {
            *end++ = cell.quad() | Quad({}, 1, 1, face, plant, 0, lights);
        }
    });
    quads.extend_to(end);
}

void Mesher::mesh_ground(Pass pass, QuadList& quads) {
    if (pass.side != Face::pos_y || !has_liquid_) {
        return mesh_side(pass, quads);
    }
    for (const bool is_wet : {false, true}) {
        pass.is_wet = is_wet;
        mesh_side(pass, quads);
    }
}

void Mesher::mesh_side(const Pass& pass, QuadList& quads) {
    with_wide_vectors([&] { find_faces(pass); });
    const std::span<const int> bands = bands_.rows();
    if (bands.empty()) {
        return;
    }
    blocks_.prepare(bands);
    merger_.start(bands_);
    if (pass.sky_level) {
        for (const int row : bands) {
            merger_.set_even(row, {faces_.at(row), faces_.at(row)});
        }
    } else {
        shading_.shade_cubes(pass.side, faces_, bands, pass.is_occluded, merger_);
    }
    set_block_quads(pass);
    Quad* const first = quads.make_room(merger_.merge(axis_of(pass.side), faces_, blocks_));
    quads.extend_to(with_wide_vectors([&] { return write_quads(pass, first); }));
}

void Mesher::find_faces(const Pass& pass) {
    const PaddedMask& hiding = pass.hiding;
    const int front = PaddedMask::step(normal_of(pass.side));
    const auto find = [&](auto left_out) {
        bands_.find([&](int row) {
            const Band faces = hiding.at(row) & ~(hiding.at(row, front) | left_out(row));
            faces_.set(row, faces);
            return faces;
        });
    };
    if (const PaddedMask* const without = pass.without) {
        find([&](int row) { return without->at(row); });
    } else {
        find([](int /*row*/) { return Band(); });
    }
    if (chunk_->has_shapes() || pass.is_wet || (pass.sky_level && !light_->is_plain())) {
        bands_.filter(bands_.rows(), [&](int row) {
            faces_.set(row, faces_.at(row) & kept_by(pass, row));
            return faces_.at(row).any();
        });
    }
}

Band Mesher::kept_by(const Pass& pass, int row) const {
    const int front = PaddedMask::step(normal_of(pass.side));
    Band kept = ~Band();
    if (chunk_->has_shapes() && !pass.sky_level) {
        kept &= ~shapes_.closed(pass.side, row);
    }
    if (pass.is_wet) {
        const Band wet = with_liquid_.at(row, front) & ~dense_->at(row, front);
        kept &= *pass.is_wet ? wet : ~wet;
    }
    if (pass.sky_level && !light_->is_plain()) {
        BandLevel sky = shading_.sky_at(row, front);
        const Band over_half = sky.back();
        const Band full = is_brightest(sky);
        kept &= *pass.sky_level == 0 ? ~over_half : *pass.sky_level == light::brightest ? full : over_half & ~full;
    }
    return kept;
}

void Mesher::set_block_quads(const Pass& pass) {
    block_quads_.resize(chunk_->palette().size());
    std::ranges::transform(chunk_->palette(), block_quads_.begin(), [&](Block block) {
        Quad quad({}, 1, 1, pass.side, pass.is_liquid ? blocks::water : block, 0);
        quad.set_wet(pass.is_wet.value_or(false));
        return quad;
    });
}

Quad* Mesher::write_quads(const Pass& pass, Quad* quads) {
    const Quad* const block_quads = block_quads_.data();
    const auto write_each = [&](auto occlusion_at, auto lights_at) {
        merger_.take_rectangles([&](FaceMerger::Rectangle rectangle) {
            const auto [first, width, height] = rectangle;
            Quad quad = block_quads[blocks_.index_at(first)] | first.quad();
            quad.put(quad_field::extra_width, width - 1);
            quad.put(quad_field::extra_height, height - 1);
            *quads++ = quad.shaded(occlusion_at(first), lights_at(first));
        });
    };
    const auto always = [](auto value) { return [value](Cell /*cell*/) { return value; }; };
    const auto own_occlusion = [&](Cell cell) { return shading_.occlusion_at(cell); };
    if (pass.sky_level) {
        write_each(always(coarse_occlusion(pass.side)), always(full_sky_light / light::brightest * *pass.sky_level));
    } else if (light_->is_plain()) {
        write_each(own_occlusion, always(shading_.even_lights()));
    } else {
        write_each(own_occlusion, [&](Cell cell) { return shading_.lights_at(cell); });
    }
    return quads;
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
