#include "exchange/print/pieces.h"

#include <utility>

namespace fieldstone::exchange {

SurveyedPart::SurveyedPart(SolidPart solid_part, float gap) : part(std::move(solid_part)), balances(balances_in(part)) {
    for (std::size_t triangle = 0; triangle < part.triangles(); ++triangle) {
        components.resize(std::max<std::size_t>(components.size(), part.components[triangle] + 1));
        Component& component = components[part.components[triangle]];
        component.measures.add(part, triangle, gap);
        // From a steep triangle, a ray that goes up would graze the surface.
        constexpr double least_slope = 0.01;
        if (const SolidFacet facet = part.facet(triangle);
            facet.centre().y > component.ceiling.y && facet.normal().y < -least_slope) {
            component.ceiling = facet.centre();
        }
    }
}

std::uint32_t Pieces::largest() const {
    return static_cast<std::uint32_t>(std::ranges::max_element(measures, {}, &SolidMeasures::volume) -
                                      measures.begin());
}

void PieceFinder::add(SurveyedPart& surveyed) {
    SolidPart& part = surveyed.part;
    const auto first = static_cast<std::uint32_t>(components_.size());
    components_.insert(components_.end(), surveyed.components.begin(), surveyed.components.end());
    joined_.grow_to(components_.size());
    has_shells_ |= part.shell_triangles > 0;
    for (std::uint32_t& component : part.components) {
        component += first;
    }
    for (std::size_t i = 0; i < part.indices.size(); ++i) {
        const std::uint32_t vertex = part.indices[i];
        if (const std::uint64_t balance = std::exchange(surveyed.balances[vertex], 0); balance != 0) {
            const std::uint32_t component = part.components[i / 3];
            joined_.join(component, shared_.label(part.positions[vertex], balance, component));
        }
    }
}

std::vector<Cavity> PieceFinder::cavities() {
    std::vector<Cavity> surfaces(components_.size());
    std::vector<double> volumes(components_.size());
    for (std::uint32_t number = 0; number < components_.size(); ++number) {
        const SurveyedPart::Component& component = components_[number];
        const std::uint32_t root = joined_.root_of(number);
        volumes[root] += component.measures.volume;
        if (root == number || component.ceiling.y > surfaces[root].ceiling.y) {
            surfaces[root] = {component.ceiling, root};
        }
    }
    std::vector<Cavity> hollow;
    for (std::size_t root = 0; root < surfaces.size(); ++root) {
        if (volumes[root] < 0) {
            hollow.push_back(surfaces[root]);
        }
    }
    return hollow;
}

Pieces PieceFinder::finish(const Solid& solid, float gap) {
    join_cavities(solid, cavities(), joined_);
    if (has_shells_) {
        join_shells(solid, gap, joined_);
    }
    Pieces pieces{.of_components = joined_.labels(), .has_shells = has_shells_};
    for (std::size_t number = 0; number < components_.size(); ++number) {
        const std::uint32_t piece = pieces.of_components[number];
        pieces.measures.resize(std::max<std::size_t>(pieces.measures.size(), piece + 1));
        pieces.measures[piece].add(components_[number].measures);
    }
    return pieces;
}

}  // namespace fieldstone::exchange
