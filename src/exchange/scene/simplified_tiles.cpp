#include "exchange/scene/simplified_tiles.h"

#include <glm/geometric.hpp>

#include "exchange/scene/mesh_reservoir.h"
#include "exchange/scene/painted_surface.h"
#include "exchange/simplify/triangle_tree.h"
#include "jobs/parallel.h"

namespace fieldstone::exchange::scene {
namespace {

/// The share of the progress that is kept for the steps after meshing.
std::uint64_t last_steps_of(const ExportOptions& options, glm::ivec3 sections) {
    return count_of(sections) * steps_in_section(options) / 4 + 1;
}

/// Interleaves the bits of x and z. In that order, batches that follow each other make up compact areas.
std::uint64_t morton_code_of(glm::ivec3 section) {
    std::uint64_t code = 0;
    for (int bit = 0; bit < 24; ++bit) {
        code |= static_cast<std::uint64_t>((section.x >> bit & 1) | (section.z >> bit & 1) << 1) << 2 * bit;
    }
    return code;
}

void fill_reservoir(MeshReservoir& reservoir, const ExportJob& job, const Surface& surface, const Tiling& tiling) {
    std::multimap<std::uint64_t, std::pair<std::uint32_t, Batch>> batches;
    for (std::uint32_t tile = 0; tile < tiling.count(); ++tile) {
        for_each_batch(tiling.sections_of(tile), [&](const Batch& batch) {
            batches.emplace(morton_code_of(batch.first), std::pair(tile, batch));
        });
    }
    for (const auto& [code, entry] : batches) {
        surface.mesh(entry.second, job.options.threads, reservoir.encoder_for(entry.first));
        reservoir.end_batch();
    }
}

MeasuredError error_of(const FacetMesh& mesh, int threads) {
    constexpr float anywhere = 1e9f;
    constexpr std::size_t samples_in_run = 4096;
    const TriangleTree tree(mesh.positions, mesh.indices);
    std::vector<float> distances(mesh.samples.size());
    jobs::parallel_for(
        threads, (distances.size() + samples_in_run - 1) / samples_in_run, [] { return 0; },
        [&](int /*worker*/, std::size_t run) {
            for (std::size_t i = run * samples_in_run; i < std::min((run + 1) * samples_in_run, distances.size());
                 ++i) {
                const auto nearest = tree.nearest(mesh.samples[i], anywhere);
                distances[i] = nearest ? nearest->distance : 0;
            }
        });
    MeasuredError error;
    for (const double distance : distances) {
        error.mean += distance / static_cast<double>(distances.size());
        error.greatest = std::max(error.greatest, distance);
    }
    return error;
}

SimplifiedTiles cut_into_tiles(const ExportJob& job, const LayeredMesh& whole, double tolerance) {
    SimplifiedTiles result{.triangles = whole.size()};
    for (auto& [number, mesh] : whole.tiles()) {
        SimplifiedTiles::Tile& tile = result.tiles.emplace_back();
        tile.number = number;
        tile.mesh = std::move(mesh);
    }
    jobs::parallel_for(
        job.options.threads, result.tiles.size(), [] { return 0; },
        [&](int /*worker*/, std::size_t i) {
            result.tiles[i].extras = TileExtras::of(job, result.tiles[i].mesh, tolerance);
        });
    for (const SimplifiedTiles::Tile& tile : result.tiles) {
        result.triangles += tile.extras.triangles();
    }
    return result;
}

/// Simplifies the whole mesh to `share` triangles, and then further until its extras fit in the budget as well.
SimplifiedTiles fit_budget(const ExportJob& job, LayeredMesh& whole, double tolerance, std::size_t share,
                           std::uint64_t budget) {
    const double last_tolerance = glm::length(glm::dvec3(dimensions_of(job.region.box)));
    for (;;) {
        tolerance = reduce(whole, {share, tolerance, Border::free}, last_tolerance, job.progress);
        SimplifiedTiles result = cut_into_tiles(job, whole, tolerance);
        if (result.triangles <= budget || whole.size() > share || whole.size() == 0) {
            return result;
        }
        const double fitting = static_cast<double>(budget) / static_cast<double>(result.triangles);
        share = static_cast<std::size_t>(0.98 * fitting * static_cast<double>(whole.size()));
    }
}

}  // namespace

std::uint64_t SimplifiedTiles::steps_for(const ExportOptions& options, glm::ivec3 sections) {
    return count_of(sections) * steps_in_section(options) + last_steps_of(options, sections);
}

SimplifiedTiles SimplifiedTiles::of(const ExportJob& job, const Surface& surface, double detail, const Tiling& tiling,
                                    std::uint64_t budget) {
    constexpr double most_share = 1 << 28;  // more than a file holds, and safe to multiply in 32 bits
    const auto share = static_cast<std::size_t>(
        std::min(static_cast<double>(budget) / (1 + TileExtras::likely_share(job.options)), most_share));
    MeshReservoir reservoir(job, share, detail);
    fill_reservoir(reservoir, job, surface, tiling);
    LayeredMesh held = reservoir.take();
    const double tolerance = tolerance_after(reservoir.tolerance(), job.options);

    LayeredMesh whole = held;
    SimplifiedTiles result = fit_budget(job, whole, tolerance, share, budget);
    if (whole.has_lost_thin_shapes && held.layers[LayeredMesh::thin_shapes].size() > 0) {
        // The rest was coarsened in vain to make room for the thin shapes.
        held.layers[LayeredMesh::thin_shapes] = {};
        held.has_lost_thin_shapes = true;
        whole = held;
        result = fit_budget(job, whole, tolerance, share, budget);
    }
    if (result.triangles > budget) {
        // Where this ends does not depend on the budget, so a budget that is as large as its result is always met.
        whole = held;
        result = fit_budget(job, whole, tolerance, 0, budget);
    }
    FacetMesh visible = std::move(whole.layers[LayeredMesh::ground]);
    for (const auto layer : {LayeredMesh::built, LayeredMesh::clear, LayeredMesh::thin_shapes, LayeredMesh::water}) {
        visible.append(whole.layers[layer]);
    }
    result.has_lost_thin_shapes = whole.has_lost_thin_shapes;
    result.error = error_of(visible, job.options.threads);
    result.has_sealed_caves = held.layers[LayeredMesh::caves].size() > 0;
    result.approximations = reservoir.approximations();
    for (std::uint64_t step = last_steps_of(job.options, surface.sections()); step > 0; --step) {
        job.progress.advance();
    }
    return result;
}

void SimplifiedTiles::add_to(SceneOutput& output, const Tiling& tiling, const ExportOptions& options) && {
    output.count({.approximations = approximations});
    for (Tile& tile : tiles) {
        const std::string place = tiling.name_of(tile.number);
        output.add(ground_object(place, 0, options), tile.mesh.dry_patches());
        output.add(object_in("Water", place), tile.mesh.water_patches());
        output.end_objects();
        std::move(tile.extras).add_to(output, place, options);
        output.end_objects();
    }
}

}  // namespace fieldstone::exchange::scene
