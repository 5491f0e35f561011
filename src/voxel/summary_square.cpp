#include "voxel/summary_square.h"

#include <algorithm>

namespace fieldstone {

std::vector<SummarySquare> with_all_above(std::vector<SummarySquare> squares) {
    std::vector<SummarySquare> all;
    for (int level = first_wide_summary; level <= coarsest_summary; ++level) {
        std::sort(squares.begin(), squares.end());
        squares.erase(std::unique(squares.begin(), squares.end()), squares.end());
        for (SummarySquare& square : squares) {
            all.push_back(square);
            square = SummarySquare::around(square.first(), level + 1);
        }
    }
    return all;
}

}  // namespace fieldstone
