#include "world/heights/light_baker.h"

#include <algorithm>
#include <bit>

#include "jobs/parallel.h"
#include "world/heights/half_floats.h"

namespace fieldstone::world {
namespace {

/// Heights count from the eye's height, rounded to this, so that half floats hold those near it exactly.
constexpr int step_of_origin = 128;

constexpr int level_of_valley_floor = 6;

TilePos tile_of(ChunkPos column) {
    return {0, column.x, column.z};
}

}  // namespace

bool LightBaker::begin(BakeRequest request) {
    request_ = std::move(request);
    const MapSquare top = square_of(request_.levels - 1);
    const glm::ivec2 middle = (top.first + top.side / 2) * (1 << top.level);
    axes_ = {{middle.x, (request_.eye.y + step_of_origin / 2) & -step_of_origin, middle.y}, request_.towards_light};
    levels_.resize(request_.levels);
    steps_.clear();
    plan_scans();
    plan_levels();
    std::ranges::reverse(steps_);
    return !steps_.empty();
}

bool LightBaker::has_scanned(ChunkPos column, std::uint64_t serial) const {
    const auto found = scanned_.find(tile_of(column));
    return found != scanned_.end() && found->second->serial() == serial;
}

float LightBaker::near_middle() const {
    const glm::ivec2 middle = square_of(0).first + request_.side / 2 - glm::ivec2(axes_.origin.x, axes_.origin.z);
    return static_cast<float>(axes_.sign * middle[axes_.axis]);
}

void LightBaker::plan_scans() {
    std::unordered_map<TilePos, HeightTileRef, TilePosHash> kept;
    for (int index = 0; index < std::ssize(request_.columns); ++index) {
        const BakeRequest::ChunkColumn& column = request_.columns[index];
        if (has_scanned(column.lowest, column.serial)) {
            kept.insert(scanned_.extract(tile_of(column.lowest)));
        } else {
            steps_.push_back({Step::Kind::scan, index});
        }
    }
    scanned_ = std::move(kept);
}

/// A level depends on all the coarser ones. Its shadows also depend on where the next finer square takes them over.
void LightBaker::plan_levels() {
    std::uint64_t land_key = hash_of(request_.side, request_.levels, axes_.origin.y);
    std::uint64_t sun_key = hash_of(std::bit_cast<std::uint64_t>(axes_.drift), std::bit_cast<std::uint64_t>(axes_.fall),
                                    axes_.axis, axes_.sign);
    for (int level = request_.levels - 1; level >= 0; --level) {
        std::uint64_t sources = 0;  // a sum, since their order does not matter
        for (const HeightTileRef& tile : request_.tiles) {
            sources += is_source_of(level, tile->position()) ? scramble(tile->serial()) : 0;
        }
        for (const BakeRequest::ChunkColumn& column : request_.columns) {
            sources += is_source_of(level, tile_of(column.lowest)) ? hash_of(1, column.serial) : 0;
        }
        const glm::ivec2 first = square_of(level).first;
        const glm::ivec2 finer = square_of(std::max(level - 1, 0)).first;
        land_key = hash_of(land_key, sources, first.x, first.y);
        sun_key = hash_of(sun_key, land_key, finer.x, finer.y);
        if (levels_[level].land_key != land_key) {
            steps_.push_back({Step::Kind::land, level, land_key});
        }
        if (levels_[level].sun_key != sun_key) {
            steps_.push_back({Step::Kind::sun, level, sun_key});
        }
    }
    if (request_.has_near_shadows && near_key_ != sun_key) {
        steps_.push_back({Step::Kind::near, 0, sun_key});
    }
}

bool LightBaker::is_source_of(int level, TilePos tile) const {
    return (tile.level == level || request_.tiles.empty()) && square_of(level).has(tile);
}

bool LightBaker::step() {
    if (steps_.empty()) {
        return false;
    }
    take(steps_.back());
    steps_.pop_back();
    return !steps_.empty();
}

/// A level's shadows need its land and the coarser shadows, so the next land or the near shadows can be made meanwhile.
void LightBaker::finish(int threads) {
    while (!steps_.empty()) {
        const bool has_pair = steps_.size() > 1 && steps_.back().kind == Step::Kind::sun &&
                              steps_[steps_.size() - 2].kind != Step::Kind::sun;
        const std::span<const Step> together = std::span(steps_).last(has_pair ? 2 : 1);
        jobs::parallel_for(
            threads, together.size(), [] { return 0; },
            [&](int /*state*/, std::size_t index) { take(together[index]); });
        steps_.resize(steps_.size() - together.size());
    }
}

void LightBaker::take(const Step& step) {
    const auto [kind, index, key] = step;
    switch (kind) {
        case Step::Kind::scan: {
            BakeRequest::ChunkColumn& column = request_.columns[index];
            scanned_[tile_of(column.lowest)] =
                std::make_shared<HeightTile>(column.lowest, std::exchange(column.chunks, {}), column.serial);
            break;
        }
        case Step::Kind::land:
            make_land(index);
            levels_[index].land_key = key;
            break;
        case Step::Kind::sun:
            make_sun(index);
            levels_[index].sun_key = key;
            break;
        case Step::Kind::near:
            sweep_near(levels_[0].map, axes_, near_middle(), near_texels_);
            near_key_ = key;
            break;
    }
}

void LightBaker::make_land(int level) {
    std::vector<const HeightTile*> sources;
    const auto offer = [&](const HeightTileRef& tile) {
        if (is_source_of(level, tile->position())) {
            sources.push_back(tile.get());
        }
    };
    std::ranges::for_each(request_.tiles, offer);
    std::ranges::for_each(scanned_, offer, [](const auto& entry) -> const HeightTileRef& { return entry.second; });
    HeightMap& map = levels_[level].map;
    map.assemble(square_of(level), sources, level + 1 < request_.levels ? &levels_[level + 1].map : nullptr);
    if (level == std::min(level_of_valley_floor, request_.levels - 1)) {
        valley_floor_ = map.valley_floor().value_or(request_.eye.y);
    }

    constexpr double largest_height = 60'000;  // that a half float holds
    std::vector<std::uint32_t>& texels = levels_[level].land_texels;
    texels.resize(map.columns().size());
    std::ranges::transform(
        map.columns(), map.occlusions(), texels.begin(), [&](const ColumnHeights& column, float occlusion) {
            const double cover = static_cast<double>(column.cover) - axes_.origin.y;
            return pack_halves(occlusion, static_cast<float>(std::clamp(cover, -largest_height, largest_height)));
        });
}

/// What stands in the square of level 0 casts its shadows through the cascades, or the near shadows.
void LightBaker::make_sun(int level) {
    const SweepEntries none;
    levels_[level].handed_on =
        sweep_far(levels_[level].map, levels_[level].land_texels, axes_,
                  level + 1 < request_.levels ? levels_[level + 1].handed_on : none,
                  level > 0 ? std::optional(square_of(level - 1)) : std::nullopt, levels_[level].sun_texels);
}

}  // namespace fieldstone::world
