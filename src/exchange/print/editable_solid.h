#pragma once

#include "exchange/print/aabb_tree.h"
#include "exchange/print/submesh.h"

namespace fieldstone::exchange {

/// A closed manifold whose edges collapse one at a time, each only if the solid stays sound.
class EditableSolid {
public:
    /// No new triangle will be narrower than `least_height`. The mesh must outlive this object.
    EditableSolid(const Submesh& mesh, double least_height);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::vector<CornerIds> triangles() const;

    /// The triangles around a vertex. A vertex that was removed has none.
    [[nodiscard]] std::span<const Fans::Blade> around(std::uint32_t vertex) const { return fans_[vertex]; }

    /// Moves a vertex onto its neighbour, which removes two triangles. Refuses if the topology would change, a surface
    /// would turn inside out or pass over another, or there would be more slivers, flips or crossings than before.
    bool try_collapse(std::uint32_t from, std::uint32_t to);

private:
    struct Collapse {
        std::uint32_t from = 0;
        std::uint32_t to = 0;

        /// Whether a triangle around `from` is one of the two that vanish.
        [[nodiscard]] bool removes(const Fans::Blade& blade) const { return blade.next == to || blade.previous == to; }
        [[nodiscard]] CornerIds before(const Fans::Blade& blade) const { return {from, blade.next, blade.previous}; }
        [[nodiscard]] CornerIds after(const Fans::Blade& blade) const { return {to, blade.next, blade.previous}; }
    };

    [[nodiscard]] SolidFacet facet(const CornerIds& corners) const { return facet_of(positions_, corners); }
    [[nodiscard]] const Fans::Blade* along(std::uint32_t from, std::uint32_t to) const;
    [[nodiscard]] bool keeps_shapes(Collapse collapse) const;
    [[nodiscard]] bool keeps_topology(Collapse collapse) const;
    [[nodiscard]] bool adds_folds(Collapse collapse) const;
    [[nodiscard]] int crossings(Collapse collapse, bool is_after) const;
    [[nodiscard]] bool passes_over(Collapse collapse, glm::dvec3 point) const;
    [[nodiscard]] bool meets_others(Collapse collapse);
    [[nodiscard]] double added_volume(Collapse collapse) const;
    void apply(Collapse collapse);
    void index(std::vector<CornerIds> triangles);

    std::span<const glm::vec3> positions_;
    double least_height_;
    std::vector<CornerIds> triangles_;
    std::vector<bool> is_removed_;
    std::size_t count_ = 0;
    std::vector<std::vector<Fans::Blade>> fans_;
    AabbTree tree_{std::span<const Aabb>()};
    std::vector<std::uint32_t> surfaces_;  ///< for each vertex, the number of its connected surface
    std::vector<double> volumes_;          ///< within each surface
    std::vector<std::uint32_t> found_;
};

}  // namespace fieldstone::exchange
