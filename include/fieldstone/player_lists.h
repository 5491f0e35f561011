#pragma once

// The lists that a site keeps for each player.

#include <cstddef>
#include <cstdint>
#include <string>

#include <glm/vec3.hpp>

namespace fieldstone {

/// A step that a player can undo or redo.
struct HistoryStep {
    std::uint64_t number = 0;  ///< among that player's steps, from 1
    std::string label;         ///< such as "fill"
    bool is_undone = false;

    friend bool operator==(const HistoryStep&, const HistoryStep&) = default;
};

/// A place that a player has marked, to return to.
struct NamedPlace {
    static constexpr std::size_t most = 100;         ///< for one player in one world
    static constexpr std::size_t longest_name = 64;  ///< in bytes

    std::string name;
    glm::dvec3 feet{};
    double yaw = 0;
    double pitch = 0;
    bool is_flying = false;

    friend bool operator==(const NamedPlace&, const NamedPlace&) = default;
};

}  // namespace fieldstone
