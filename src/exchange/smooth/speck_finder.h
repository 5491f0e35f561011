#pragma once

#include <span>
#include <unordered_map>

#include "exchange/smooth/sampled_cell.h"

namespace fieldstone::exchange {

/// Tells the few samples that the lattice cuts off from a sharp tip, which would be a loose crumb.
class SpeckFinder {
public:
    static constexpr int most_samples = 4;

    /// The cells must outlive it.
    explicit SpeckFinder(std::span<const SampledCell> cells) : cells_(cells) {}

    /// Whether a sample that is inside belongs to a piece of at most `most_samples`. The cell's neighbours must be
    /// among the cells, if the surface passes through them.
    [[nodiscard]] bool is_speck(const SampledCell& cell, glm::ivec3 sample);

private:
    /// Whether the neighbour of a sample that is inside is inside too. Both count from a cell's corner.
    [[nodiscard]] bool joins(const SampledCell& cell, glm::ivec3 sample, glm::ivec3 neighbour);

    std::span<const SampledCell> cells_;
    std::unordered_map<std::uint64_t, const SampledCell*> by_position_;  ///< filled when it is first needed
};

}  // namespace fieldstone::exchange
