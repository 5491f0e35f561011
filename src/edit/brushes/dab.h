#pragma once

#include <glm/vec2.hpp>

#include "edit/brushes/land.h"
#include "edit/brushes/land_finder.h"
#include "edit/drawing/mask.h"

namespace fieldstone::edit {

/// The ground under one touch of a brush: the top of each column within a square around its centre. Under an overhang
/// or in a cave, those are the tops beneath that ceiling.
class Dab {
public:
    /// How far up and down a dab finds and moves the ground.
    [[nodiscard]] static constexpr int height_reach(int radius) { return radius + 32; }

    /// The square is wider than the brush by `margin` on each side. The finder and the mask must outlive the dab.
    Dab(const LandFinder& land, MaskFinder& mask, BlockPos centre, int radius, int margin = 0);

    [[nodiscard]] Canvas& canvas() const { return canvas_; }
    [[nodiscard]] BlockPos centre() const { return centre_; }
    [[nodiscard]] int radius() const { return radius_; }

    /// The heights between which it finds the ground.
    [[nodiscard]] int lowest() const { return centre_.y - height_reach(radius_); }
    [[nodiscard]] int highest() const { return ceiling_ - 1; }

    /// Whether it has found any top.
    [[nodiscard]] bool has_ground() const {
        return std::ranges::count(tops_, std::optional<BlockPos>()) < std::ssize(tops_);
    }

    /// The top at an offset from the centre; nothing outside the square, and where there is only air or only ground.
    [[nodiscard]] std::optional<BlockPos> top_at(glm::ivec2 offset) const;

    /// The square of an offset's length, as a share of that of the brush's rim.
    [[nodiscard]] double share_out(glm::ivec2 offset) const {
        return (offset.x * offset.x + offset.y * offset.y) / ((radius_ + 0.5) * (radius_ + 0.5));
    }

    /// Calls `visit(top, offset)` for each top under the brush that passes the mask.
    template <typename Visit>
    void for_each_top(Visit visit) const {
        for_each_position({{-radius_, 0, -radius_}, {radius_, 0, radius_}}, [&](BlockPos place) {
            const glm::ivec2 offset(place.x, place.z);
            if (const std::optional<BlockPos> top = top_at(offset); top && share_out(offset) < 1 && is_allowed(*top)) {
                visit(*top, offset);
            }
        });
    }

private:
    [[nodiscard]] int find_ceiling() const;
    [[nodiscard]] bool is_allowed(BlockPos top) const;

    Canvas& canvas_;
    MaskFinder& mask_;
    BlockPos centre_;
    int radius_;
    int half_side_;
    int ceiling_ = find_ceiling();  ///< the height from which it looks down
    std::vector<std::optional<BlockPos>> tops_;
};

}  // namespace fieldstone::edit
