#pragma once

#include <memory>

#include "recipe/recipe_spec.h"

namespace fieldstone::terrain {

class Stamp;

/// A recipe's rule for trees, ready to plant.
struct TreeRule : recipe::TreeRule {
    std::shared_ptr<const Stamp> stamp;  ///< the model's blocks; null if the rule has no model
};

[[nodiscard]] inline double mean_of(recipe::Range range) {
    return (range.low + range.high) / 2.0;
}

/// The share of the ground that a rule's trees hide from afar. Seen at a slant, a tree hides more than it stands over.
[[nodiscard]] inline double share_hidden_by(const TreeRule& rule) {
    const double width = rule.shape == recipe::TreeShape::column ? 0 : 2 * mean_of(rule.radius) + 1;
    return width * (width + 0.6 * mean_of(rule.height)) / (rule.spacing * rule.spacing);
}

}  // namespace fieldstone::terrain
