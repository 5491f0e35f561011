#pragma once

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace fieldstone::exchange {

/// Some planes, and where they meet in the sense of least squares.
class Tangents {
public:
    explicit Tangents(glm::dvec3 origin) : origin_(origin) {}

    void add(glm::dvec3 point, glm::dvec3 normal) {
        products_ += glm::outerProduct(normal, normal);
        offsets_ += glm::dot(point - origin_, normal) * normal;
        normals_ += normal;
    }

    /// Of all the points where they meet, the nearest to the origin.
    [[nodiscard]] glm::dvec3 meeting() const { return origin_ + solve(offsets_); }

    /// A direction that leads out through all of them. It is NaN if their normals cancel out.
    [[nodiscard]] glm::dvec3 way_out() const { return glm::normalize(solve(normals_)); }

private:
    /// Iterated Tikhonov regularisation leaves alone the directions of which the planes say little.
    [[nodiscard]] glm::dvec3 solve(glm::dvec3 right) const {
        constexpr double damping = 1.0 / 512;
        const glm::dmat3 inverse = glm::inverse(products_ + glm::dmat3(damping));
        glm::dvec3 result(0);
        for (int round = 0; round < 5; ++round) {
            result = inverse * (right + damping * result);
        }
        return result;
    }

    glm::dvec3 origin_;
    glm::dmat3 products_{0};
    glm::dvec3 offsets_{};
    glm::dvec3 normals_{};
};

}  // namespace fieldstone::exchange
