#pragma once

#include <map>

#include "exchange/meshes.h"

namespace fieldstone::testing {

/// Why triangles whose corners are welded by position are not a closed, oriented manifold; empty if they are.
inline std::string flaw_of(const std::vector<Triangle>& triangles) {
    std::map<std::array<double, 3>, int> numbers;
    const auto number_of = [&](glm::dvec3 p) {
        return numbers.try_emplace({p.x, p.y, p.z}, static_cast<int>(numbers.size())).first->second;
    };
    std::map<int, std::map<int, int>> rings;  // around each vertex, the neighbour that follows each neighbour
    for (const Triangle& triangle : triangles) {
        const std::array corners{number_of(triangle[0]), number_of(triangle[1]), number_of(triangle[2])};
        for (int i = 0; i < 3; ++i) {
            if (!rings[corners[i]].emplace(corners[(i + 1) % 3], corners[(i + 2) % 3]).second) {
                return "an edge has more than two triangles";
            }
        }
    }
    for (auto& [vertex, ring] : rings) {
        const int first = ring.begin()->first;
        int next = first;
        do {
            const auto link = ring.extract(next);
            if (!link) {
                return "an edge is open";
            }
            next = link.mapped();
        } while (next != first);
        if (!ring.empty()) {
            return "a vertex has several fans";
        }
    }
    return "";
}

/// The triangles of a binary STL file.
inline std::vector<Triangle> triangles_of_stl(std::string_view bytes) {
    std::vector<Triangle> triangles;
    for (std::size_t offset = 84; offset < bytes.size(); offset += 50) {
        const auto [normal, a, b, c] = value_at<std::array<glm::vec3, 4>>(bytes, offset);
        triangles.push_back({a, b, c});
    }
    return triangles;
}

}  // namespace fieldstone::testing
