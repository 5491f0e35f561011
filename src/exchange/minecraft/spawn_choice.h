#pragma once

#include <optional>
#include <tuple>

#include "formats/minecraft/world_writing/world_column.h"

namespace fieldstone::exchange::minecraft {

/// Finds where a player starts: on the dry ground under the open sky that is nearest to the middle of a box, and on
/// bare ground if there is any. The order in which columns are offered does not matter.
class SpawnChoice {
public:
    explicit SpawnChoice(const Box& box) : middle_(box.min.x + box.max.x, box.min.z + box.max.z), top_(box.max.y) {}

    void offer(const formats::world_writing::WorldColumn& column);
    void offer(const SpawnChoice& other);

    /// The cell of the player's feet; nothing if no block was offered.
    [[nodiscard]] std::optional<BlockPos> feet() const;

    [[nodiscard]] bool is_on_ground() const { return best_ && std::get<Footing>(*best_) <= Footing::cut; }

    /// How many of the offered columns of blocks reach the top of the box.
    [[nodiscard]] std::uint64_t cut_columns() const { return cut_columns_; }

private:
    enum class Footing : std::uint8_t { bare, overgrown, cut, tree, poor };

    /// The footing, the square of the distance, and the feet's x, y and z. The least is best.
    using Rank = std::tuple<Footing, std::int64_t, int, int, int>;

    [[nodiscard]] Footing footing_at(const formats::world_writing::WorldColumn& column, int x, int z) const;
    void offer(const Rank& rank) { best_ = best_ ? std::min(*best_, rank) : rank; }

    glm::ivec2 middle_;  ///< in half blocks
    int top_;
    std::uint64_t cut_columns_ = 0;
    std::optional<Rank> best_;
};

}  // namespace fieldstone::exchange::minecraft
