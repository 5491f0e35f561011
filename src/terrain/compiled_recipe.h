#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fieldstone/terrain.h"
#include "formula/evaluate/evaluator.h"
#include "voxel/far_columns.h"

namespace fieldstone::terrain {

class ChunkSource;
class FarGenerator;
class HeightSampler;
class SurfaceSampler;
struct FormulaTerrain;

/// Saves record this number. One number must give the same blocks for good; an engine that differs takes the next.
inline constexpr int generator_version = 1;

/// What a recipe has chosen of a camera.
struct Viewpoint {
    std::optional<glm::dvec3> eye;
    std::optional<Look> look;
};

/// What happens when a program's own generator fails. Formulas cannot fail once they are compiled.
enum class OnFailure : std::uint8_t {
    throw_error,
    leave_air,  ///< the terrain's first failure is logged
};

using HeightSamplerFactory = std::function<std::unique_ptr<HeightSampler>()>;

/// A recipe with its parameters and its seed compiled in: all that the engine asks of a terrain. The implementations
/// are `FormulaTerrain` and `CustomTerrain`.
///
/// It never changes, and any thread may use it. The generators and samplers that it makes hold scratch memory, so each
/// belongs to one thread, and the compiled recipe must outlive them.
struct CompiledRecipe {
    CompiledRecipe() = default;
    CompiledRecipe& operator=(const CompiledRecipe&) = delete;
    virtual ~CompiledRecipe() = default;

    /// The exact blocks. `ChunkGenerator` is the way to use the result.
    [[nodiscard]] virtual std::unique_ptr<ChunkSource> make_chunk_source(formula::Skipping skipping,
                                                                         OnFailure on_failure) const = 0;

    /// The levels of detail. A failure leaves air.
    [[nodiscard]] virtual std::unique_ptr<FarGenerator> make_far_generator() const = 0;

    /// The heights of the relief, counted from `base`. The samplers share what this prepares. A failure leaves air.
    [[nodiscard]] virtual HeightSamplerFactory prepare_heights(int base) const = 0;

    /// The view of a map onto some heights. Its pixels are `stride` blocks wide. A failure throws `Error`.
    [[nodiscard]] virtual std::unique_ptr<SurfaceSampler> make_surface_sampler(Extent heights, double stride) const = 0;

    /// Where a player starts if the recipe has no `spawn.at`. A failure throws `Error`.
    [[nodiscard]] virtual Spawn choose_spawn() const = 0;

    /// A copy that plants none of the recipe's `[[trees]]`.
    [[nodiscard]] virtual std::unique_ptr<const CompiledRecipe> without_trees() const = 0;

    /// The formulas, for what only they can tell: the surface between blocks, and single trees. Null if there are none.
    [[nodiscard]] virtual const FormulaTerrain* formulas() const { return nullptr; }

    /// The memory of what is kept so as not to compute it again, such as river networks.
    [[nodiscard]] virtual std::size_t cache_bytes() const { return 0; }

    /// Sets how far those caches may grow. No block depends on it.
    virtual void limit_caches(std::size_t /*bytes*/) const {}

    std::vector<std::string> source_files;  ///< the files that the recipe was read from, which no export may replace
    int period = 0;                         ///< coordinates are reduced modulo this, unless it is 0
    Viewpoint start;
    Viewpoint thumbnail;
    int thumbnail_view = 256;
    Sky sky;

protected:
    CompiledRecipe(const CompiledRecipe&) = default;
};

}  // namespace fieldstone::terrain
