#pragma once

#include <memory>
#include <utility>

#include <glm/geometric.hpp>

#include "terrain/compiled_recipe.h"

namespace fieldstone::render {

/// Tells a cut, where a frame shows another place or another terrain, from the next frame of a flight.
class CutFinder {
public:
    /// Moves on to a frame, and returns whether it is a cut. The first frame is.
    [[nodiscard]] bool advance(glm::dvec3 eye, const std::shared_ptr<const terrain::CompiledRecipe>& terrain) {
        constexpr double longest_flight_step = 16;
        step_ = glm::distance(std::exchange(eye_, eye), eye);
        return std::exchange(terrain_, terrain).lock() != terrain || step_ > longest_flight_step;
    }

    /// How far the eye has moved since the frame before.
    [[nodiscard]] double step() const { return step_; }

private:
    glm::dvec3 eye_{};
    double step_ = 0;
    std::weak_ptr<const terrain::CompiledRecipe> terrain_;
};

}  // namespace fieldstone::render
