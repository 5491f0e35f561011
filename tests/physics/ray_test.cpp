#include <limits>

#include <glm/glm.hpp>
#include <gtest/gtest.h>

#include "fieldstone/physics.h"
#include "support/grids.h"
#include "support/random.h"

namespace fieldstone {
namespace {

using testing::FunctionGrid;
using testing::stone_if;

constexpr double reach = 7;

/// Where a ray enters one block, from the planes of its faces.
std::optional<RayHit> enter(const Ray& ray, BlockPos position) {
    const glm::dvec3 direction = glm::normalize(ray.direction);
    const glm::dvec3 low = corner_of(position) - ray.origin;
    RayHit hit{.position = position};
    double exit = reach;
    for (int axis = 0; axis < 3; ++axis) {
        const double first = low[axis] / direction[axis];
        const double second = (low[axis] + 1) / direction[axis];
        exit = std::min(exit, std::max(first, second));
        if (std::min(first, second) > hit.distance) {
            hit.distance = std::min(first, second);
            hit.face = face_on(axis, direction[axis] < 0);
        }
    }
    return hit.distance < exit ? std::optional(hit) : std::nullopt;
}

std::optional<RayHit> brute_force(const BlockView& blocks, const Ray& ray) {
    std::optional<RayHit> nearest;
    const BlockPos start = block_containing(ray.origin);
    for_each_position({start + glm::ivec3(-8), start + glm::ivec3(8)}, [&](BlockPos position) {
        const auto hit = blocks.block_at(position)->is_solid() ? enter(ray, position) : std::nullopt;
        nearest = hit && (!nearest || hit->distance < nearest->distance) ? hit : nearest;
    });
    return nearest;
}

void expect_same_as_brute_force(const BlockView& blocks, const Ray& ray) {
    const auto hit = cast_ray(blocks, ray, reach);
    const auto expected = brute_force(blocks, ray);
    ASSERT_EQ(hit.has_value(), expected.has_value());
    if (hit) {
        EXPECT_EQ(hit->position, expected->position);
        EXPECT_NEAR(hit->distance, expected->distance, 1e-9);
        EXPECT_TRUE(hit->distance == 0 || hit->face == expected->face);
    }
}

TEST(Ray, MatchesBruteForceInEveryOctantPlaneAndAxis) {
    const FunctionGrid specks([](BlockPos p) { return stone_if(hash_of(1, p.x, p.y, p.z) % 9 == 0); });
    testing::Random random(1);
    for_each_neighbour_offset([&](glm::ivec3 signs) {
        for (int trial = 0; trial < 60 && signs != glm::ivec3(0); ++trial) {
            const double spread = trial % 3 == 0 ? 1e9 : 20;
            const auto triple = [&](double low, double high) {
                return glm::dvec3{random.real(low, high), random.real(low, high), random.real(low, high)};
            };
            expect_same_as_brute_force(specks, {triple(-spread, spread), glm::dvec3(signs) * triple(0.01, 3)});
        }
    });
}

TEST(Ray, StartingOnABoundaryHitsAtTheRightDistance) {
    const FunctionGrid walls([](BlockPos p) { return stone_if(p.x == -3 || p.x == 2); });
    EXPECT_EQ(cast_ray(walls, {{0, 0, 0}, {-1, 0, 0}}, reach)->distance, 2);
    EXPECT_EQ(cast_ray(walls, {{0, 0, 0}, {1, 0, 0}}, reach)->distance, 2);
    EXPECT_EQ(cast_ray(walls, {{0, 0, 0}, {1, 0, 0}}, 1.9), std::nullopt);
}

TEST(Ray, PassesThroughWaterAndStopsAtTheUnknown) {
    const FunctionGrid pool(
        [](BlockPos p) { return p.x > 3 ? std::nullopt : std::optional(p.y < -2 ? blocks::stone : blocks::water); });
    EXPECT_EQ(cast_ray(pool, {{0.5, 0.5, 0.5}, {0, -1, 0}}, reach)->position, (BlockPos{0, -3, 0}));
    EXPECT_EQ(cast_ray(pool, {{0.5, 0.5, 0.5}, {1, 0, 0}}, std::numeric_limits<double>::infinity()), std::nullopt);
    EXPECT_EQ(cast_ray(pool, {{0.5, 0.5, 0.5}, {0, 0, 0}}, reach), std::nullopt);
}

}  // namespace
}  // namespace fieldstone
