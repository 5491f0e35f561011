#include "exchange/print/editable_solid.h"

#include <algorithm>
#include <utility>

#include "exchange/print/disjoint_sets.h"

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

/// A triangle must not turn over, and may be a sliver only if it was a worse one.
bool EditableSolid::keeps_shapes(Collapse collapse) const {
    return std::ranges::all_of(fans_[collapse.from], [&](const Fans::Blade& blade) {
        if (collapse.removes(blade)) {
            return true;
        }
        const SolidFacet before = facet(collapse.before(blade));
        const SolidFacet after = facet(collapse.after(blade));
        return glm::dot(before.normal(), after.normal()) > least_agreement_of_normals &&
               (after.height() >= least_height_ || after.height() >= before.height());
    });
}

/// The link condition: the ends of the edge share only two neighbours, and are not on a tetrahedron.
bool EditableSolid::keeps_topology(Collapse collapse) const {
    const auto is_shared = [&](const Fans::Blade& blade) { return along(blade.next, collapse.to) != nullptr; };
    return std::ranges::count_if(fans_[collapse.from], is_shared) == 2 &&
           fans_[collapse.from].size() + fans_[collapse.to].size() > 6;
}

/// Whether a new triangle would lie folded on a neighbour.
bool EditableSolid::folds(Collapse collapse) const {
    const auto normal_beside = [&](std::uint32_t first, std::uint32_t second) {
        const Fans::Blade* beside = along(first, second);
        CornerIds corners{first, second, beside->previous};
        if (std::ranges::count(corners, collapse.to) > 0) {
            // This triangle vanishes, so the neighbour is the one beyond its edge from `to`.
            const std::uint32_t tip = first == collapse.from ? second : first;
            beside = first == collapse.from ? along(collapse.to, tip) : along(tip, collapse.to);
            corners = triangles_[beside->triangle];
        }
        std::ranges::replace(corners, collapse.from, collapse.to);
        return facet(corners).normal();
    };
    return std::ranges::any_of(fans_[collapse.from], [&](const Fans::Blade& blade) {
        if (collapse.removes(blade)) {
            return false;
        }
        const glm::dvec3 normal = facet(collapse.after(blade)).normal();
        const CornerIds outer = triangles_[along(blade.previous, blade.next)->triangle];
        return glm::dot(normal, facet(outer).normal()) < agreement_of_folded ||
               glm::dot(normal, normal_beside(blade.next, collapse.from)) < agreement_of_folded ||
               glm::dot(normal, normal_beside(collapse.from, blade.previous)) < agreement_of_folded;
    });
}

/// The old and the new triangles together are closed. A ray from a point between them crosses an odd number.
bool EditableSolid::passes_over(Collapse collapse, glm::dvec3 point) const {
    bool is_between = false;
    for (const Fans::Blade& blade : fans_[collapse.from]) {
        is_between ^= facet(collapse.before(blade)).is_on_ray_from(point);
        is_between ^= !collapse.removes(blade) && facet(collapse.after(blade)).is_on_ray_from(point);
    }
    return is_between;
}

bool EditableSolid::meets_others(Collapse collapse) {
    const std::vector<Fans::Blade>& fan = fans_[collapse.from];
    Aabb reach{positions_[collapse.from], positions_[collapse.from]};
    for (const Fans::Blade& blade : fan) {
        reach.add(positions_[blade.next]);
    }
    tree_.find(reach, found_);
    for (const std::uint32_t triangle : found_) {
        CornerIds other = triangles_[triangle];
        const bool is_moved = std::ranges::count(other, collapse.from) > 0;
        if (is_removed_[triangle] || (is_moved && std::ranges::count(other, collapse.to) > 0)) {
            continue;
        }
        std::ranges::replace(other, collapse.from, collapse.to);
        const Aabb bounds = facet(other).bounds();
        const auto crosses = [&](const Fans::Blade& blade) {
            const CornerIds corners = collapse.after(blade);
            return !collapse.removes(blade) && facet(corners).bounds().overlaps(bounds) &&
                   triangles_cross(positions_, corners, other);
        };
        if (std::ranges::any_of(fan, crosses) ||
            (surfaces_[other[0]] != surfaces_[collapse.from] && passes_over(collapse, positions_[other[0]]))) {
            return true;
        }
    }
    return false;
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
    if (!keeps_shapes(collapse) || !keeps_topology(collapse) || folds(collapse)) {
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
