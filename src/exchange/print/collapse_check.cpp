#include "exchange/print/collapse_check.h"

#include <algorithm>
#include <utility>

#include "exchange/print/aabb_tree.h"

namespace fieldstone::exchange {

CollapseCheck::CollapseCheck(const PatchContext& context)
    : near_(context), old_fans_(near_.mesh.positions.size(), near_.mesh.triangles) {
    old_normals_.reserve(near_.mesh.triangles.size());
    for (const CornerIds& corners : near_.mesh.triangles) {
        old_normals_.push_back(facet(corners).normal());
    }
    const auto is_in_patch = [&](const Fans::Blade& blade) { return blade.triangle < near_.patch_triangles; };
    for (std::uint32_t vertex = 0; vertex < near_.mesh.positions.size(); ++vertex) {
        if (std::ranges::any_of(old_fans_.around(vertex), is_in_patch)) {
            patch_vertices_.push_back(vertex);
            is_closed_ &= std::ranges::all_of(old_fans_.around(vertex), is_in_patch);
        }
    }
}

std::vector<CornerIds> CollapseCheck::with_others(std::span<const CornerIds> patch) const {
    std::vector<CornerIds> all(patch.begin(), patch.end());
    all.insert(all.end(), near_.others().begin(), near_.others().end());
    return all;
}

bool CollapseCheck::is_new(const CornerIds& corners) const {
    const Fans::Blade* const old = old_fans_.along(corners[0], corners[1]);
    return old == nullptr || old->previous != corners[2];
}

CornerIds CollapseCheck::from_longest_edge(CornerIds corners) const {
    const SolidFacet at = facet(corners);
    const int first =
        longest_axis({glm::distance(at[0], at[1]), glm::distance(at[1], at[2]), glm::distance(at[2], at[0])});
    return {corners[first], corners[(first + 1) % 3], corners[(first + 2) % 3]};
}

bool CollapseCheck::is_sliver(const CornerIds& corners) const {
    return facet(corners).height() < near_.least_height;
}

void CollapseCheck::flip_slivers(std::vector<CornerIds>& patch) const {
    constexpr int most_passes = 8;
    std::vector<bool> is_changed(near_.mesh.positions.size());
    bool has_flipped = true;
    for (int pass = 0; pass < most_passes && std::exchange(has_flipped, false); ++pass) {
        std::optional<Fans> fans;  // they stay true at the vertices that have not changed
        is_changed.assign(is_changed.size(), false);
        for (CornerIds& corners : patch) {
            if (!is_new(corners) || !is_sliver(corners)) {
                continue;
            }
            if (!fans) {
                fans.emplace(is_changed.size(), with_others(patch));
            }
            const auto [a, b, c] = from_longest_edge(corners);
            const Fans::Blade* const beyond = fans->along(b, a);
            if (is_changed[a] || is_changed[c] || beyond == nullptr || beyond->triangle >= patch.size() ||
                beyond->previous == c || fans->along(c, beyond->previous) != nullptr) {
                continue;
            }
            const std::uint32_t d = beyond->previous;
            corners = {c, a, d};
            patch[beyond->triangle] = {c, d, b};
            is_changed[a] = is_changed[b] = is_changed[c] = is_changed[d] = has_flipped = true;
        }
    }
}

/// A triangle must face roughly as the surface did at each of its corners, and must not lie folded on a neighbour.
bool CollapseCheck::is_flipped(const CornerIds& corners, std::span<const CornerIds> all, const Fans& fans) const {
    const glm::dvec3 normal = facet(corners).normal();
    const auto agrees = [&](const Fans::Blade& old) {
        return glm::dot(normal, old_normals_[old.triangle]) > least_agreement_of_normals;
    };
    for (std::size_t i = 0; i < 3; ++i) {
        const Fans::Blade* const beside = fans.along(corners[(i + 1) % 3], corners[i]);
        if (beside == nullptr || glm::dot(normal, facet(all[beside->triangle]).normal()) < agreement_of_folded ||
            std::ranges::none_of(old_fans_.around(corners[i]), agrees)) {
            return true;
        }
    }
    return false;
}

std::vector<std::uint32_t> CollapseCheck::crossed_vertices(std::span<const CornerIds> all) const {
    std::vector<Aabb> boxes(all.size());
    std::vector<bool> are_new(all.size());
    for (std::size_t triangle = 0; triangle < all.size(); ++triangle) {
        boxes[triangle] = facet(all[triangle]).bounds();
        are_new[triangle] = is_new(all[triangle]);
    }
    const AabbTree tree(boxes);
    std::vector<std::uint32_t> crossed;
    std::vector<std::uint32_t> found;
    for (std::size_t triangle = 0; triangle < all.size(); ++triangle) {
        if (!are_new[triangle]) {
            continue;
        }
        const auto crosses = [&](std::uint32_t other) {
            const bool is_tried = are_new[other] && other <= triangle;
            return !is_tried && triangles_cross(near_.mesh.positions, all[triangle], all[other]);
        };
        tree.find(boxes[triangle], found);
        if (std::ranges::any_of(found, crosses)) {
            crossed.insert(crossed.end(), all[triangle].begin(), all[triangle].end());
        }
    }
    return crossed;
}

/// Whether the patch still has the solid on the same side, and each other surface too.
bool CollapseCheck::keeps_sides(std::span<const CornerIds> patch) const {
    const auto volume_within = [&](std::span<const CornerIds> triangles) {
        double volume = 0;
        for (const CornerIds& corners : triangles) {
            volume += facet(corners).volume();
        }
        return volume;
    };
    // The old and the new patch together are closed. A ray from a point between them crosses an odd number of
    // triangles.
    const auto is_passed_over = [&](glm::dvec3 point) {
        const auto is_crossed = [&](const CornerIds& corners) { return facet(corners).is_on_ray_from(point); };
        return (std::ranges::count_if(patch, is_crossed) + std::ranges::count_if(near_.patch(), is_crossed)) % 2 == 1;
    };
    return (!is_closed_ || volume_within(patch) * volume_within(near_.patch()) > 0) &&
           std::ranges::none_of(near_.other_surfaces, is_passed_over);
}

CollapseFlaws CollapseCheck::flaws_of(std::span<const CornerIds> patch) const {
    const std::vector<CornerIds> all = with_others(patch);
    const Fans fans(near_.mesh.positions.size(), all);
    CollapseFlaws flaws;
    std::size_t lost_vertices = 0;
    for (const std::uint32_t vertex : patch_vertices_) {
        if (fans.around(vertex).empty()) {
            ++lost_vertices;
        } else if (!fans.is_manifold_at(vertex)) {
            flaws.vertices.push_back(vertex);
        }
    }
    for (const CornerIds& corners : patch) {
        if (is_new(corners) && (is_sliver(corners) || is_flipped(corners, all, fans))) {
            flaws.vertices.insert(flaws.vertices.end(), corners.begin(), corners.end());
        }
    }
    if (flaws.vertices.empty()) {  // this is the costly test
        flaws.vertices = crossed_vertices(all);
    }
    if (flaws.vertices.empty()) {
        // By Euler's formula, a surface that keeps its topology loses two triangles with each vertex.
        flaws.has_changed_topology = near_.patch_triangles - patch.size() != 2 * lost_vertices || !keeps_sides(patch);
    }
    return flaws;
}

}  // namespace fieldstone::exchange
