#pragma once

// The marks that tools draw in the world: the handles of a box, and the ring of a brush.

#include "fieldstone/physics.h"
#include "sandbox/ghost.h"
#include "sandbox/tools/dragging.h"

namespace fieldstone::sandbox {

/// The middle of a face of a box.
[[nodiscard]] glm::dvec3 handle_position(const Box& box, Face face);

/// The handle nearest to a ray, if it is within so many of its widths. The ray's direction has a length of 1.
[[nodiscard]] std::optional<Face> handle_under(const Box& box, const Ray& ray, double widths = 1.2);

/// A drag of one of a box's handles, which begins with the ray `first`.
class HandleDrag {
public:
    HandleDrag(const Box& box, Face face, const Ray& first)
        : first_(box), face_(face), drag_(first, handle_position(box, face), face) {}

    /// The box as it was at the start.
    [[nodiscard]] const Box& first() const { return first_; }

    /// The box with the face moved outwards, or inwards until one layer is left.
    [[nodiscard]] Box pulled(const Ray& ray) const;

private:
    Box first_;
    Face face_;
    AxisDrag drag_;
};

/// A cube for each face, in the colour of its axis. They are drawn just before the eye, so that nothing hides them.
[[nodiscard]] std::vector<Ghost> handles_of(const Box& box, glm::dvec3 eye, std::optional<Face> lit);

/// A level circle on top of a block, as wide as a brush.
[[nodiscard]] Ghost ring_around(BlockPos centre, int radius);

}  // namespace fieldstone::sandbox
