#pragma once

// Where a solid goes in a printer's space, and how large it is there.

#include "exchange/print/solid.h"
#include "formats/mesh/print_source.h"

namespace fieldstone::exchange {

/// Slicers have Z up: our x is their X, our y is their Z, and our z runs against their Y.
class PrintFrame {
public:
    /// With a size to fit, the solid's `bounds` start at the origin. Otherwise the box does.
    PrintFrame(const ExportJob& job, const Aabb& bounds);

    /// The millimetres of a block.
    [[nodiscard]] double scale() const { return scale_; }

    [[nodiscard]] glm::dvec3 point(glm::dvec3 at) const {
        return scale_ * glm::dvec3(at.x - extent_.low.x, extent_.high.z - at.z, at.y - extent_.low.y);
    }

    [[nodiscard]] glm::dvec3 size(const Aabb& bounds) const {
        return scale_ * glm::dvec3(bounds.size().x, bounds.size().z, bounds.size().y);
    }

    /// The solid as the input of a writer. Both it and the frame must outlive the source.
    [[nodiscard]] formats::PrintSource source_of(const Solid& solid) const;

private:
    Aabb extent_;
    double scale_;
};

/// The job's wall in blocks, for an object whose longest side is so many blocks.
[[nodiscard]] double wall_in_blocks(const ExportOptions& options, double longest_side);

/// The longest side of the sheet that the job's wall makes of a surface with these bounds, which the box clips.
[[nodiscard]] double longest_side_of_sheet(const ExportJob& job, const Aabb& surface);

}  // namespace fieldstone::exchange
