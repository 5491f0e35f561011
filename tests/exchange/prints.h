#pragma once

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "exchange/manifold.h"

namespace fieldstone::testing {

/// The lowest and the highest corner of the box around some triangles.
inline std::array<glm::dvec3, 2> extent_of(const std::vector<Triangle>& triangles) {
    std::array extent{triangles.at(0)[0], triangles.at(0)[0]};
    for (const Triangle& triangle : triangles) {
        for (const glm::dvec3 corner : triangle) {
            extent = {glm::min(extent[0], corner), glm::max(extent[1], corner)};
        }
    }
    return extent;
}

/// How far along a ray it passes through the inside of a triangle, in lengths of `direction`.
inline std::optional<double> ray_through(const Triangle& triangle, glm::dvec3 from, glm::dvec3 direction) {
    const glm::dmat3 frame(triangle[1] - triangle[0], triangle[2] - triangle[0], -direction);
    if (std::abs(glm::determinant(frame)) < 1e-7) {
        return std::nullopt;
    }
    const glm::dvec3 at = glm::inverse(frame) * (from - triangle[0]);
    constexpr double margin = 1e-4;
    return at.x > margin && at.y > margin && at.x + at.y < 1 - margin && at.z > margin ? std::optional(at.z)
                                                                                       : std::nullopt;
}

/// Exports for a printer, and keeps the answer.
class PrintExport : public MeshExport {
protected:
    /// The triangles of an .stl file, which must be a manifold of the size and the volume that the answer gives.
    std::vector<Triangle> print(const Region& region, const ExportOptions& options = {}) {
        answer = export_region(region, folder / "print.stl", options, &progress);
        object = answer.print.value_or(PrintedObject());
        const std::vector<Triangle> triangles = triangles_of_stl(read("print.stl"));
        EXPECT_EQ(flaw_of(triangles), "");
        EXPECT_EQ(answer.triangles, triangles.size());
        const auto [low, high] = extent_of(triangles);
        EXPECT_LT(glm::distance(high - low, object.size), 1e-3);
        EXPECT_NEAR(volume_within(triangles) / object.volume, 1, 0.02);
        return triangles;
    }

    Exported answer;
    PrintedObject object;
};

}  // namespace fieldstone::testing
