#include "exchange/scene/tile_extras.h"

#include "exchange/scene/unfolding.h"

namespace fieldstone::exchange::scene {
namespace {

/// A level of detail has this many times fewer triangles than the one before, apart from its border.
constexpr std::size_t level_ratio = 3;

/// A level keeps more triangles rather than take this many times the tolerance of its first step.
constexpr double most_tolerance_ratio = 8;

/// The solid layers without their paint, whose borders are then free to go.
Patches collision_of(const LayeredMesh& mesh, double tolerance) {
    FacetMesh whole;
    for (const FacetMesh& layer : mesh.layers) {
        std::vector<std::uint32_t> solid;
        for (std::uint32_t triangle = 0; triangle < layer.size(); ++triangle) {
            if (layer.facets[triangle].block.is_solid()) {
                solid.push_back(triangle);
            }
        }
        FacetMesh part = layer.part(solid);
        std::ranges::fill(part.facets, Facet());
        coarsen(part, {.tolerance = tolerance});
        unfold_slivers(part);
        whole.append(part);
    }
    whole.weld();
    Patches patches;
    if (whole.size() > 0) {
        Patch& patch = patches[{}];
        patch.indices = std::move(whole.indices);
        patch.vertices.reserve(whole.positions.size());
        for (const glm::vec3 position : whole.positions) {
            patch.vertices.push_back({position});
        }
    }
    return patches;
}

}  // namespace

double TileExtras::likely_share(const ExportOptions& options) {
    double share = options.with_collision ? 0.6 : 0;
    double of_level = 1;
    for (int level = 0; level < options.levels_of_detail; ++level) {
        of_level /= level_ratio;
        share += of_level;
    }
    return share;
}

TileExtras TileExtras::of(const ExportJob& job, LayeredMesh mesh, double tolerance) {
    constexpr std::size_t fewest_inner_triangles = 12;
    mesh.layers[LayeredMesh::water] = {};
    TileExtras extras;
    if (job.options.with_collision) {
        extras.collision = collision_of(mesh, tolerance / 2);
    }
    for (int level = 0; level < job.options.levels_of_detail; ++level) {
        const std::size_t rim = mesh.size_of_border();
        const std::size_t triangles = rim + std::max((mesh.size() - rim) / level_ratio, fewest_inner_triangles);
        const double first = tolerance_after(tolerance, job.options);
        tolerance = reduce(mesh, {triangles, first, Border::locked}, first * most_tolerance_ratio, job.progress);
        extras.levels.push_back(mesh.dry_patches());
    }
    return extras;
}

std::uint64_t TileExtras::triangles() const {
    std::uint64_t count = triangles_in(collision);
    for (const Patches& level : levels) {
        count += triangles_in(level);
    }
    return count;
}

void TileExtras::add_to(SceneOutput& output, std::string_view place, const ExportOptions& options) && {
    for (std::size_t i = 0; i < levels.size(); ++i) {
        output.add(ground_object(place, static_cast<int>(i) + 1, options), std::move(levels[i]));
    }
    output.add(collision_object(place), std::move(collision));
}

}  // namespace fieldstone::exchange::scene
