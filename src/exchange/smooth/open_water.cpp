#include "exchange/smooth/open_water.h"

#include <glm/geometric.hpp>

namespace fieldstone::exchange {
namespace {

std::vector<bool> wet_vertices(std::span<const MeshVertex> vertices, Shape& ground) {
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
    terrain::LayerMask dry;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (i % Shape::batch == 0) {
            dry = ground.among(std::span(points).subspan(i, std::min(Shape::batch, points.size() - i)));
        }
        is_wet[i] = !dry.has(static_cast<int>(i % Shape::batch));
    }
    return is_wet;
}

}  // namespace

Patch open_water_of(const Patch& both, Shape& ground) {
    constexpr std::uint32_t unused = ~0U;
    Patch water;
    if (both.indices.empty()) {
        return water;
    }
    const std::vector<bool> is_wet = wet_vertices(both.vertices, ground);
    std::vector<std::uint32_t> places(both.vertices.size(), unused);
    for (std::size_t first = 0; first < both.indices.size(); first += 3) {
        const std::span corners = std::span(both.indices).subspan(first, 3);
        const auto wet = std::ranges::find_if(corners, [&](std::uint32_t corner) { return is_wet[corner]; });
        for (const std::uint32_t corner : wet == corners.end() ? corners.first(0) : corners) {
            if (places[corner] == unused) {
                places[corner] = static_cast<std::uint32_t>(water.vertices.size());
                MeshVertex& vertex = water.vertices.emplace_back(both.vertices[corner]);
                if (!is_wet[corner]) {
                    vertex.normal = both.vertices[*wet].normal;
                    vertex.position -=
                        glm::dot(vertex.position - both.vertices[*wet].position, vertex.normal) * vertex.normal;
                }
            }
            water.indices.push_back(places[corner]);
        }
    }
    return water;
}

}  // namespace fieldstone::exchange
