#include "exchange/scene/islands.h"

#include <limits>
#include <numeric>

#include <glm/geometric.hpp>

#include "exchange/simplify/disjoint_sets.h"
#include "exchange/simplify/triangle_tree.h"

namespace fieldstone::exchange::scene {
namespace {

struct Islands {
    std::vector<std::uint32_t> of_triangle;
    std::vector<std::uint32_t> first_triangles;  ///< of each island
};

/// Triangles that share an edge and a key are on one island.
Islands find_islands(std::span<const std::uint32_t> neighbours, std::span<const std::uint32_t> keys) {
    DisjointSets sets(keys.size());
    for (std::size_t corner = 0; corner < neighbours.size(); ++corner) {
        if (const std::uint32_t next = neighbours[corner]; next != no_neighbour && keys[next] == keys[corner / 3]) {
            sets.join(static_cast<std::uint32_t>(corner / 3), next);
        }
    }
    Islands islands{.of_triangle = sets.labels()};
    for (std::uint32_t triangle = 0; triangle < keys.size(); ++triangle) {
        if (islands.of_triangle[triangle] == islands.first_triangles.size()) {
            islands.first_triangles.push_back(triangle);
        }
    }
    return islands;
}

glm::dvec3 area_vector_of(const FacetMesh& mesh, std::size_t triangle) {
    const glm::vec3 first = mesh.corner(triangle, 0);
    return 0.5f * glm::cross(mesh.corner(triangle, 1) - first, mesh.corner(triangle, 2) - first);
}

/// The samples that are nearer to the rest of a mesh than to its caves.
std::vector<glm::vec3> samples_outside(const FacetMesh& caves, const FacetMesh& rest, std::vector<glm::vec3> samples) {
    constexpr float anywhere = 1e9f;
    const TriangleTree of_rest(rest.positions, rest.indices);
    const TriangleTree of_caves(caves.positions, caves.indices);
    std::erase_if(samples, [&](glm::vec3 sample) {
        const auto nearest = of_rest.nearest(sample, anywhere);
        return !nearest || of_caves.nearest(sample, nearest->distance);
    });
    return samples;
}

}  // namespace

void absorb_small_islands(FacetMesh& mesh, std::span<const std::uint32_t> neighbours, double area) {
    std::vector<std::uint32_t> paints(mesh.size());
    std::ranges::transform(mesh.facets, paints.begin(), &Facet::paint);
    const Islands islands = find_islands(neighbours, paints);
    std::vector<double> areas(islands.first_triangles.size());
    for (std::size_t triangle = 0; triangle < mesh.size(); ++triangle) {
        areas[islands.of_triangle[triangle]] += glm::length(area_vector_of(mesh, triangle));
    }

    // The numbers break ties, so that no two islands absorb each other.
    std::vector<std::uint32_t> absorbers(areas.size());
    std::iota(absorbers.begin(), absorbers.end(), 0U);
    for (std::size_t corner = 0; corner < neighbours.size(); ++corner) {
        const std::uint32_t island = islands.of_triangle[corner / 3];
        if (areas[island] < area && neighbours[corner] != no_neighbour) {
            const std::uint32_t other = islands.of_triangle[neighbours[corner]];
            if (std::pair(areas[other], other) > std::pair(areas[absorbers[island]], absorbers[island])) {
                absorbers[island] = other;
            }
        }
    }
    DisjointSets sets(areas.size());
    for (std::uint32_t island = 0; island < absorbers.size(); ++island) {
        sets.join(island, absorbers[island]);
    }
    std::vector<std::uint32_t> largest_of_sets(areas.size());
    for (std::uint32_t island = 0; island < absorbers.size(); ++island) {
        if (absorbers[island] == island) {
            largest_of_sets[sets.root_of(island)] = island;
        }
    }
    for (std::size_t triangle = 0; triangle < mesh.size(); ++triangle) {
        const std::uint32_t absorber = largest_of_sets[sets.root_of(islands.of_triangle[triangle])];
        if (absorber != islands.of_triangle[triangle]) {
            const Facet& model = mesh.facets[islands.first_triangles[absorber]];
            mesh.facets[triangle] = {model.block, mesh.facets[triangle].tile, model.is_under_water};
        }
    }
}

void blunt_teeth_of_paint(FacetMesh& mesh, std::span<const std::uint32_t> neighbours) {
    const std::vector<Facet> before = mesh.facets;
    for (std::size_t corner = 0; corner < neighbours.size(); ++corner) {
        const std::uint32_t one = neighbours[corner];
        const std::uint32_t other = neighbours[next_corner(corner)];
        // Only one of the two paints gives way, or the teeth would just change sides.
        if (one != no_neighbour && other != no_neighbour && before[one].paint() == before[other].paint() &&
            before[one].paint() < before[corner / 3].paint()) {
            mesh.facets[corner / 3] = {before[one].block, before[corner / 3].tile, before[one].is_under_water};
        }
    }
}

FacetMesh take_sealed_caves(FacetMesh& mesh, std::span<const std::uint32_t> neighbours) {
    const Islands islands = find_islands(neighbours, std::vector<std::uint32_t>(mesh.size()));
    std::vector<double> volumes(islands.first_triangles.size());
    for (std::size_t triangle = 0; triangle < mesh.size(); ++triangle) {
        const std::uint32_t island = islands.of_triangle[triangle];
        const glm::dvec3 arm = mesh.corner(triangle, 0) - mesh.corner(islands.first_triangles[island], 0);
        volumes[island] += glm::dot(arm, area_vector_of(mesh, triangle)) / 3;
        if (std::ranges::count(neighbours.subspan(3 * triangle, 3), no_neighbour) > 0) {
            volumes[island] = std::numeric_limits<double>::infinity();
        }
    }
    std::vector<std::uint32_t> sealed;
    std::vector<std::uint32_t> others;
    for (std::uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
        (volumes[islands.of_triangle[triangle]] < 0 ? sealed : others).push_back(triangle);
    }
    if (sealed.empty()) {
        return {};
    }
    FacetMesh caves = mesh.part(sealed);
    FacetMesh rest = mesh.part(others);
    rest.samples = samples_outside(caves, rest, std::move(mesh.samples));
    mesh = std::move(rest);
    return caves;
}

}  // namespace fieldstone::exchange::scene
