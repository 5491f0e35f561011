#pragma once

#include "formula/drainage/regions.h"
#include "formula/drainage/shared_cache.h"
#include "formula/drainage/streams.h"

namespace fieldstone::formula {

/// The rivers of one height term over the endless plane. They are computed a region at a time, when a sheet is first
/// asked for, and are the same in any order. Any thread may use the network.
class RiverNetwork {
public:
    /// Nothing is drained beyond this many cells from the origin, which no world reaches.
    static constexpr int extent = 1 << 28;

    static constexpr std::size_t usual_cache_bytes = std::size_t{32} << 20;

    explicit RiverNetwork(const DrainageSettings& settings);

    [[nodiscard]] const DrainageSettings& settings() const { return settings_; }

    /// The streams around a square of `RiverSheet::cells`, or null if it is all sea. Every call must have a source of
    /// the same heights.
    [[nodiscard]] std::shared_ptr<const RiverSheet> sheet(glm::ivec2 square, const HeightSource& source);

    [[nodiscard]] std::size_t cache_bytes() const;

    /// The limit changes only how much is computed again.
    void limit_cache(std::size_t bytes);

private:
    using Region = std::vector<PlacedStream>;

    /// Calls `visit(coarse_cell, owner)` for a rectangle of coarse cells, with the tile whose region has each.
    template <typename Visit>
    void for_each_owner(glm::ivec2 first, glm::ivec2 last, const HeightSource& source, Visit visit);

    [[nodiscard]] Region make_region(glm::ivec2 tile, const HeightSource& source);
    [[nodiscard]] std::shared_ptr<const RiverSheet> make_sheet(glm::ivec2 square, const HeightSource& source);

    DrainageSettings settings_;
    SharedCache<RegionMap> maps_;
    SharedCache<Region> regions_;
    SharedCache<RiverSheet> sheets_;
};

}  // namespace fieldstone::formula
