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

    /// Returns the feature's index.
    std::uint32_t add(const Feature& feature) {
        all.push_back(feature);
        return static_cast<std::uint32_t>(all.size() - 1);
    }

    std::vector<Feature> all;
    std::vector<std::uint32_t> of_link;  ///< the bend in each link, as an index into `all`
    std::vector<std::uint32_t> of_loop;  ///< the middle of each loop
};

/// The sharp bends of the links. A link that turns in more than one place is split first, which adds a crossing.
[[nodiscard]] Features find_bends(Shape& shape, const SmoothGrid& grid, Contours& contours,
                                  std::vector<Crossing>& crossings);

/// Cuts the loops through which several sharp edges pass, such as both edges of a sheet's rim, along all of them but
/// one.
void cut_at_creases(const SmoothGrid& grid, Contours& contours, std::vector<Crossing>& crossings, Features& features);

/// Gives a middle to each loop that needs one or has a sharp feature. With `has_bulges`, a loop on a curved surface
/// gets one too, which halves the volume that flat loops lose.
void add_middles(Shape& shape, const SmoothGrid& grid, const Contours& contours, std::span<const Crossing> crossings,
                 bool has_bulges, Features& features);

}  // namespace fieldstone::exchange
