#pragma once

#include <memory>
#include <utility>

#include <glm/geometric.hpp>

#include "terrain/compiled_recipe.h"

namespace fieldstone::render {

/// Tells a cut, where a frame shows another place or another terrain, from the next frame of a flight.
class CutFinder {
public:
    /// After a cut, a view counts as loading until it is complete or the eye has gone this far.
    static constexpr double longest_loading_flight = 64;

    /// Moves on to a frame, and returns whether it is a cut. The first frame is.
    [[nodiscard]] bool advance(glm::dvec3 eye, const std::shared_ptr<const terrain::CompiledRecipe>& terrain) {
        constexpr double longest_flight_step = 16;
        step_ = glm::distance(std::exchange(eye_, eye), eye);
        const bool is_cut = std::exchange(terrain_, terrain).lock() != terrain || step_ > longest_flight_step;
        cut_at_ = is_cut ? eye : cut_at_;
        return is_cut;
    }

    /// How far the eye has moved since the frame before.
    [[nodiscard]] double step() const { return step_; }

    [[nodiscard]] bool is_far_from_cut() const { return glm::distance(cut_at_, eye_) > longest_loading_flight; }

private:
    glm::dvec3 eye_{};
    glm::dvec3 cut_at_{};
    double step_ = 0;
    std::weak_ptr<const terrain::CompiledRecipe> terrain_;
};

}  // namespace fieldstone::render
