#pragma once

// Finding the vertices that a solid's parts share, while remembering only those whose triangles have not all been seen.
//
// In a closed fan of triangles, each neighbour of the vertex follows it in one triangle and precedes it in another. So
// a vertex has a *balance*: the hashes of the neighbours that follow it, less those of the ones that precede it. The
// balance is 0 once the fan is closed.

#include <unordered_map>

#include "exchange/print/solid.h"

namespace fieldstone::exchange {

/// The balance of each vertex within a part.
[[nodiscard]] std::vector<std::uint64_t> balances_in(const SolidPart& part);

class SharedVertices {
public:
    /// Gives a label to a part's vertex, unless an earlier part has. Returns the label that the vertex got first.
    std::uint32_t label(glm::vec3 position, std::uint64_t balance, std::uint32_t label);

    /// Labels the vertices of a solid's next part with their numbers in the whole solid, which first appear in order.
    [[nodiscard]] std::vector<std::uint32_t> number(const SolidPart& part);

    /// How many numbers `number` has given out.
    [[nodiscard]] std::uint32_t numbered() const { return numbered_; }

private:
    struct Hash {
        std::size_t operator()(glm::vec3 position) const;
    };

    struct OpenFan {
        std::uint64_t balance = 0;
        std::uint32_t label = 0;
    };

    std::unordered_map<glm::vec3, OpenFan, Hash> open_;
    std::uint32_t numbered_ = 0;
};

}  // namespace fieldstone::exchange
