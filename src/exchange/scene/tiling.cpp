#include "exchange/scene/tiling.h"

#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/text.h"

namespace fieldstone::exchange::scene {

int wanted_tile_side(const ExportJob& job) {
    constexpr int usual_side = 256;
    constexpr int most_along_side = 16;
    constexpr std::uint64_t least_triangles_in_tile = 2000;  // the borders of smaller ones would take too many
    if (job.options.tile) {
        return *job.options.tile;
    }
    const glm::ivec3 size = dimensions_of(job.region.box);
    for (int side = usual_side;; side *= 2) {
        const glm::ivec3 tiles = (size + side - 1) / side;
        const auto count = static_cast<std::uint64_t>(tiles.x) * tiles.z;
        const bool suits_budget = !job.options.triangles || count * least_triangles_in_tile <= *job.options.triangles;
        if (count == 1 || (std::max(tiles.x, tiles.z) <= most_along_side && suits_budget)) {
            return side;
        }
    }
}

Tiling::Tiling(const Surface& surface, const Box& box, int side) : box_(box), sections_(surface.sections()) {
    constexpr std::uint64_t most_tiles = 65'536;
    const glm::dvec3 corner = surface.section_corner({0, 0, 0});
    const double section = surface.section_corner({1, 0, 0}).x - corner.x;
    const int across = std::max(static_cast<int>(std::ceil(side / section - 1e-9)), 1);
    const glm::ivec3 size = dimensions_of(box);
    origin_ = {corner.x, corner.z};
    side_ = across * section;
    sections_in_tile_ = {size.x <= side_ ? sections_.x : across, size.z <= side_ ? sections_.z : across};
    tiles_ = (glm::ivec2(sections_.x, sections_.z) + sections_in_tile_ - 1) / sections_in_tile_;
    if (const auto count = static_cast<std::uint64_t>(tiles_.x) * tiles_.y; count > most_tiles) {
        throw Error(fmt::format("the box would have {}, and the limit is {}; choose larger tiles",
                                counted(count, "tile"), counted(most_tiles, "tile")));
    }
}

glm::ivec2 Tiling::place_of(std::uint32_t tile) const {
    return {static_cast<int>(tile) % tiles_.x, static_cast<int>(tile) / tiles_.x};
}

std::string Tiling::name_of(std::uint32_t tile) const {
    return fmt::format("{}_{}", place_of(tile).x, place_of(tile).y);
}

Batch Tiling::sections_of(std::uint32_t tile) const {
    const glm::ivec2 start = place_of(tile) * sections_in_tile_;
    const glm::ivec3 first(start.x, 0, start.y);
    return {first, glm::min(glm::ivec3(sections_in_tile_.x, sections_.y, sections_in_tile_.y), sections_ - first)};
}

Box Tiling::blocks_of(std::uint32_t tile) const {
    const glm::ivec3 size = dimensions_of(box_);
    const auto start_of = [&](glm::ivec2 place) {
        const glm::ivec2 end(size.x, size.z);
        const glm::ivec2 start = glm::ceil(origin_ + side_ * glm::dvec2(place));
        const glm::ivec2 within = glm::clamp(start, glm::ivec2(0), end);
        return glm::ivec3(place.x == tiles_.x ? end.x : within.x, 0, place.y == tiles_.y ? end.y : within.y);
    };
    return {box_.min + start_of(place_of(tile)),
            box_.min + (start_of(place_of(tile) + 1) + glm::ivec3(-1, size.y - 1, -1))};
}

std::uint32_t Tiling::tile_at(glm::vec3 position) const {
    const glm::ivec2 place = glm::floor((glm::dvec2(position.x, position.z) - origin_) / side_);
    const glm::ivec2 within = glm::clamp(place, glm::ivec2(0), tiles_ - 1);
    return static_cast<std::uint32_t>(within.y * tiles_.x + within.x);
}

}  // namespace fieldstone::exchange::scene
