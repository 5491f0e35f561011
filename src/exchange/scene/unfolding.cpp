#include "exchange/scene/unfolding.h"

#include <glm/geometric.hpp>

#include "exchange/scene/texturing.h"

namespace fieldstone::exchange::scene {
namespace {

/// The place among the indices at which a triangle's longest edge starts.
std::size_t longest_edge_of(const FacetMesh& mesh, std::size_t triangle) {
    std::array<float, 3> lengths{};
    for (std::size_t i = 0; i < lengths.size(); ++i) {
        lengths[i] = glm::distance(mesh.corner(triangle, i), mesh.corner(triangle, (i + 1) % 3));
    }
    return 3 * triangle + static_cast<std::size_t>(std::ranges::max_element(lengths) - lengths.begin());
}

std::uint64_t key_of_edge(std::uint32_t from, std::uint32_t to) {
    return std::uint64_t{std::min(from, to)} << 32 | std::max(from, to);
}

/// The sorted keys of the edges between two triangles.
std::vector<std::uint64_t> inner_edges_of(const FacetMesh& mesh) {
    std::vector<std::uint64_t> edges;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        if (mesh.indices[corner] < mesh.indices[next_corner(corner)]) {
            edges.push_back(key_of_edge(mesh.indices[corner], mesh.indices[next_corner(corner)]));
        }
    }
    std::ranges::sort(edges);
    return edges;
}

/// Flips the edge that starts at a corner, which the triangle `other` shares, unless the new edge is there already.
bool flip_edge(FacetMesh& mesh, std::span<const std::uint64_t> edges, std::size_t corner, std::size_t other) {
    std::vector<std::uint32_t>& indices = mesh.indices;
    std::size_t opposite = 3 * other;  // where the same edge starts in the other triangle
    while (indices[opposite] != indices[next_corner(corner)]) {
        ++opposite;
    }
    const std::uint32_t apex = indices[next_corner(next_corner(corner))];
    const std::uint32_t other_apex = indices[next_corner(next_corner(opposite))];
    if (apex == other_apex || std::ranges::binary_search(edges, key_of_edge(apex, other_apex))) {
        return false;
    }
    indices[next_corner(corner)] = other_apex;
    indices[next_corner(opposite)] = apex;
    mesh.facets[corner / 3] = mesh.facets[other];
    return true;
}

/// Returns whether any edge was flipped. A triangle changes at most once, since its neighbours are then out of date.
bool unfold_once(FacetMesh& mesh) {
    const std::vector<std::uint32_t> neighbours = neighbours_of(mesh);
    const std::vector<std::uint64_t> edges = inner_edges_of(mesh);
    std::vector<glm::vec3> normals(mesh.size());
    for (std::size_t i = 0; i < normals.size(); ++i) {
        normals[i] = plane_normal(mesh.corner(i, 0), mesh.corner(i, 1), mesh.corner(i, 2));
    }
    std::vector<bool> is_changed(mesh.size());
    bool has_flipped = false;
    for (std::size_t triangle = 0; triangle < mesh.size(); ++triangle) {
        const auto is_against = [&](std::uint32_t other) {
            return other != no_neighbour && glm::dot(normals[triangle], normals[other]) < -0.9f;
        };
        // The rim of a thin sheet lies against only one neighbour.
        if (std::ranges::count_if(std::span(neighbours).subspan(3 * triangle, 3), is_against) < 2) {
            continue;
        }
        const std::size_t corner = longest_edge_of(mesh, triangle);
        const std::uint32_t other = neighbours[corner];
        if (is_against(other) && !is_changed[triangle] && !is_changed[other] &&
            mesh.facets[other].tile == mesh.facets[triangle].tile && flip_edge(mesh, edges, corner, other)) {
            is_changed[triangle] = true;
            is_changed[other] = true;
            has_flipped = true;
        }
    }
    return has_flipped;
}

}  // namespace

void unfold_slivers(FacetMesh& mesh) {
    constexpr int most_rounds = 4;
    int round = 0;
    while (round < most_rounds && unfold_once(mesh)) {
        ++round;
    }
}

}  // namespace fieldstone::exchange::scene
