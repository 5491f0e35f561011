#include "exchange/smooth/open_water.h"

#include <glm/geometric.hpp>

namespace fieldstone::exchange {
namespace {

std::vector<bool> wet_vertices(std::span<const MeshVertex> vertices, Shape& both, Shape& ground) {
    constexpr double shallowest = 1.0 / 32;
    glm::dvec3 low = vertices[0].position;
    glm::dvec3 high = low;
    std::vector<glm::dvec3> points;
    points.reserve(vertices.size());
    for (const MeshVertex& vertex : vertices) {
        points.push_back(glm::dvec3(vertex.position) - shallowest * glm::dvec3(vertex.normal));
        low = glm::min(low, points.back());
        high = glm::max(high, points.back());
    }
    ground.move_to(low, high);
    std::vector<bool> is_wet(points.size());
    Shape::in_batches(points.size(), [&](std::size_t first, std::size_t count) {
        const std::span batch = std::span(points).subspan(first, count);
        const terrain::LayerMask wet = both.among(batch) & ~ground.among(batch);
        for (std::size_t i = 0; i < count; ++i) {
            is_wet[first + i] = wet.has(static_cast<int>(i));
        }
    });
    return is_wet;
}

/// Moves a dry vertex into the plane of a wet one. On a face of the box, it comes no higher than the wet one.
void lay_flat(MeshVertex& dry, const MeshVertex& wet) {
    dry.position -= glm::dot(dry.position - wet.position, wet.normal) * wet.normal;
    dry.normal = wet.normal;
    if (wet.normal.y == 0) {
        dry.position.y = std::min(dry.position.y, wet.position.y);
    }
}

void drop_collapsed_triangles(Patch& patch) {
    std::vector<std::uint32_t> kept;
    for (auto first = patch.indices.begin(); first != patch.indices.end(); first += 3) {
        const auto corner = [&](int i) { return patch.vertices[first[i]].position; };
        if (corner(0) != corner(1) && corner(1) != corner(2) && corner(2) != corner(0)) {
            kept.insert(kept.end(), first, first + 3);
        }
    }
    patch.indices = std::move(kept);
}

}  // namespace

Patch open_water_of(const Patch& both, Shape& both_shape, Shape& ground) {
    constexpr std::uint32_t unused = ~0U;
    Patch water;
    if (both.indices.empty()) {
        return water;
    }
    const std::vector<bool> is_wet = wet_vertices(both.vertices, both_shape, ground);
    std::vector<std::uint32_t> places(both.vertices.size(), unused);
    for (std::size_t first = 0; first < both.indices.size(); first += 3) {
        const std::span corners = std::span(both.indices).subspan(first, 3);
        const auto wet = std::ranges::find_if(corners, [&](std::uint32_t corner) { return is_wet[corner]; });
        for (const std::uint32_t corner : wet == corners.end() ? corners.first(0) : corners) {
            if (places[corner] == unused) {
                places[corner] = static_cast<std::uint32_t>(water.vertices.size());
                water.vertices.push_back(both.vertices[corner]);
            }
            if (!is_wet[corner]) {
                lay_flat(water.vertices[places[corner]], both.vertices[*wet]);
            }
            water.indices.push_back(places[corner]);
        }
    }
    drop_collapsed_triangles(water);
    return water;
}

}  // namespace fieldstone::exchange
