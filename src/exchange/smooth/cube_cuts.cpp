#include "exchange/smooth/cube_cuts.h"

#include <algorithm>

namespace fieldstone::exchange {
namespace {

/// A polygon for each run of solid corners on a face. Unless the run is the whole face, it starts and ends on an edge.
std::vector<CubePolygon> caps_of(unsigned solid, Face face) {
    const auto corner = [corners = corners_of(face)](int i) { return corners[i % 4]; };
    const auto is_solid = [&](int i) { return has_corner(solid, corner(i)); };
    if (is_solid(0) && is_solid(1) && is_solid(2) && is_solid(3)) {
        return {{{corner(0), corner(0)}, {corner(1), corner(1)}, {corner(2), corner(2)}, {corner(3), corner(3)}}};
    }
    std::vector<CubePolygon> caps;
    for (int before = 0; before < 4; ++before) {
        if (!is_solid(before) && is_solid(before + 1)) {
            CubePolygon cap{{corner(before + 1), corner(before)}};
            int next = before + 1;
            for (; is_solid(next); ++next) {
                cap.push_back({corner(next), corner(next)});
            }
            cap.push_back({corner(next - 1), corner(next)});
            caps.push_back(cap);
        }
    }
    return caps;
}

CubeCut derive_cut(unsigned solid) {
    using Link = std::pair<CubePoint, CubePoint>;
    CubeCut cut;
    std::vector<Link> links;
    for (const Face face : all_faces) {
        cut.caps[index_of(face)] = caps_of(solid, face);
        for (const CubePolygon& cap : cut.caps[index_of(face)]) {
            if (cap.front().inside != cap.front().outside) {
                links.emplace_back(cap.front(), cap.back());  // the side that closes the cap, the other way round
            }
        }
    }
    while (!links.empty()) {
        CubePolygon& loop = cut.loops.emplace_back();
        for (auto link = links.begin(); link != links.end();) {
            const CubePoint next = link->second;
            loop.push_back(link->first);
            links.erase(link);
            link = std::ranges::find(links, next, &Link::first);
        }
    }
    return cut;
}

}  // namespace

const CubeCut& cut_of(unsigned solid_corners) {
    static const std::vector<CubeCut> cuts = [] {
        std::vector<CubeCut> all;
        for (unsigned solid = 0; solid <= whole_cube; ++solid) {
            all.push_back(derive_cut(solid));
        }
        return all;
    }();
    return cuts[solid_corners];
}

}  // namespace fieldstone::exchange
