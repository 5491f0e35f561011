// The processor's occlusion culling, beside a look at each pixel.

#include <cmath>

#include <glm/glm.hpp>
#include <gtest/gtest.h>

#include "render/culling/cluster_tester.h"
#include "render/culling/depth_searches.h"
#include "render/culling/quad_culler.h"
#include "render/gl/draw_state.h"
#include "support/random.h"

namespace fieldstone::render {
namespace {

/// A depth buffer of random rectangles in both ranges of depth, and its pyramid.
class Occlusion : public ::testing::Test {
protected:
    /// The width is no whole number of texels, and the height is enough for the pyramid's top level to be used.
    static constexpr glm::ivec2 size{203, 610};

    Occlusion() {
        DrawState{.writes_depth = true}.apply();
        glEnable(GL_SCISSOR_TEST);
        clear_depth({0, 0}, size);
        for (int count = 0; count < 60; ++count) {
            const auto [low, high] = random_rectangle();
            clear_depth(low, high - low + 1);
        }
        glDisable(GL_SCISSOR_TEST);
        glReadPixels(0, 0, size.x, size.y, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, depths.data());
        FrameStats stats;
        pyramid.read_depth(size, stats);
        pyramid.build();
    }

    void clear_depth(glm::ivec2 low, glm::ivec2 extent) {
        const auto along = static_cast<float>(std::exp2(random.real(3, 10)));
        glScissor(low.x, low.y, extent.x, extent.y);
        glClearDepth(view.depth_at(along, along < DepthRanges::cube));
        glClear(GL_DEPTH_BUFFER_BIT);
    }

    std::pair<glm::ivec2, glm::ivec2> random_rectangle() {
        const glm::ivec2 middle{random.integer(0, size.x - 1), random.integer(0, size.y - 1)};
        const glm::ivec2 half(glm::dvec2{std::exp2(random.real(-1, 9)), std::exp2(random.real(-1, 9))});
        return {glm::max(middle - half, 0), glm::min(middle + half, size - 1)};
    }

    /// The farthest short depth in a rectangle. `with_slack` adds as much around it as a texel that covers it may have.
    [[nodiscard]] int farthest_in(glm::ivec2 low, glm::ivec2 high, bool with_slack) const {
        const int texel = std::max((high.x - low.x) / pyramid_width + 1, high.y - low.y) / 7 + 1;
        const glm::ivec2 slack = glm::ivec2(pyramid_width, 1) * (with_slack ? texel : 0);
        low = glm::max(low - slack, 0);
        high = glm::min(high + slack, size - 1);
        std::uint32_t farthest = 0;
        for (int y = low.y; y <= high.y; ++y) {
            const auto row = depths.begin() + y * size.x;
            farthest = std::max(farthest, *std::max_element(row + low.x, row + high.x + 1));
        }
        return short_depth_of(farthest);
    }

    /// Projects each corner of a cluster's box. `with_slack` errs towards showing by more than the tester may.
    [[nodiscard]] bool plainly_shows(const mesh::Cluster& cluster, glm::vec4 cube, bool with_slack) const {
        const glm::vec3 origin(cube);
        const float margin = with_slack ? 0.2f + 4e-4f * (glm::length(origin) + 2 * cube.w) : 0;
        const auto place = [&](glm::vec3 parts) {
            return origin - view.eye + (parts - float{mesh::Cluster::margin}) * cube.w / float{mesh::Cluster::parts};
        };
        const std::array ends{place(glm::vec3(cluster.low)) - margin, place(glm::vec3(cluster.high)) + margin};
        glm::vec3 least(INFINITY);  // a place on the screen, from -1 to 1, and the distance along the line of sight
        glm::vec3 most(-INFINITY);
        glm::vec4 most_inside(-INFINITY);  // of each side of the frustum
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec4 clip =
                view.to_clip * glm::vec4(ends[corner & 1].x, ends[corner >> 1 & 1].y, ends[corner >> 2].z, 1);
            const glm::vec3 point(glm::vec2(clip) / clip.w, clip.w);
            least = glm::min(least, point);
            most = glm::max(most, point);
            most_inside = glm::max(most_inside, clip.w + glm::vec4(clip.x, -clip.x, clip.y, -clip.y));
        }
        if (glm::any(glm::lessThan(most_inside, glm::vec4(0)))) {
            return false;
        }
        if (least.z < view.ranges.inner_start) {
            return true;
        }
        const auto pixel = [](glm::vec2 point) {
            return glm::ivec2(glm::clamp((point + 1.0f) / 2.0f * glm::vec2(size), glm::vec2(0), glm::vec2(size - 1)));
        };
        const float depth = view.depth_at(least.z, view.is_inner(origin, cube.w)) - (with_slack ? 1e-6f : 0);
        return farthest_in(pixel(least), pixel(most), with_slack) >= short_depth_of(std::max(depth, 0.0f));
    }

    /// A cluster of a chunk or a brick that is near the eye for its size, and that mesh's cube.
    std::pair<mesh::Cluster, glm::vec4> random_cluster() {
        const int side = chunk_size << random.integer(0, 3);
        mesh::Cluster cluster;
        for (int axis = 0; axis < 3; ++axis) {
            cluster.low[axis] = static_cast<std::uint8_t>(random.integer(0, 150));
            cluster.high[axis] = static_cast<std::uint8_t>(cluster.low[axis] + random.integer(0, 25));
        }
        const BlockPos origin{side * random.integer(-2, 2), side * random.integer(-4, 3), side * random.integer(-5, 0)};
        return {cluster, {view.relative(origin), side}};
    }

    [[nodiscard]] bool pyramid_reaches(glm::ivec2 low, glm::ivec2 high, int depth) const {
        Footprints footprints{{low.x}, {low.y}, {high.x}, {high.y}, {depth}};
        return DepthSearches(pyramid, footprints, 1).reaches(0);
    }

    /// Whether `cull_quads` keeps a quad that has a cluster's box, and shows one face or all.
    [[nodiscard]] bool keeps_quad(const mesh::Cluster& cluster, glm::vec4 cube, std::optional<Face> face = {}) const {
        const auto word = [](glm::ivec3 corner) {
            return static_cast<std::uint32_t>(corner.x | corner.y << 8 | corner.z << 16);
        };
        const mesh::QuadBox box{word(cluster.low) | (face ? index_of(*face) : 6U) << 24, word(cluster.high)};
        QuadCandidates candidates{cube, &box, 1};
        cull_quads(pyramid, view, {&candidates, 1});
        return candidates.quads == 1;
    }

    Offscreen offscreen{size};
    testing::Random random{4};
    const View view{{{11.3, 20.6, 5.2}, {10, -15}}, size, 4096};
    std::vector<std::uint32_t> depths = std::vector<std::uint32_t>(std::size_t{size.x} * size.y);
    DepthPyramid pyramid;
};

TEST_F(Occlusion, ThePyramidFindsTheFarthestPixelOfARectangleAndLooksLittleBeyondIt) {
    for (int trial = 0; trial < 1000; ++trial) {
        const auto [low, high] = random_rectangle();
        ASSERT_TRUE(pyramid_reaches(low, high, farthest_in(low, high, false))) << trial;
        ASSERT_FALSE(pyramid_reaches(low, high, farthest_in(low, high, true) + 1)) << trial;
    }
}

TEST_F(Occlusion, AnEmptyFootprintReachesNothing) {
    EXPECT_TRUE(pyramid_reaches({5, 9}, {5, 9}, 0));
    EXPECT_FALSE(pyramid_reaches({5, 9}, {4, 9}, 0));
    EXPECT_FALSE(pyramid_reaches({5, size.y}, {5, size.y - 1}, 0));
    EXPECT_FALSE(pyramid_reaches({size.x, 0}, {-1, -1}, 0));
}

TEST_F(Occlusion, AQuadThatShowsInTheMiddleOfAnyPixelIsKept) {
    const glm::dmat3 to_ray = glm::inverse(
        glm::dmat3(glm::dmat4x3(1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1) * glm::dmat4(view.to_clip)));  // from x, y and w
    int shown = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        const glm::ivec2 pixel{random.integer(0, size.x - 1), random.integer(0, size.y - 1)};
        const double along = std::exp2(random.real(1, 10));
        const glm::dvec3 point =
            glm::dvec3(view.eye) +
            to_ray * glm::dvec3((2.0 * glm::dvec2(pixel) + 1.0) / glm::dvec2(size) - 1.0, 1) * along;
        const BlockPos origin = origin_of(chunk_of(view.block + glm::ivec3(glm::floor(point))));
        const glm::vec4 cube(view.relative(origin), chunk_size);
        const float depth = view.depth_at(static_cast<float>(along), view.is_inner(glm::vec3(cube), cube.w));
        if (short_depth_of(depth) > farthest_in(pixel, pixel, false)) {
            continue;
        }
        const glm::ivec3 parts =
            glm::ivec3((point - glm::dvec3(cube)) / double{chunk_size} * double{mesh::Cluster::parts}) +
            mesh::Cluster::margin;
        const auto some = [&] {
            return glm::ivec3{random.integer(0, 20), random.integer(0, 20), random.integer(0, 20)};
        };
        ASSERT_TRUE(keeps_quad({.low = {parts - some(), 0}, .high = parts + 1 + some()}, cube)) << trial;
        ++shown;
    }
    EXPECT_GT(shown, 1000);
}

TEST_F(Occlusion, AQuadThatIsWellHiddenOrFacesAwayIsDropped) {
    int hidden = 0;
    int shown = 0;
    for (int trial = 0; trial < 6000; ++trial) {
        auto [cluster, cube] = random_cluster();
        cluster.high = glm::u8vec3(cluster.low) + glm::u8vec3(1, 0, 1);
        const bool is_kept = keeps_quad(cluster, cube);
        const glm::vec3 corner =
            glm::vec3(cube) - view.eye +
            (glm::vec3(cluster.low) - float{mesh::Cluster::margin}) * cube.w / float{mesh::Cluster::parts};
        if ((view.to_clip * glm::vec4(corner, 1)).w < 8 || std::abs(corner.y) < 1) {
            continue;  // it may cross the near plane, or be seen edge on
        }
        hidden += is_kept ? 0 : 1;
        shown += is_kept ? 1 : 0;
        ASSERT_TRUE(!is_kept || plainly_shows(cluster, cube, /*with_slack=*/true)) << trial;
        ASSERT_EQ(keeps_quad(cluster, cube, Face::pos_y), is_kept && corner.y < 0) << trial;
        ASSERT_EQ(keeps_quad(cluster, cube, Face::neg_y), is_kept && corner.y > 0) << trial;
    }
    EXPECT_GT(hidden, 1000);
    EXPECT_GT(shown, 50);
}

TEST_F(Occlusion, TheTesterKeepsEachClusterThatShowsAndDropsEachThatIsWellHidden) {
    ClusterTester tester;
    tester.begin(pyramid, view);
    std::vector<std::pair<mesh::Cluster, glm::vec4>> wanted;
    for (int count = 0; count < 6000; ++count) {
        const auto [cluster, cube] = random_cluster();
        const bool is_wanted = random.chance(0.9);
        tester.add(cluster, cube, is_wanted);
        if (is_wanted) {
            wanted.emplace_back(cluster, cube);
        }
    }
    tester.finish();
    int kept = 0;
    for (const auto& [cluster, cube] : wanted) {
        const bool may_show = tester.next_may_show();
        ASSERT_EQ(plainly_shows(cluster, cube, /*with_slack=*/may_show), may_show);
        kept += may_show ? 1 : 0;
    }
    EXPECT_GT(kept, 200);
    EXPECT_LT(kept, std::ssize(wanted) / 2);
}

}  // namespace
}  // namespace fieldstone::render
