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

    [[nodiscard]] glm::dvec2 place_of(int cell) const { return first + stride * glm::dvec2(cell % side, cell / side); }
};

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
};

}  // namespace fieldstone::terrain
