#pragma once

#include <cstddef>
#include <utility>

#include "mesh/mesh.h"
#include "render/culling/depth_pyramid.h"
#include "render/culling/footprints.h"
#include "render/view.h"

namespace fieldstone::render {

/// Tests the boxes of clusters against the frustum and a depth pyramid. It takes all boxes first and then gives all
/// answers, since many boxes are tested far faster together than one by one.
class ClusterTester {
public:
    /// Begins a list of boxes. The pyramid and the view must last until `finish`.
    void begin(const DepthPyramid& pyramid, const View& view);

    /// Adds a box if `is_wanted`. `cube` is its mesh's origin, relative to the camera's block, and its side.
    void add(const mesh::Cluster& cluster, const glm::vec4& cube, bool is_wanted = true) {
        static_assert(offsetof(mesh::Cluster, low) == 2 * sizeof(std::uint32_t));
        static_assert(offsetof(mesh::Cluster, high) == 3 * sizeof(std::uint32_t));
        static_assert(std::endian::native == std::endian::little, "`corner_in` finds x in a word's lowest byte");
        const auto words = std::bit_cast<std::array<std::uint32_t, 4>>(cluster);  // as cull.comp reads them
        boxes_.low[waiting_] = words[2];
        boxes_.high[waiting_] = words[3];
        for (int part = 0; part < 4; ++part) {
            boxes_.cube[part][waiting_] = cube[part];
        }
        waiting_ += is_wanted ? 1 : 0;
        if (waiting_ == Footprints::most) {
            test_waiting();
        }
    }

    void finish() {
        test_waiting();
        answers_.push_back(0);  // for a last box that was not wanted
    }

    /// The answer for the next box, which is false only if that is outside the frustum or behind the depth.
    /// For a box that was not wanted the answer means nothing.
    [[nodiscard]] bool next_may_show(bool was_wanted = true) {
        return answers_[std::exchange(answered_, answered_ + (was_wanted ? 1 : 0))] != 0;
    }

private:
    struct Boxes {
        std::array<std::uint32_t, Footprints::most> low{};
        std::array<std::uint32_t, Footprints::most> high{};
        std::array<std::array<float, Footprints::most>, 4> cube{};
    };

    void test_waiting();

    const DepthPyramid* pyramid_ = nullptr;
    const View* view_ = nullptr;
    Boxes boxes_;
    std::size_t waiting_ = 0;
    std::vector<std::uint8_t> answers_;
    std::size_t answered_ = 0;
};

}  // namespace fieldstone::render
