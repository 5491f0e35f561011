#include "exchange/scene/detail_choice.h"

#include <cmath>

#include <glm/common.hpp>

#include "base/hash.h"
#include "exchange/scene/facet_mesh.h"
#include "exchange/simplify/triangle_tree.h"
#include "exchange/surface/streaming.h"
#include "jobs/parallel.h"

namespace fieldstone::exchange::scene {
namespace {

constexpr std::size_t sections_in_sample = 48;
constexpr std::size_t sections_to_compare = 8;
constexpr int most_halvings = 4;
static_assert(sections_in_sample + most_halvings * sections_to_compare <= steps_to_choose_surface);

/// A coarser mesh must still have so many times the budget, and be large enough to be worth saving time on.
constexpr double least_surplus = 3;
constexpr double least_triangles = 400'000;

struct SampledSection {
    glm::dvec3 middle{};
    FacetMesh mesh;
};

FacetMesh mesh_of_section(const Surface& surface, glm::ivec3 section) {
    FacetMesh mesh;
    surface.mesh({.first = section}, 1, [&](const SectionMesh& made) {
        for (const auto& [material, patch] : made.patches) {
            mesh.add(material, patch, 0, false);
        }
        return [] {};
    });
    return mesh;
}

std::vector<SampledSection> sample_sections(const Surface& surface, int threads) {
    std::vector<SampledSection> sample(sections_in_sample);
    jobs::parallel_for(
        threads, sample.size(), [] { return 0; },
        [&](int /*worker*/, std::size_t i) {
            const glm::ivec3 section = random_section(surface, i);
            sample[i].middle = (surface.section_corner(section) + surface.section_corner(section + 1)) / 2.0;
            sample[i].mesh = mesh_of_section(surface, section);
        });
    return sample;
}

/// Whether a coarser surface passes close to nearly all the vertices of some finer sections.
bool follows_sections(const Surface& coarse, double detail, std::span<const SampledSection> fine, int threads) {
    constexpr double most_missed = 0.1;
    const auto reach = static_cast<float>(0.25 / detail);
    const glm::dvec3 origin = coarse.section_corner({0, 0, 0});
    const glm::dvec3 size = coarse.section_corner({1, 1, 1}) - origin;
    std::atomic<std::size_t> vertices = 0;
    std::atomic<std::size_t> missed = 0;
    jobs::parallel_for(
        threads, fine.size(), [] { return 0; },
        [&](int /*worker*/, std::size_t i) {
            const glm::ivec3 section = glm::floor((fine[i].middle - origin) / size);
            const FacetMesh mesh = mesh_of_section(coarse, glm::clamp(section, glm::ivec3(0), coarse.sections() - 1));
            const TriangleTree tree(mesh.positions, mesh.indices);
            vertices += fine[i].mesh.positions.size();
            missed += static_cast<std::size_t>(std::ranges::count_if(
                fine[i].mesh.positions, [&](glm::vec3 point) { return !tree.nearest(point, reach); }));
        });
    return static_cast<double>(missed) <= most_missed * static_cast<double>(vertices);
}

}  // namespace

SceneSurfaceOptions choose_surface(const ExportJob& job, std::uint64_t budget) {
    SceneSurfaceOptions chosen{.detail = job.options.detail.value_or(1), .is_for_simplifying = true};
    if (!job.options.is_smooth) {
        return chosen;
    }
    const auto surface = make_smooth_surface(job, {.detail = chosen.detail, .has_bulges = false});
    if (count_of(surface->sections()) < 2 * sections_in_sample) {
        return chosen;
    }
    std::vector<SampledSection> sample = sample_sections(*surface, job.options.threads);
    std::erase_if(sample, [](const SampledSection& section) { return section.mesh.size() == 0; });
    double triangles = 0;
    for (const SampledSection& section : sample) {
        triangles += static_cast<double>(section.mesh.size() * count_of(surface->sections())) / sections_in_sample;
    }
    const double enough = least_surplus * static_cast<double>(budget);
    chosen.has_bulges = triangles < enough;
    // A sample would miss a small building, and a coarser grid would ruin it.
    const Region& region = job.region;
    const bool has_edits = region.edits && region.edits->has_edits(chunk_of(region.box.min), chunk_of(region.box.max));
    if (job.options.detail || has_edits || sample.size() < sections_to_compare) {
        return chosen;
    }
    sample.resize(sections_to_compare);
    for (int halving = 0; halving < most_halvings; ++halving) {
        const double detail = chosen.detail / 2;
        const bool suits_tiles = !job.options.tile || std::fmod(*job.options.tile * detail, chunk_size) == 0;
        if (triangles * detail * detail < std::max(enough, least_triangles) || !suits_tiles ||
            !follows_sections(*make_smooth_surface(job, {.detail = detail, .has_bulges = false}), detail, sample,
                              job.options.threads)) {
            break;
        }
        chosen.detail = detail;
    }
    return chosen;
}

}  // namespace fieldstone::exchange::scene
