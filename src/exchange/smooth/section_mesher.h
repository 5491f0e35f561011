#pragma once

#include "exchange/smooth/shape.h"
#include "exchange/smooth/smooth_grid.h"

namespace fieldstone::exchange {

/// The sections of a smooth surface are columns of cells. The last on each axis may have one cell more.
inline constexpr glm::ivec3 smooth_section_cells{32, 256, 32};

[[nodiscard]] inline glm::ivec3 sections_of(const SmoothGrid& grid) {
    return glm::max((grid.cells() - 2) / smooth_section_cells + 1, 1);
}

/// The section with a number among `count` of them. y changes fastest, then x, then z.
[[nodiscard]] inline glm::ivec3 position_in(glm::ivec3 count, std::size_t number) {
    const std::size_t column = number / count.y;
    return {column % count.x, number % count.y, column / count.x};
}

/// Whether a sample shows that a large shape is thinner than a cell nearly everywhere, as noise of a block's size is.
/// Finding its thin parts would take over a hundred triangles for each cell.
[[nodiscard]] bool is_too_intricate(Shape& shape, const SmoothGrid& grid);

/// The part of a shape's surface that is in one section, without colours. Together, the sections are a closed manifold
/// once their vertices are welded. The shape is left ready for more questions about the section.
[[nodiscard]] Patch mesh_section(Shape& shape, const SmoothGrid& grid, glm::ivec3 section, bool has_bulges);

}  // namespace fieldstone::exchange
