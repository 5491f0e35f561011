#include "exchange/scene/layered_mesh.h"

#include "exchange/cubes/block_faces.h"
#include "exchange/scene/islands.h"
#include "exchange/scene/texturing.h"
#include "exchange/scene/unfolding.h"

namespace fieldstone::exchange::scene {
namespace {

/// For each layer, in tolerances of the ground. Nobody sees a sealed cave, and water must stay close to its shore.
constexpr std::array<double, 6> layer_tolerances{1, 4, 1, 1, 0.5, 1};

/// A thin shape is no larger than this, so a mesh with such a tolerance can do without it.
constexpr double size_of_thin_shape = 1;

LayeredMesh::Layer layer_of(const Material& material, bool is_smooth, bool is_built) {
    if (material.kind == Block::Kind::liquid) {
        return LayeredMesh::water;
    }
    if (!is_smooth && (material.is_cut_out() || material.is_blended())) {
        return LayeredMesh::clear;
    }
    return is_built ? LayeredMesh::built : LayeredMesh::ground;
}

bool is_of_thin_shape(const MeshVertex& vertex) {
    return (vertex.colour & thin_shape_bit) != 0;
}

/// The triangles that are of thin shapes, or those that are not.
Patch part_of_patch(Patch patch, bool of_thin_shapes) {
    std::erase_if(patch.indices,
                  [&](std::uint32_t index) { return is_of_thin_shape(patch.vertices[index]) != of_thin_shapes; });
    return patch;
}

}  // namespace

LayeredMesh LayeredMesh::of(const SectionMesh& section, std::uint32_t tile, bool is_smooth_scene) {
    const bool is_smooth = is_smooth_scene && !section.is_built;
    LayeredMesh mesh;
    for (const auto& [material, patch] : section.patches) {
        FacetMesh& layer = mesh.layers[layer_of(material, is_smooth, section.is_built)];
        if (std::ranges::any_of(patch.vertices, is_of_thin_shape)) {
            mesh.layers[thin_shapes].add(material, part_of_patch(patch, true), tile, false);
            layer.add(material, part_of_patch(patch, false), tile, false);
        } else {
            layer.add(material, patch, tile, is_smooth);
        }
    }
    mesh.weld();
    if (is_smooth) {
        blunt_teeth_of_paint(mesh.layers[ground], neighbours_of(mesh.layers[ground]));
    }
    return mesh;
}

std::size_t LayeredMesh::size() const {
    std::size_t triangles = 0;
    for (const FacetMesh& layer : layers) {
        triangles += layer.size();
    }
    return triangles;
}

std::size_t LayeredMesh::size_of_border() const {
    std::size_t triangles = 0;
    for (const FacetMesh& layer : std::span(layers).subspan(thin_shapes + 1)) {
        const auto open_edges = static_cast<std::size_t>(std::ranges::count(neighbours_of(layer), no_neighbour));
        triangles += std::min(open_edges, layer.size());
    }
    return triangles;
}

void LayeredMesh::append(const LayeredMesh& other) {
    for (std::size_t i = 0; i < layers.size(); ++i) {
        layers[i].append(other.layers[i]);
    }
    has_lost_thin_shapes |= other.has_lost_thin_shapes;
}

void LayeredMesh::weld() {
    for (FacetMesh& layer : layers) {
        layer.weld();
    }
}

void LayeredMesh::sort_out_caves() {
    layers[caves].append(take_sealed_caves(layers[ground], neighbours_of(layers[ground])));
}

void LayeredMesh::coarsen(const Coarsening& goal) {
    if (goal.tolerance >= size_of_thin_shape && size() > goal.triangles && layers[thin_shapes].size() > 0) {
        layers[thin_shapes] = {};
        has_lost_thin_shapes = true;
    }
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const std::size_t others = size() - layers[i].size();
        Coarsening own = goal;
        own.triangles = goal.triangles - std::min(goal.triangles, others);
        own.tolerance *= layer_tolerances[i];
        scene::coarsen(layers[i], own);
    }
}

void LayeredMesh::merge_faces_of_blocks(bool is_smooth_scene) {
    for (const Layer layer : {thin_shapes, clear, is_smooth_scene ? built : ground}) {
        scene::coarsen(layers[layer], {.tolerance = slight_tolerance(1)});
    }
}

std::map<std::uint32_t, LayeredMesh> LayeredMesh::tiles() const {
    std::map<std::uint32_t, LayeredMesh> parts;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        std::map<std::uint32_t, std::vector<std::uint32_t>> triangles;
        for (std::uint32_t triangle = 0; triangle < layers[i].size(); ++triangle) {
            triangles[layers[i].facets[triangle].tile].push_back(triangle);
        }
        for (const auto& [tile, own] : triangles) {
            parts[tile].layers[i] = layers[i].part(own);
        }
    }
    return parts;
}

formats::Patches LayeredMesh::water_patches() const {
    formats::Patches patches;
    layers[water].add_to(patches);
    share_vertices(patches);
    return patches;
}

formats::Patches LayeredMesh::dry_patches() const {
    formats::Patches patches;
    for (const Layer layer : {ground, built, clear, thin_shapes, caves}) {
        layers[layer].add_to(patches);
    }
    share_vertices(patches);
    return patches;
}

double reduce(LayeredMesh& mesh, Coarsening goal, double last_tolerance, const Progress& progress) {
    for (;; goal.tolerance *= tolerance_step) {
        progress.require_not_cancelled();
        mesh.coarsen(goal);
        if (mesh.size() <= goal.triangles || goal.tolerance >= last_tolerance) {
            std::ranges::for_each(mesh.layers, unfold_slivers);
            return goal.tolerance;
        }
    }
}

}  // namespace fieldstone::exchange::scene
