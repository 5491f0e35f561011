#pragma once

#include <array>
#include <limits>
#include <memory>

#include <glm/vec2.hpp>

#include "terrain/compiled_recipe.h"
#include "terrain/surface_paint.h"

namespace fieldstone::terrain {

/// A compiled recipe that is ready for finding heights near one level. It never changes.
struct HeightPlan {
    /// How far above and below `base` the search goes.
    static constexpr int reach = 4096;

    HeightPlan(std::shared_ptr<const CompiledRecipe> source, double level);

    std::shared_ptr<const CompiledRecipe> compiled;
    int base;                           ///< heights count from here, so that floats hold them anywhere in the world
    HeightSamplerFactory make_sampler;  ///< the plan must outlive the samplers
};

/// 32 x 32 columns, `stride` blocks apart.
struct HeightGrid {
    static constexpr int side = formula::row_width;

    glm::dvec2 first{};  ///< the x and z of the centre of column 0
    double stride = 1;

    /// Whether the columns are for a picture, which will ask for their paint, and can do without valleys that are far
    /// narrower than the stride.
    bool is_for_picture = false;

    [[nodiscard]] glm::dvec2 place_of(int cell) const { return first + stride * glm::dvec2(cell % side, cell / side); }

    /// The `formula::Columns::spacing` of the columns.
    [[nodiscard]] double spacing() const { return is_for_picture ? stride : 0; }
};

[[nodiscard]] inline double value_in(formula::Rows rows, int cell) {
    return rows.row(cell / HeightGrid::side)[cell % HeightGrid::side];
}

/// The river next to a column, which may be too narrow for any column to meet. Lengths are in strides of the grid.
struct ColumnStream {
    /// A river further away than this runs through none of the squares around the column.
    static constexpr float far = 1.5f;

    glm::vec2 to_middle{};  ///< the way along x and z to the river's middle
    float distance = far;   ///< to its bank
    float half_width = 0;   ///< 0 if there is no river
};

using Streams = std::array<ColumnStream, formula::layer_cells>;

/// One height above `HeightPlan::base` for each column of a grid, row by row; NaN where there is none.
using Heights = std::array<float, formula::layer_cells>;

inline constexpr float no_height = std::numeric_limits<float>::quiet_NaN();

/// Finds where the columns of a grid first meet ground or water. Each thread needs its own.
class HeightSampler {
public:
    HeightSampler() = default;
    HeightSampler(const HeightSampler&) = delete;
    HeightSampler& operator=(const HeightSampler&) = delete;
    virtual ~HeightSampler() = default;

    /// Chooses the columns that the other calls are about.
    virtual void bind(const HeightGrid& grid) = 0;

    /// The top of the highest ground.
    [[nodiscard]] virtual Heights ground() = 0;

    /// The bottom of the lowest ground.
    [[nodiscard]] virtual Heights underside() = 0;

    /// The top of the water that lies above `ground`.
    [[nodiscard]] virtual Heights water(const Heights& ground) = 0;

    /// What the top of `ground` is made of.
    [[nodiscard]] virtual Paints top_paint(const Heights& ground) = 0;

    /// What the `underside` is made of.
    [[nodiscard]] virtual Paints underside_paint(const Heights& ground, const Heights& underside) = 0;

    /// The rivers between the columns, as far as the terrain can tell of any.
    [[nodiscard]] virtual Streams streams() { return {}; }
};

}  // namespace fieldstone::terrain
