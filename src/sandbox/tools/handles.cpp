#include "sandbox/tools/handles.h"

#include <cmath>
#include <numbers>

#include <glm/ext/matrix_transform.hpp>

#include "base/coordinates.h"

namespace fieldstone::sandbox {
namespace {

/// A handle's width, as a share of its distance.
constexpr double handle_width = 0.03;

GhostMesh make_cube() {
    MeshPart part;
    add_cuboid(part, {}, glm::vec3(1));
    return std::make_shared<const std::vector<MeshPart>>(1, part);
}

GhostMesh make_ring() {
    constexpr int pieces = 64;
    const auto spoke = [](int piece) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(piece) / pieces;
        return glm::vec3(std::sin(angle), 0, std::cos(angle));
    };
    MeshPart part;
    for (int piece = 0; piece < pieces; ++piece) {
        add_quad(part, {0.96f * spoke(piece), spoke(piece), spoke(piece + 1), 0.96f * spoke(piece + 1)});
    }
    return std::make_shared<const std::vector<MeshPart>>(1, part);
}

glm::mat4 scaled_by(double factor) {
    return glm::scale(glm::mat4(1), glm::vec3(static_cast<float>(factor)));
}

}  // namespace

glm::dvec3 handle_position(const Box& box, Face face) {
    const glm::dvec3 low = corner_of(box.min);
    const glm::dvec3 high = corner_of(box.max) + 1.0;
    return (low + high + (high - low) * glm::dvec3(normal_of(face))) / 2.0;
}

std::optional<Face> handle_under(const Box& box, const Ray& ray, double widths) {
    std::optional<Face> nearest;
    double least_angle = widths * handle_width;
    for (const Face face : all_faces) {
        const glm::dvec3 towards = glm::normalize(handle_position(box, face) - ray.origin);
        if (const double angle = glm::distance(towards, ray.direction); angle < least_angle) {
            least_angle = angle;
            nearest = face;
        }
    }
    return nearest;
}

Box HandleDrag::pulled(const Ray& ray) const {
    const glm::dvec3 low = corner_of(first_.min);
    const glm::dvec3 high = corner_of(first_.max);
    const glm::dvec3 step =
        glm::dvec3(normal_of(face_)) * std::max<double>(drag_.distance(ray), (low - high)[axis_of(face_)]);
    return is_positive(face_) ? Box{first_.min, block_containing(high + step)}
                              : Box{block_containing(low + step), first_.max};
}

std::vector<Ghost> handles_of(const Box& box, glm::dvec3 eye, std::optional<Face> lit) {
    constexpr std::array<std::uint32_t, 3> axis_colours{0xff9a90, 0xa8ff90, 0x80c0ff};
    static const GhostMesh cube = make_cube();
    std::vector<Ghost> handles;
    for (const Face face : all_faces) {
        const glm::dvec3 way = handle_position(box, face) - eye;
        const double nearness = 1 / (1.5 + 1 / std::max(glm::length(way), 1e-3));  // keeps their order
        const double width = handle_width * nearness * (face == lit ? 1.3 : 1);
        const glm::dvec3 position = eye + way * nearness / std::max(glm::length(way), 1e-3);
        handles.push_back(
            {cube, position, scaled_by(width / 2), face == lit ? 0xffffff : axis_colours.at(axis_of(face)), 1});
    }
    return handles;
}

Ghost ring_around(BlockPos centre, int radius) {
    static const GhostMesh ring = make_ring();
    return {ring, corner_of(centre) + glm::dvec3(0.5, 1.05, 0.5), scaled_by(radius + 0.5), 0xffc24d, 0.9f};
}

}  // namespace fieldstone::sandbox
