#include "mesh/far/far_forms.h"

#include <algorithm>

#include <glm/common.hpp>

#include "mesh/mesh.h"

namespace fieldstone::mesh {
namespace {

float crown_length(const Quad& quad, const QuadField& field, int level) {
    return static_cast<float>(quad.get(field) << level) / Crown::per_stride;
}

glm::vec3 foot_of_crown(const Quad& quad, int level) {
    return {static_cast<float>(quad.first().x << level) + crown_length(quad, quad_field::crown_x, level),
            quad.get(quad_field::far_bottom),
            static_cast<float>(quad.first().z << level) + crown_length(quad, quad_field::crown_z, level)};
}

/// The lift of a corner of a sloped quad.
int lift_of(const Quad& quad, int corner) {
    return (quad.get(quad_field::far_lifts) >> Lifts::bits * corner & ((1 << Lifts::bits) - 1)) + Lifts::least;
}

int lifted_height(const Quad& quad, int level, int lift) {
    const int height = quad.get(quad_field::far_bottom) + lift * (1 << level) / Lifts::per_stride;
    return std::min(std::max(height, 0), side_at(level));
}

std::array<glm::ivec3, 2> bounds_of_crown(const Quad& quad, int level) {
    constexpr float diagonal = 1.42f;  // a crown that is seen from above lies down
    const float reach = diagonal * std::max(crown_length(quad, quad_field::crown_low_radius, level),
                                            crown_length(quad, quad_field::crown_high_radius, level));
    const glm::vec3 foot = foot_of_crown(quad, level);
    return {glm::floor(foot - glm::vec3(reach, 0, reach)),
            glm::ceil(foot + glm::vec3(reach, crown_length(quad, quad_field::crown_rise, level), reach))};
}

inline std::array<glm::ivec3, 2> bounds_of_face(const Quad& quad, int level) {
    auto [low, high] = quad.corners(level);
    if (level > 0 && quad.get(quad_field::far_is_sloped) != 0) {
        const std::array lifts{lift_of(quad, 0), lift_of(quad, 1), lift_of(quad, 2), lift_of(quad, 3)};
        low.y = lifted_height(quad, level, std::min(std::min(lifts[0], lifts[1]), std::min(lifts[2], lifts[3])));
        high.y = lifted_height(quad, level, std::max(std::max(lifts[0], lifts[1]), std::max(lifts[2], lifts[3])));
    }
    return {low, high};
}

}  // namespace

void lift_corners(Quad& quad, Lifts lifts) {
    quad.put(quad_field::far_is_sloped, 1);
    for (int corner = 0; corner < 4; ++corner) {
        quad.put(quad_field::far_lifts, (lifts.corners[corner] - Lifts::least) << Lifts::bits * corner);
    }
}

void make_crown(Quad& quad, const Crown& crown) {
    const auto put = [&](const QuadField& field, int value) {
        quad.put(field, std::clamp(value, 0, static_cast<int>(field.mask())));
    };
    put(quad_field::far_is_crown, 1);
    put(quad_field::crown_x, crown.middle.x);
    put(quad_field::crown_z, crown.middle.y);
    put(quad_field::crown_rise, crown.rise);
    put(quad_field::crown_low_radius, crown.low_radius);
    put(quad_field::crown_high_radius, crown.high_radius);
}

std::array<glm::vec3, 4> vertices_of(const Quad& quad, int level) {
    const auto [low, high] = quad.corners(level);
    std::array<glm::vec3, 4> vertices{};
    for (int corner = 0; corner < 4; ++corner) {
        glm::ivec3 vertex = low + (high - low) * (u_of(quad.face()) * (corner % 2) + v_of(quad.face()) * (corner / 2));
        if (level > 0 && quad.get(quad_field::far_is_sloped) != 0) {
            vertex.y = lifted_height(quad, level, lift_of(quad, corner));
        }
        vertices[corner] = vertex;
    }
    return vertices;
}

std::array<glm::vec3, 4> crown_face(const Quad& quad, int level, Face face) {
    std::array<glm::vec3, 4> vertices{};
    for (int corner = 0; corner < 4; ++corner) {
        const glm::vec3 of_cube =
            normal_of(face) + u_of(face) * (corner % 2 * 2 - 1) + v_of(face) * (corner / 2 * 2 - 1);
        const bool is_high = of_cube.y > 0;
        const float radius =
            crown_length(quad, is_high ? quad_field::crown_high_radius : quad_field::crown_low_radius, level);
        const float height = is_high ? crown_length(quad, quad_field::crown_rise, level) : 0;
        vertices[corner] = foot_of_crown(quad, level) + glm::vec3(radius * of_cube.x, height, radius * of_cube.z);
    }
    return vertices;
}

std::array<glm::ivec3, 2> bounds_of(const Quad& quad, int level) {
    const bool is_crown = level > 0 && quad.get(quad_field::far_is_crown) != 0;
    return is_crown ? bounds_of_crown(quad, level) : bounds_of_face(quad, level);
}

std::array<glm::ivec3, 2> bounds_in_parts(const Quad& quad, int level, bool is_shaped) {
    const int shift = std::countr_zero(static_cast<unsigned>(side_at(level)));
    const glm::ivec3 block(quad.first().x, quad.first().y, quad.first().z);
    const auto [first, last] = is_shaped ? std::array{block, block + 1} : bounds_of(quad, level);
    return {first * Cluster::parts >> shift, -(-last * Cluster::parts >> shift)};
}

}  // namespace fieldstone::mesh
