#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

namespace fieldstone::exchange {

struct ReducedColours {
    std::vector<std::uint32_t> palette;
    std::unordered_map<std::uint32_t, std::size_t> index_of;  ///< for each colour that was given
};

/// At most `most` colours that stand for some with counts; the very same, if those are no more.
[[nodiscard]] ReducedColours reduce_colours(const std::map<std::uint32_t, std::uint64_t>& counts, std::size_t most);

}  // namespace fieldstone::exchange
