#include "render/shader_prelude.h"

#include <fmt/format.h>

#include "mesh/mesh.h"
#include "render/culling/compute_culler.h"
#include "render/culling/depth_pyramid.h"
#include "render/gl/gl_path.h"
#include "render/terrain/block_materials.h"
#include "render/view.h"
#include "texture/block_textures.h"
#include "voxel/block_types.h"

namespace fieldstone::render {
namespace {

std::string quality_macros(const Effects& effects) {
    std::string text;
    const auto define = [&](std::string_view name, int value) {
        text += value > 0 ? fmt::format("#define {} {}\n", name, value) : "";
    };
    define("FAST", effects.is_direct() ? 1 : 0);
    define("STILL", effects.is_still ? 1 : 0);
    define("PARALLEL", effects.is_parallel ? 1 : 0);
    define("SHADOW_CASCADES", effects.shadow_cascades);
    define("SHADOW_TAPS", effects.shadow_cascades > 0 ? effects.shadow_taps : 0);
    define("FAR_LIGHT", effects.far_light_side);
    define("CLOUD_LAYERS", effects.cloud_layers);
    define("REFLECTION_STEPS", effects.reflection_steps);
    define("LEAF_REACH", effects.leaf_reach);
    define("PLANT_REACH", effects.plant_reach);
    return text;
}

/// Three bits for each orientation of a cube, with the face that its top is on.
int tops_of_orientations() {
    int tops = 0;
    for (std::size_t i = 0; i < shapes::orientations.size(); ++i) {
        tops |= index_of(shapes::orientations[i].top) << 3 * i;
    }
    return tops;
}

std::string shared_constants(int quads_per_packet) {
    std::string text;
    for (const mesh::QuadField& field : mesh::quad_field::all) {
        text += fmt::format("#define quad_{}(words) int(words[{}] >> {}u & {}u)\n", field.name, field.word, field.shift,
                            field.mask());
    }
    const auto add = [&](std::string_view name, auto value) {
        text += fmt::format("const int {} = {};\n", name, static_cast<int>(value));
    };
    add("kind_coloured", Block::Kind::coloured);
    add("kind_lamp", Block::Kind::lamp);
    add("kind_foliage", Block::Kind::foliage);
    add("kind_plant", Block::Kind::plant);
    add("first_polygon", BlockMaterials::first_polygon());
    add("orientation_shift", shapes::orientation_shift);
    add("tops_of_orientations", tops_of_orientations());
    add("nature_bare", Nature::bare);
    add("nature_grass", Nature::grass);
    add("nature_count", nature_count);
    add("texture_size", texture::texture_size);
    add("depth_cube", DepthRanges::cube);
    add("cluster_parts", mesh::Cluster::parts);
    add("cluster_margin", mesh::Cluster::margin);
    add("clusters_per_group", ComputeCuller::clusters_per_group);
    add("quads_per_packet", quads_per_packet);
    add("packets_per_instance", quads_per_instance / quads_per_packet);
    add("streamed_packets", webgl_streamed_packets);
    add("table_width", webgl_table_width);
    add("pyramid_width", pyramid_width);
    add("pyramid_levels", pyramid_levels);
    return text;
}

}  // namespace

std::string shader_prelude(const Effects& effects, int quads_per_packet) {
    return quality_macros(effects) + shared_constants(quads_per_packet);
}

}  // namespace fieldstone::render
