#include "exchange/simplify/triangle_tree.h"

#include <numeric>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "support/random.h"

namespace fieldstone::exchange {
namespace {

TEST(TriangleTrees, FindTheNearestPointThatDenseSamplesOfEveryTriangleDo) {
    testing::Random random(3);
    const auto random_point = [&](double reach) {
        return glm::vec3{random.real(-reach, reach), random.real(-reach, reach), random.real(-reach, reach)};
    };
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> samples;
    for (int triangle = 0; triangle < 37; ++triangle) {
        const glm::vec3 a = random_point(5);
        const glm::vec3 b = a + random_point(1);
        const glm::vec3 c = triangle == 0 ? b : a + random_point(1);
        positions.insert(positions.end(), {a, b, c});
        for (int i = 0; i <= 30; ++i) {
            for (int j = 0; i + j <= 30; ++j) {
                samples.push_back(a + static_cast<float>(i) / 30 * (b - a) + static_cast<float>(j) / 30 * (c - a));
            }
        }
    }
    std::vector<std::uint32_t> indices(positions.size());
    std::iota(indices.begin(), indices.end(), 0);
    const TriangleTree tree(positions, indices);
    for (int round = 0; round < 50; ++round) {
        const glm::vec3 point = random_point(6);
        float least = 99;
        for (const glm::vec3 sample : samples) {
            least = std::min(least, glm::distance(sample, point));
        }
        EXPECT_NEAR(tree.nearest(point, 99).value_or(TriangleTree::Nearest()).distance, least - 0.02, 0.0201);
        EXPECT_FALSE(tree.nearest(point, std::max(least - 0.05f, 0.0f)));
    }
    EXPECT_FALSE(TriangleTree({}, {}).nearest({}, 99));
}

}  // namespace
}  // namespace fieldstone::exchange
