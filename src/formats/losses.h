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

    void add(const Losses& more);

    /// Lines for the user; empty if nothing was lost.
    [[nodiscard]] std::string note() const;
};

}  // namespace fieldstone::formats
