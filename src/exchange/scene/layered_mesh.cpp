#include "exchange/scene/layered_mesh.h"

#include "exchange/scene/islands.h"
#include "exchange/scene/texturing.h"
#include "exchange/scene/unfolding.h"

namespace fieldstone::exchange::scene {
namespace {

/// For each layer, in tolerances of the ground. Nobody sees a sealed cave, and water must stay close to its shore.
constexpr std::array<double, 4> layer_tolerances{4, 1, 0.5, 1};

LayeredMesh::Layer layer_of(const Material& material, bool is_smooth) {
    if (material.kind == Block::Kind::liquid) {
        return LayeredMesh::water;
    }
    return !is_smooth && (material.is_cut_out() || material.is_blended()) ? LayeredMesh::clear : LayeredMesh::ground;
}

}  // namespace

LayeredMesh LayeredMesh::of(const formats::Patches& patches, std::uint32_t tile, bool is_smooth) {
    LayeredMesh mesh;
    for (const auto& [material, patch] : patches) {
        mesh.layers[layer_of(material, is_smooth)].add(material, patch, tile, is_smooth);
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
    for (const FacetMesh& layer : layers) {
        const auto open_edges = static_cast<std::size_t>(std::ranges::count(neighbours_of(layer), no_neighbour));
        triangles += std::min(open_edges, layer.size());
    }
    return triangles;
}

void LayeredMesh::append(const LayeredMesh& other) {
    for (std::size_t i = 0; i < layers.size(); ++i) {
        layers[i].append(other.layers[i]);
    }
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
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const std::size_t others = size() - layers[i].size();
        Coarsening own = goal;
        own.triangles = goal.triangles - std::min(goal.triangles, others);
        own.tolerance *= layer_tolerances[i];
        scene::coarsen(layers[i], own);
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
    for (const Layer layer : {ground, clear, caves}) {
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
