#pragma once

#include <span>

#include "exchange/smooth/sampled_cell.h"

namespace fieldstone::exchange {

/// The loops in which a surface meets the faces of a section's cells. Each loop bounds a disc of the surface.
struct Contours {
    /// An edge of the lattice that the surface crosses.
    struct Edge {
        glm::ivec3 inside;
        glm::ivec3 outside;
    };

    /// A side of a loop. The loop on the other side of its face has the same link, the other way round.
    struct Link {
        std::uint32_t crossing = 0;  ///< where it starts. The first crossings are those of `edges`
        Face face = Face::neg_x;
        bool is_crowded = false;  ///< whether another link is so near that their corners may meet
    };

    struct Loop {
        std::uint32_t first = 0;  ///< in `links`
        std::uint32_t size = 0;
        bool is_alone = false;  ///< whether its cube has no other loop

        /// Whether it has two links in one face. A diagonal in that face could be the neighbour's too.
        bool needs_middle = false;
    };

    [[nodiscard]] std::span<const Link> links_of(const Loop& loop) const {
        return std::span(links).subspan(loop.first, loop.size);
    }

    std::vector<Edge> edges;
    std::vector<Link> links;
    std::vector<Loop> loops;
};

/// The contours of the cells from `first` to `last`. `cells` must have their neighbours too, because a plain cell
/// follows the lattice on a face that it shares with one that is not. Throws `Error` if very many are not.
[[nodiscard]] Contours contours_of(std::span<const SampledCell> cells, const SmoothGrid& grid, glm::ivec3 first,
                                   glm::ivec3 last);

}  // namespace fieldstone::exchange
