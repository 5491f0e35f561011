#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "fieldstone/block.h"
#include "fieldstone/recipe.h"
#include "fieldstone/weather.h"

namespace fieldstone {

namespace terrain {
struct CompiledRecipe;
}

/// Where a player starts.
struct Spawn {
    glm::dvec3 feet{};
    Look look;
    bool on_ground = false;  ///< false if the recipe starts in flight, or has nowhere to stand near the origin
};

/// What is seen behind a terrain, and how it lights it. Colours are 0xrrggbb, by day.
struct Sky {
    std::uint32_t horizon = 0xc2dbf2;
    std::uint32_t zenith = 0x4580e0;
    bool has_sun = true;  ///< without a sun there is no night, and no clouds or shadows
    int visibility = 0;   ///< the longest view that suits the terrain; 0 for any

    bool is_open = true;  ///< otherwise there is no sky to be shut out, and all is lit alike
    int ceiling = 1024;   ///< what the recipe has above the chunks at this height keeps no sky light from below
    double ambient = 0;   ///< the share of the sky's light that reaches even sealed places

    /// For each `Season`, the height above which snow lies.
    std::array<double, 4> snow_lines{120, world_limit, 150, -world_limit};

    WeatherClimate climate{};  ///< always clear, unless the recipe says otherwise

    /// A preferred view distance, shortened to the visibility.
    [[nodiscard]] int limit_view(int view) const { return visibility > 0 && visibility < view ? visibility : view; }
};

/// What a box contains.
struct Census {
    std::uint64_t cells = 0;
    std::uint64_t solid = 0;
    std::map<std::string, std::uint64_t> blocks;  ///< the count of each block by its name, air included
    std::uint64_t hash = 0;  ///< covers the box's size and its blocks in order, but not its position
};

/// A compiled recipe: a pure function from position to block. Formulas give the same blocks on every processor and in
/// every release; fieldstone/custom_terrain.h has the rules for a program's own generator.
/// It never changes, copies share it, and any number of threads may use it at once.
class Terrain {
public:
    /// A box may touch this many chunks of 32 x 32 x 32 blocks; a cube of 5,000 blocks a side does.
    static constexpr std::uint64_t most_chunks_in_box = 1U << 22;

    /// `simd` is "auto" or one of `simd_targets()`; it changes the speed and never the blocks.
    /// Throws `Error` for a fault in a formula, an unknown target, or a generator that is missing or refuses the
    /// recipe.
    explicit Terrain(const Recipe& recipe, std::string_view simd = "auto");

    /// The instruction sets that this processor offers, best first. The last is "portable".
    [[nodiscard]] static std::vector<std::string> simd_targets();

    /// Where a player starts: where the recipe or its generator says, or else on dry ground near the origin with room
    /// to stand. Throws `Error` if a generator fails.
    [[nodiscard]] Spawn spawn() const;

    [[nodiscard]] const Sky& sky() const;

    /// After how many blocks the terrain repeats on each axis; 0 if its recipe declares no period.
    [[nodiscard]] int period() const;

    /// Counts the blocks of a box on `threads` threads, or on all the workers for 0.
    /// Throws `Error` for a box that is too large or outside the world, and if a generator fails.
    [[nodiscard]] Census census(const Box& box, int threads = 0) const;

    /// Calls `visit` for each block of the box that is not air, a chunk at a time. Throws as `census` does.
    void for_each_block(const Box& box, const std::function<void(BlockPos, Block)>& visit) const;

    /// This member is for the engine's own layers; the type is not part of the public interface.
    [[nodiscard]] const std::shared_ptr<const terrain::CompiledRecipe>& compiled() const { return compiled_; }

private:
    std::shared_ptr<const terrain::CompiledRecipe> compiled_;
};

}  // namespace fieldstone
