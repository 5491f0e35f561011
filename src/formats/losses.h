#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

namespace fieldstone::formats {

/// What an import could not take from a file as it is.
struct Losses {
    using Counts = std::map<std::string, std::uint64_t, std::less<>>;

    std::set<std::string, std::less<>> unmatched;  ///< the names of blocks whose look is a guess
    Counts invisible_blocks;                       ///< by name: barriers and the like, which become air
    Counts entities;                               ///< by name
    std::set<std::string> others;                  ///< anything else that is left out, such as "biomes"

    std::uint64_t damaged_chunks = 0;  ///< the chunks of a world that were skipped
    std::set<std::string> damage;      ///< for some of those: where each is, and what is wrong with it

    void add_damage(std::string place_and_cause);
    void add(const Losses& more);

    /// Lines for the user; empty if nothing was lost.
    [[nodiscard]] std::string note() const;
};

}  // namespace fieldstone::formats
