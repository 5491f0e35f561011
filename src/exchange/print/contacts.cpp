#include "exchange/print/contacts.h"

#include <cmath>

#include "exchange/cubes/shape_shells.h"
#include "exchange/print/aabb_tree.h"

namespace fieldstone::exchange {
namespace {

Aabb seen_from_above(Aabb box) {
    box.low.y = 0;
    box.high.y = 0;
    return box;
}

/// A triangle of a cube or a shell, as the rectangle around it.
struct ContactFace {
    Aabb bounds;
    glm::vec3 outwards{};  ///< along an axis
    std::uint32_t component = 0;
};

ContactFace contact_face_of(const SolidPart& part, std::size_t triangle) {
    const SolidFacet facet = part.facet(triangle);
    const glm::dvec3 area = facet.area();
    const int axis = longest_axis(area);
    ContactFace face{.bounds = facet.bounds(), .component = part.components[triangle]};
    face.outwards[axis] = area[axis] > 0 ? 1 : -1;
    return face;
}

/// The part of a cell's face that a shell's triangle covers, less a margin so that it meets nothing beside it. It is
/// empty unless the whole triangle has been pushed through that face.
Aabb contact_patch_of(const ContactFace& face, float gap) {
    const int axis = longest_axis(face.outwards);
    const float plane = std::round(face.bounds.low[axis]);
    for (const float height : {face.bounds.low[axis], face.bounds.high[axis]}) {
        if (std::abs((height - plane) * face.outwards[axis] / gap - shell_reach) > 1.5f) {  // a corner moves by one gap
            return {};
        }
    }
    const float margin = (2 * shell_reach + 0.5f) * gap;
    const glm::vec3 centre = (face.bounds.low + face.bounds.high) / 2.0f;
    Aabb reach{glm::min(face.bounds.low + margin, centre), glm::max(face.bounds.high - margin, centre)};
    reach.low[axis] = plane - margin;
    reach.high[axis] = plane + margin;
    return reach;
}

}  // namespace

void join_cavities(const Solid& solid, std::span<const Cavity> cavities, DisjointSets& components) {
    if (cavities.empty()) {
        return;
    }
    struct Roof {
        double height = std::numeric_limits<double>::max();
        std::uint32_t component = 0;
    };
    std::vector<Aabb> rays(cavities.size());
    std::vector<Roof> roofs(cavities.size());
    for (std::size_t i = 0; i < cavities.size(); ++i) {
        rays[i] = seen_from_above({cavities[i].ceiling, cavities[i].ceiling});
        roofs[i].component = cavities[i].root;
    }
    const AabbTree tree(rays);
    std::vector<std::uint32_t> below;
    const auto try_as_roof = [&](const SolidFacet& facet, std::uint32_t component) {
        const Aabb bounds = facet.bounds();
        tree.find(seen_from_above(bounds), below);
        for (const std::uint32_t i : below) {
            const glm::dvec3 from = cavities[i].ceiling;
            const double reach = bounds.high.y + 1 - from.y;
            if (reach < 1 || bounds.low.y > roofs[i].height || components.root_of(component) == cavities[i].root) {
                continue;
            }
            const std::optional<double> along = facet.crossing(from, from + glm::dvec3(0, reach, 0));
            if (along && from.y + *along * reach < roofs[i].height) {
                roofs[i] = {from.y + *along * reach, component};
            }
        }
    };
    solid([&](const SolidPart& part) {
        for (std::size_t triangle = 0; triangle < part.first_shell(); ++triangle) {
            if (const SolidFacet facet = part.facet(triangle); facet.area().y > 0) {
                try_as_roof(facet, part.components[triangle]);
            }
        }
    });
    for (std::size_t i = 0; i < cavities.size(); ++i) {
        components.join(cavities[i].root, roofs[i].component);
    }
}

void join_shells(const Solid& solid, float gap, DisjointSets& components) {
    std::vector<ContactFace> faces;
    std::vector<Aabb> reaches;
    solid([&](const SolidPart& part) {
        for (std::size_t triangle = part.first_shell(); triangle < part.triangles(); ++triangle) {
            const ContactFace face = contact_face_of(part, triangle);
            if (const Aabb reach = contact_patch_of(face, gap); !reach.is_empty()) {
                faces.push_back(face);
                reaches.push_back(reach);
            }
        }
    });
    const AabbTree tree(reaches);
    std::vector<std::uint32_t> near;
    solid([&](const SolidPart& part) {
        for (std::size_t triangle = 0; triangle < part.triangles(); ++triangle) {
            const ContactFace face = contact_face_of(part, triangle);
            tree.find(face.bounds, near);
            for (const std::uint32_t i : near) {
                if (faces[i].outwards == -face.outwards) {
                    components.join(faces[i].component, face.component);
                }
            }
        }
    });
}

}  // namespace fieldstone::exchange
