#include "exchange/print/editable_solid.h"

#include <algorithm>
#include <utility>

#include "exchange/simplify/disjoint_sets.h"

namespace fieldstone::exchange {

EditableSolid::EditableSolid(const Submesh& mesh, double least_height)
    : positions_(mesh.positions), least_height_(least_height), fans_(positions_.size()), volumes_(positions_.size()) {
    DisjointSets connected(positions_.size());
    for (const CornerIds& corners : mesh.triangles) {
        connected.join(corners[0], corners[1]);
        connected.join(corners[0], corners[2]);
    }
    surfaces_ = connected.labels();
    for (const CornerIds& corners : mesh.triangles) {
        volumes_[surfaces_[corners[0]]] += facet(corners).volume();
    }
    index(mesh.triangles);
}

void EditableSolid::index(std::vector<CornerIds> triangles) {
    triangles_ = std::move(triangles);
    count_ = triangles_.size();
    is_removed_.assign(count_, false);
    for (std::vector<Fans::Blade>& fan : fans_) {
        fan.clear();
    }
    std::vector<Aabb> boxes(count_);
    for (std::uint32_t triangle = 0; triangle < count_; ++triangle) {
        const auto [a, b, c] = triangles_[triangle];
        fans_[a].push_back({triangle, b, c});
        fans_[b].push_back({triangle, c, a});
        fans_[c].push_back({triangle, a, b});
        boxes[triangle] = facet(triangles_[triangle]).bounds();
    }
    tree_ = AabbTree(boxes);
}

std::vector<CornerIds> EditableSolid::triangles() const {
    std::vector<CornerIds> left;
    left.reserve(count_);
    for (std::size_t triangle = 0; triangle < triangles_.size(); ++triangle) {
        if (!is_removed_[triangle]) {
            left.push_back(triangles_[triangle]);
        }
    }
    return left;
}

const Fans::Blade* EditableSolid::along(std::uint32_t from, std::uint32_t to) const {
    const auto blade = std::ranges::find(fans_[from], to, &Fans::Blade::next);
    return blade == fans_[from].end() ? nullptr : &*blade;
}

/// A triangle must face as it did, or as the whole fan did. It may be a sliver only if the fan had a worse one.
bool EditableSolid::keeps_shapes(Collapse collapse) const {
    glm::dvec3 outwards(0);
    double least_height = least_height_;
    for (const Fans::Blade& blade : fans_[collapse.from]) {
        outwards += facet(collapse.before(blade)).area();
        least_height = std::min(least_height, facet(collapse.before(blade)).height());
    }
    return std::ranges::all_of(fans_[collapse.from], [&](const Fans::Blade& blade) {
        if (collapse.removes(blade)) {
            return true;
        }
        const SolidFacet after = facet(collapse.after(blade));
        const glm::dvec3 normal = after.normal();
        return after.height() >= least_height &&
               (glm::dot(normal, outwards) > least_agreement_of_normals * glm::length(outwards) ||
                glm::dot(normal, facet(collapse.before(blade)).normal()) > least_agreement_of_normals);
    });
}

/// The link condition: the ends of the edge share only two neighbours, and are not on a tetrahedron.
bool EditableSolid::keeps_topology(Collapse collapse) const {
    const auto is_shared = [&](const Fans::Blade& blade) { return along(blade.next, collapse.to) != nullptr; };
    return std::ranges::count_if(fans_[collapse.from], is_shared) == 2 &&
           fans_[collapse.from].size() + fans_[collapse.to].size() > 6;
}

/// Whether more triangles would lie folded on a neighbour than do now.
bool EditableSolid::adds_folds(Collapse collapse) const {
    const auto is_folded = [&](const CornerIds& a, const CornerIds& b) {
        return glm::dot(facet(a).normal(), facet(b).normal()) < agreement_of_folded ? 1 : 0;
    };
    const auto beyond = [&](const Fans::Blade& blade) {
        return triangles_[along(blade.previous, blade.next)->triangle];
    };
    // What takes a triangle's place beside its neighbours in the fan.
    const auto successor = [&](const Fans::Blade& blade) {
        return collapse.removes(blade) ? beyond(blade) : collapse.after(blade);
    };
    int added = 0;
    for (const Fans::Blade& blade : fans_[collapse.from]) {
        const Fans::Blade& next = *along(collapse.from, blade.previous);
        added -=
            is_folded(collapse.before(blade), beyond(blade)) + is_folded(collapse.before(blade), collapse.before(next));
        added += collapse.removes(blade) ? 0 : is_folded(collapse.after(blade), beyond(blade));
        added += blade.previous == collapse.to ? 0 : is_folded(successor(blade), successor(next));
    }
    return added > 0;
}

/// The old and the new triangles together are closed. A ray from a point between them crosses an odd number.
bool EditableSolid::passes_over(Collapse collapse, glm::dvec3 point) const {
    int count = 0;
    for (const Fans::Blade& blade : fans_[collapse.from]) {
        count += facet(collapse.before(blade)).is_on_ray_from(point) ? 1 : 0;
        count += !collapse.removes(blade) && facet(collapse.after(blade)).is_on_ray_from(point) ? 1 : 0;
    }
    return count % 2 == 1;
}

/// How often the triangles around `from` cross those that were found, before or after the collapse.
int EditableSolid::crossings(Collapse collapse, bool is_after) const {
    int count = 0;
    for (const Fans::Blade& blade : fans_[collapse.from]) {
        if (is_after && collapse.removes(blade)) {
            continue;
        }
        const CornerIds corners = is_after ? collapse.after(blade) : collapse.before(blade);
        const Aabb bounds = facet(corners).bounds();
        for (const std::uint32_t triangle : found_) {
            CornerIds other = triangles_[triangle];
            std::ranges::replace(other, collapse.from, corners[0]);
            const bool vanishes = std::ranges::count(other, corners[0]) > 1;
            count += !vanishes && facet(other).bounds().overlaps(bounds) && triangles_cross(positions_, corners, other)
                         ? 1
                         : 0;
        }
    }
    return count;
}

bool EditableSolid::meets_others(Collapse collapse) {
    Aabb reach{positions_[collapse.from], positions_[collapse.from]};
    for (const Fans::Blade& blade : fans_[collapse.from]) {
        reach.add(positions_[blade.next]);
    }
    tree_.find(reach, found_);
    std::erase_if(found_, [&](std::uint32_t triangle) -> bool { return is_removed_[triangle]; });
    const int after = crossings(collapse, true);
    return (after > 0 && after > crossings(collapse, false)) ||
           std::ranges::any_of(found_, [&](std::uint32_t triangle) {
               const std::uint32_t vertex = triangles_[triangle][0];
               return surfaces_[vertex] != surfaces_[collapse.from] && passes_over(collapse, positions_[vertex]);
           });
}

double EditableSolid::added_volume(Collapse collapse) const {
    double volume = 0;
    for (const Fans::Blade& blade : fans_[collapse.from]) {
        volume += facet(collapse.after(blade)).volume() - facet(collapse.before(blade)).volume();
    }
    return volume;
}

void EditableSolid::apply(Collapse collapse) {
    for (const Fans::Blade& blade : std::exchange(fans_[collapse.from], {})) {
        if (collapse.removes(blade)) {
            is_removed_[blade.triangle] = true;
            --count_;
            for (const std::uint32_t vertex : {blade.next, blade.previous}) {
                fans_[vertex].erase(std::ranges::find(fans_[vertex], blade.triangle, &Fans::Blade::triangle));
            }
            continue;
        }
        triangles_[blade.triangle] = collapse.after(blade);
        tree_.enlarge(blade.triangle, positions_[collapse.to]);
        fans_[collapse.to].push_back(blade);
        std::ranges::find(fans_[blade.next], blade.triangle, &Fans::Blade::triangle)->previous = collapse.to;
        std::ranges::find(fans_[blade.previous], blade.triangle, &Fans::Blade::triangle)->next = collapse.to;
    }
    if (count_ < triangles_.size() / 3 * 2) {  // the tree has become loose
        index(triangles());
    }
}

bool EditableSolid::try_collapse(std::uint32_t from, std::uint32_t to) {
    const Collapse collapse{from, to};
    if (!keeps_shapes(collapse) || !keeps_topology(collapse) || adds_folds(collapse)) {
        return false;
    }
    double& volume = volumes_[surfaces_[from]];
    const double new_volume = volume + added_volume(collapse);
    if (new_volume * volume <= 0 || meets_others(collapse)) {
        return false;
    }
    volume = new_volume;
    apply(collapse);
    return true;
}

}  // namespace fieldstone::exchange
