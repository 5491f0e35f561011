#pragma once

// The separate pieces of a solid. A piece is an outer surface with its cavities, and with the shaped blocks that touch
// either.

#include "exchange/print/contacts.h"
#include "exchange/print/shared_vertices.h"

namespace fieldstone::exchange {

/// A part with what can be learnt of it before the others are known.
struct SurveyedPart {
    struct Component {
        SolidMeasures measures;
        glm::vec3 ceiling{std::numeric_limits<float>::lowest()};  ///< the highest centre of a triangle that faces down
    };

    /// `gap` is the box's `finest_detail`.
    SurveyedPart(SolidPart solid_part, float gap);

    SolidPart part;
    std::vector<Component> components;
    std::vector<std::uint64_t> balances;
};

struct Pieces {
    std::vector<SolidMeasures> measures;
    std::vector<std::uint32_t> of_components;  ///< each component's place in `measures`
    bool has_shells = false;

    /// The place of the piece with the most volume.
    [[nodiscard]] std::uint32_t largest() const;
};

/// Its memory grows with the components, and not with the triangles.
class PieceFinder {
public:
    /// Takes a solid's next part, and numbers the part's components on from those of the earlier parts.
    void add(SurveyedPart& surveyed);

    /// `solid` has the parts as `add` has left them. It is read only if there are cavities or shells.
    [[nodiscard]] Pieces finish(const Solid& solid, float gap);

private:
    [[nodiscard]] std::vector<Cavity> cavities();

    std::vector<SurveyedPart::Component> components_;
    DisjointSets joined_;
    SharedVertices shared_;
    bool has_shells_ = false;
};

}  // namespace fieldstone::exchange
