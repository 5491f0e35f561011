#include "exchange/smooth/feature_guess.h"

#include "exchange/smooth/crossings.h"

namespace fieldstone::exchange {

glm::dvec3 FeatureGuess::settled(const SmoothGrid& grid) const {
    const glm::dvec3 found = position + miss.value_or(0) * way_out;
    return is_square && !is_crowded && miss == 0.0 ? grid.clamped(found) : pulled(grid, found, base);
}

void check_guesses(Shape& shape, const SmoothGrid& grid, std::vector<FeatureGuess>& guesses) {
    constexpr int steps = 7;
    std::erase_if(guesses, [](const FeatureGuess& guess) { return !std::isfinite(guess.way_out.x); });
    const double depth = 0.1 * grid.cell;  // how far from a guess the surface may be
    std::vector<Segment> probes;
    probes.reserve(guesses.size());
    for (const FeatureGuess& guess : guesses) {
        probes.push_back({guess.position - depth * guess.way_out, guess.position + depth * guess.way_out});
    }
    const std::vector<double> ways = bisect(shape, grid, probes, steps);
    for (std::size_t i = 0; i < guesses.size(); ++i) {
        if (const double miss = (2 * ways[i] - 1) * depth; std::abs(ways[i] - 0.5) < 0.5 - 1.0 / (1 << steps)) {
            guesses[i].miss = std::abs(miss) < FeatureGuess::no_distance * grid.cell ? 0 : miss;
        } else if (guesses[i].is_square && guesses[i].is_crowded && miss > 0) {
            guesses[i].miss = 0;  // two blocks touch by an edge
        }
    }
}

glm::dvec3 pulled(const SmoothGrid& grid, glm::dvec3 position, glm::dvec3 base) {
    const double least = 2 * grid.margin;
    return glm::mix(grid.clamped(position), base,
                    least / std::max(glm::distance(position, base), 2 * least) + 1.0 / 512);
}

}  // namespace fieldstone::exchange
