#include "exchange/print/solid.h"

#include "exchange/cubes/shape_shells.h"
#include "exchange/simplify/disjoint_sets.h"
#include "exchange/simplify/simplifier.h"

namespace fieldstone::exchange {
namespace {

void append_to_part(const Patch& patch, bool has_colours, SolidPart& part) {
    const auto first = static_cast<std::uint32_t>(part.positions.size());
    std::ranges::transform(patch.vertices, std::back_inserter(part.positions), [](const MeshVertex& vertex) {
        return vertex.position + 0.0f;  // welding compares bits, and this makes -0 the same as 0
    });
    std::ranges::transform(patch.indices, std::back_inserter(part.indices),
                           [first](std::uint32_t index) { return first + index; });
    for (std::size_t i = 0; has_colours && i < patch.indices.size(); i += 3) {
        // The colour of most corners is one that the recipe has, which a blend would not be.
        const auto colour = [&](std::size_t corner) { return patch.vertices[patch.indices[i + corner]].colour; };
        part.colours.push_back(colour(1) == colour(2) ? colour(1) : colour(0));
    }
}

}  // namespace

void SolidMeasures::add(const SolidPart& part, std::size_t triangle, float gap) {
    const SolidFacet facet = part.facet(triangle);
    const double growth = triangle < part.first_shell() ? 1 : 1 + 2.0 * shell_reach * gap;
    add({facet.bounds(), 1, glm::length(facet.area()), facet.volume() / (growth * growth * growth)});
}

void SolidMeasures::add(const SolidMeasures& other) {
    bounds.add(other.bounds);
    triangles += other.triangles;
    area += other.area;
    volume += other.volume;
}

SolidPart solid_part_of(const formats::Patches& patches, bool has_colours) {
    SolidPart part;
    for (const auto& [material, patch] : patches) {  // the default material comes first
        append_to_part(patch, has_colours, part);
        part.shell_triangles += material.texture == shell_material.texture ? patch.indices.size() / 3 : 0;
    }
    if (part.indices.empty()) {
        return part;
    }
    weld(part.positions, part.indices);

    DisjointSets connected(part.positions.size());
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
        connected.join(part.indices[i], part.indices[i + 1]);
        connected.join(part.indices[i], part.indices[i + 2]);
    }
    const std::vector<std::uint32_t> labels = connected.labels();
    part.components.resize(part.triangles());
    for (std::size_t triangle = 0; triangle < part.triangles(); ++triangle) {
        part.components[triangle] = labels[part.indices[3 * triangle]];
    }
    return part;
}

SolidPart components_among(const SolidPart& part, const std::function<bool(std::uint32_t)>& is_wanted) {
    SolidPart kept{.positions = part.positions};
    for (std::size_t triangle = 0; triangle < part.triangles(); ++triangle) {
        if (is_wanted(part.components[triangle])) {
            const std::span corners = std::span(part.indices).subspan(3 * triangle, 3);
            kept.indices.insert(kept.indices.end(), corners.begin(), corners.end());
            kept.components.push_back(part.components[triangle]);
            kept.shell_triangles += triangle < part.first_shell() ? 0 : 1;
            if (!part.colours.empty()) {
                kept.colours.push_back(part.colours[triangle]);
            }
        }
    }
    if (kept.indices.empty()) {
        return {};
    }
    if (kept.triangles() < part.triangles()) {
        weld(kept.positions, kept.indices);
    }
    return kept;
}

}  // namespace fieldstone::exchange
