#pragma once

#include <mutex>

#include "fieldstone/terrain.h"
#include "store/save.h"

namespace fieldstone::edit {

/// Whether a recipe's rules or models have blocks that join their neighbours. What a program's own generator makes is
/// not known, and does not count. The terrain is asked for only if the recipe has models.
[[nodiscard]] bool makes_joining_blocks(const Recipe& recipe, const std::function<Terrain()>& terrain);

/// The terrain of a save's recipe, compiled when it is first needed and kept until the recipe changes. Placing a fence
/// asks for it, and cannot wait for a compiler each time. Any thread may use it.
class LatestTerrain {
public:
    /// Nothing if this program cannot compile the recipe.
    [[nodiscard]] std::optional<Terrain> of(const store::Save& save, std::string_view simd);

    /// See `makes_joining_blocks`.
    [[nodiscard]] bool has_joining_blocks(const store::Save& save, std::string_view simd);

private:
    void follow(const store::Save& save, std::string_view simd);

    std::mutex mutex_;
    std::optional<std::uint64_t> recipe_count_;
    std::optional<Terrain> terrain_;
    bool has_joining_blocks_ = false;
};

}  // namespace fieldstone::edit
