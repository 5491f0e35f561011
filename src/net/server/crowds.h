#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "net/protocol/limits.h"

namespace fieldstone::net {

/// A player as another sees them.
struct Seen {
    double squared_distance = 0;
    std::string_view entry;  ///< of `Sightings`
};

/// Chooses the poses that a client gets in one turn, and returns whether they are still all. In a crowd, half of
/// `limits::poses_per_tick` goes to the nearest players, and the other half pays for a whole list every few turns.
[[nodiscard]] inline bool thin_out(std::vector<Seen>& seen, std::uint64_t turn) {
    constexpr std::size_t half = limits::poses_per_tick / 2;
    if (seen.size() <= limits::poses_per_tick || turn % ((seen.size() - 1) / half) == 0) {
        return true;
    }
    std::ranges::nth_element(seen, seen.begin() + half, {}, &Seen::squared_distance);
    seen.resize(half);
    return false;
}

}  // namespace fieldstone::net
