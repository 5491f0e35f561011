#pragma once

// Sharp edges and corners lie where the tangent planes of the crossings around them meet (Kobbelt and others, "Feature
// sensitive surface extraction from volume data", 2001). Each guess is checked against the shape itself.

#include "exchange/smooth/contours.h"
#include "exchange/smooth/shape.h"

namespace fieldstone::exchange {

/// A vertex that a link or a loop gets besides its crossings.
struct Feature {
    glm::dvec3 position{};
    glm::dvec3 normal{};    ///< of a vertex that is not sharp
    bool is_sharp = false;  ///< then each of its triangles has the normal of its own side
};

struct Features {
    static constexpr std::uint32_t none = ~0U;

    std::vector<Feature> all;
    std::vector<std::uint32_t> of_link;  ///< the bend in each link, as an index into `all`
    std::vector<std::uint32_t> of_loop;  ///< the middle of each loop
};

/// A link that turns in more than one place is split first, which adds a crossing. With `has_bulges`, a loop on a
/// curved surface gets a middle too, which halves the volume that flat loops lose.
[[nodiscard]] Features find_features(Shape& shape, const SmoothGrid& grid, Contours& contours,
                                     std::vector<Crossing>& crossings, bool has_bulges);

}  // namespace fieldstone::exchange
