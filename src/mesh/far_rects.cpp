#include "mesh/far_rects.h"

namespace fieldstone::mesh {

/// The rectangles come in the order of their places along the axis, so each can join only those that end at its start.
template <int Axis>
void FarRects::merge_along() {
    constexpr int across = 2 - Axis;
    constexpr int cells = BrickGrid::cells;
    std::array<std::uint32_t, std::size_t{cells} * (cells + 1)> ending{};  // the first link for each line and end
    links_.resize(std::max(links_.size(), rects_.size() + 1));
    std::uint32_t kept = 0;
    std::uint32_t last_link = 0;
    for (const FaceRect& rect : rects_) {
        const int start = rect.low[Axis] % cells * cells + rect.low[across] % cells;
        const int end = start + (rect.high[Axis] - rect.low[Axis]) * cells;
        if (!rect.look.lifts.is_level_along(Axis)) {
            rects_[kept++] = rect;
            continue;
        }
        const auto fits = [&](const FaceRect& other) {
            return other.low.y == rect.low.y && other.high.y == rect.high.y &&
                   other.high[across] == rect.high[across] && other.look == rect.look;
        };
        std::uint32_t link = ending[start];
        while (link != 0 && !fits(rects_[links_[link].rect])) {
            link = links_[link].next;
        }
        const std::uint32_t index = link != 0 ? links_[link].rect : kept++;
        if (link != 0) {
            rects_[index].high[Axis] = rect.high[Axis];
        } else {
            rects_[index] = rect;
        }
        links_[++last_link] = {index, ending[end]};
        ending[end] = last_link;
    }
    rects_.resize(kept);
}

void FarRects::merge(Face face) {
    if (rects_.size() > 1) {
        axis_of(face) == 2 ? merge_along<0>() : merge_along<2>();
    }
}

}  // namespace fieldstone::mesh
