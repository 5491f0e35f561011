#include "exchange/print/geometry.h"

namespace fieldstone::exchange {

double SolidFacet::height() const {
    const SolidFacet& self = *this;
    const glm::dvec3 edges{glm::distance(self[0], self[1]), glm::distance(self[1], self[2]),
                           glm::distance(self[2], self[0])};
    return 2 * glm::length(area()) / edges[longest_axis(edges)];
}

bool SolidFacet::lies_on_box(glm::vec3 size) const {
    const Aabb box = bounds();
    return glm::any(glm::lessThanEqual(box.high, glm::vec3(0))) || glm::any(glm::greaterThanEqual(box.low, size));
}

std::optional<double> SolidFacet::crossing(glm::dvec3 from, glm::dvec3 to) const {
    constexpr double slack = 1e-9;
    const SolidFacet& self = *this;
    const glm::dvec3 outwards = area();
    const double before = glm::dot(from - self[0], outwards);
    const double after = glm::dot(to - self[0], outwards);
    const double squared_area = glm::dot(outwards, outwards);
    if (before * after > 0 || (before - after) * (before - after) <= slack * slack * squared_area) {
        return std::nullopt;
    }
    const double along = before / (before - after);
    const glm::dvec3 point = from + along * (to - from);
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const glm::dvec3 edge = self[(corner + 1) % 3] - self[corner];
        if (glm::dot(glm::cross(edge, point - self[corner]), outwards) < -slack * squared_area) {
            return std::nullopt;
        }
    }
    return along;
}

}  // namespace fieldstone::exchange
