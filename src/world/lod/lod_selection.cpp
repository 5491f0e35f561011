#include "world/lod/lod_selection.h"

#include <algorithm>
#include <limits>
#include <tuple>

#include <glm/common.hpp>

#include "base/prefetch.h"
#include "mesh/mesh.h"

namespace fieldstone::world {
namespace {

/// How far the camera may be from the eye of the range.
constexpr int eye_leeway = 8;

/// A selection that follows a model keeps its chunks up to this far beyond the full view.
constexpr int kept_beyond_full_view = chunk_size;

/// The quarter that lies beside another, in the same tile or the next. `side` is an index into `sideways`.
constexpr int quarter_beside(int quarter, int side) {
    return quarter ^ (1 << side / 2);
}

constexpr bool is_on_rim(int quarter, int side) {
    return (quarter >> side / 2 & 1) == side % 2;
}

/// The offsets 0, 1, -1, 2, -2 and so on.
constexpr int outwards(int step) {
    return step % 2 == 1 ? step / 2 + 1 : -step / 2;
}

/// It does what `Extent::contains` does, with no branch. The extent must not end below its start.
constexpr unsigned is_in(int value, Extent extent) {
    return static_cast<unsigned>(value - extent.low) < static_cast<unsigned>(extent.size()) ? 1 : 0;
}

constexpr std::uint8_t bit_if(bool condition, Face face) {
    return static_cast<std::uint8_t>(static_cast<int>(condition) << index_of(face));
}

/// A bit for each side of a brick that the camera may be beyond. The eye counts from the brick's origin.
std::uint8_t sides_facing(glm::dvec3 eye, int side) {
    const double far_side = side - eye_leeway;
    return bit_if(eye.x <= eye_leeway, Face::neg_x) | bit_if(eye.x >= far_side, Face::pos_x) |
           bit_if(eye.y <= eye_leeway, Face::neg_y) | bit_if(eye.y >= far_side, Face::pos_y) |
           bit_if(eye.z <= eye_leeway, Face::neg_z) | bit_if(eye.z >= far_side, Face::pos_z);
}

}  // namespace

void LodSelection::choose(const DetailRange& range, const ReadyMeshes& ready, const LodSelection* model) {
    shares_.resize(1);
    roots_.clear();
    drawn_.clear();
    range_ = range;
    losses_ = ready.losses;
    has_all_chunks_ = range.top_level() == 0;
    if (has_all_chunks_) {
        return;
    }
    choose_tiles(ready.tiles, model);
    choose_chunks(ready.has_chunk, model);
}

bool LodSelection::try_to_keep(const DetailRange& range, const ReadyMeshes& ready) {
    const bool can_keep =
        ready.losses == losses_ && (has_all_chunks_ || (has_roots_of(range, ready.tiles) && has_chunks_near(range)));
    if (can_keep) {
        range_ = range;
    }
    return can_keep;
}

/// The roots follow no model, so that land comes over the horizon during a fade too.
bool LodSelection::has_roots_of(const DetailRange& range, const FarTiles& tiles) const {
    std::size_t count = 0;
    for (const TilePos root : range.roots()) {
        const auto found = tiles.find(root);
        const Extent storeys = found == tiles.end() ? Extent() : range.wanted(root).within(found->second.storeys);
        if (!storeys.is_empty() && storeys != shares_[root_at(root)].storeys) {
            return false;
        }
        count += storeys.is_empty() ? 0 : 1;
    }
    return count == roots_.size();
}

bool LodSelection::has_chunks_near(const DetailRange& range) const {
    const int side = 2 * reach_ + 1;
    for (int slot = 0; slot < std::ssize(columns_); ++slot) {
        const auto is_near = [&](int y) {
            return range.is_within({centre_.x - reach_ + slot % side, y, centre_.z - reach_ + slot / side},
                                   range.full_view + kept_beyond_full_view);
        };
        const Extent drawn = columns_[slot];
        if (!drawn.is_empty() && !(is_near(drawn.low) && is_near(drawn.high - 1))) {
            return false;
        }
    }
    return true;
}

bool LodSelection::has_levels_of(const LodSelection& other) const {
    const auto is_same = [](const Share& a, const Share& b) {
        return a.position == b.position && a.storeys == b.storeys;
    };
    if (has_all_chunks_ || other.has_all_chunks_) {
        return has_all_chunks_ == other.has_all_chunks_;
    }
    return centre_ == other.centre_ && columns_ == other.columns_ &&
           std::ranges::equal(shares_, other.shares_, is_same);
}

std::vector<ShownBrick> LodSelection::bricks(const std::function<bool(TilePos, Extent)>& is_wanted) const {
    struct Wanted {
        int level = 0;
        double distance = 0;
        const Share* share = nullptr;
    };
    std::vector<Wanted> by_distance;
    by_distance.reserve(shares_.size());
    for (const Share& share : std::span(shares_).subspan(1)) {
        if (!is_wanted || is_wanted(share.position, share.storeys)) {
            by_distance.push_back({share.position.level, range_.distance_to(share.position), &share});
            prefetch(share.drawn ? std::as_bytes(drawn_bricks_of(share)) : std::as_bytes(share.bricks));
        }
    }
    std::ranges::sort(by_distance, {}, [](const Wanted& wanted) {
        return std::tie(wanted.level, wanted.distance, wanted.share->position.x, wanted.share->position.z);
    });
    std::vector<ShownBrick> bricks;
    bricks.reserve(8 * by_distance.size());
    for (const Wanted& wanted : by_distance) {
        list_bricks(*wanted.share, bricks);
    }
    return bricks;
}

void LodSelection::choose_tiles(const FarTiles& tiles, const LodSelection* model) {
    for (const TilePos root : range_.roots()) {
        roots_.push_back(
            share_out(root, range_.wanted(root), tiles, model, model != nullptr ? model->root_at(root) : 0));
    }
    std::erase(roots_, 0);
    link_neighbours();
}

/// Makes the share that a tile takes of the storeys that its parent offers.
LodSelection::ShareIndex LodSelection::share_out(TilePos position, Extent offered, const FarTiles& tiles,
                                                 const LodSelection* model, ShareIndex in_model) {
    static constexpr Share none;
    const Share& modelled = model != nullptr ? model->shares_[in_model] : none;
    const bool is_modelled = model != nullptr && position.level < range_.top_level();
    const Extent wanted = offered.within(is_modelled ? modelled.storeys : range_.wanted(position));
    const auto found = wanted.is_empty() ? tiles.end() : tiles.find(position);
    const Extent storeys = found == tiles.end() ? Extent() : wanted.within(found->second.storeys);
    if (storeys.is_empty()) {
        return 0;
    }
    const auto index = static_cast<ShareIndex>(shares_.size());
    shares_.push_back({.position = position, .storeys = storeys, .bricks = found->second.bricks});
    for (int quarter = 0; quarter < 4 && position.level > 1; ++quarter) {
        const ShareIndex child =
            share_out(position.child(quarter), storeys * 2, tiles, model, modelled.children[quarter]);
        shares_[index].children[quarter] = child;
        shares_[index].finer[quarter] = shares_[child].storeys;
    }
    return index;
}

/// A child's neighbour is a child of its parent, or of its parent's neighbour.
void LodSelection::link_neighbours() {
    for (const ShareIndex root : roots_) {
        const auto [level, x, z] = shares_[root].position;
        for (int side = 0; side < 4; ++side) {
            shares_[root].neighbours[side] = root_at({level, x + sideways[side].x, z + sideways[side].y});
        }
    }
    for (const Share& parent : shares_) {
        for (int quarter = 0; quarter < 4; ++quarter) {
            for (int side = 0; side < 4 && parent.children[quarter] != 0; ++side) {
                const Share& beside = is_on_rim(quarter, side) ? shares_[parent.neighbours[side]] : parent;
                shares_[parent.children[quarter]].neighbours[side] = beside.children[quarter_beside(quarter, side)];
            }
        }
    }
}

LodSelection::ShareIndex LodSelection::root_at(TilePos position) const {
    const auto found = std::ranges::find(roots_, position, [&](ShareIndex root) { return shares_[root].position; });
    return found == roots_.end() ? 0 : *found;
}

/// Chunks have no caps. So a chunk is drawn only if the chunks between it and the eye are, and no line of sight
/// enters a chunk from a brick.
void LodSelection::choose_chunks(const std::function<bool(ChunkPos)>& is_ready, const LodSelection* model) {
    const double radius = range_.full_view + (model != nullptr ? kept_beyond_full_view : 0);
    centre_ = chunk_of(block_containing(range_.eye));
    reach_ = range_.full_view / chunk_size + 2;
    columns_.assign(static_cast<std::size_t>(2 * reach_ + 1) * (2 * reach_ + 1), {});
    const auto for_each_column = [&](const auto& visit) {
        for (Share& share : shares_) {
            for (int quarter = 0; quarter < 4 && share.position.level == 1; ++quarter) {
                const TilePos column = share.position.child(quarter);
                visit(share, quarter, glm::ivec2(column.x, column.z));
            }
        }
    };
    for_each_column([&](const Share& share, int /*quarter*/, glm::ivec2 column) {
        if (const std::optional<std::size_t> slot = slot_of(column)) {
            columns_[*slot] = model != nullptr ? model->chunks_in(column).within(share.storeys * 2) : share.storeys * 2;
        }
    });
    for (int row = 0; row <= 2 * reach_; ++row) {
        for (int step = 0; step <= 2 * reach_; ++step) {
            const glm::ivec2 offset(outwards(step), outwards(row));
            const glm::ivec2 column = glm::ivec2(centre_.x, centre_.z) + offset;
            const Extent allowed = chunks_in(column)
                                       .within(chunks_in(column - glm::ivec2(glm::sign(offset.x), 0)))
                                       .within(chunks_in(column - glm::ivec2(0, glm::sign(offset.y))));
            columns_[slot_of(column).value_or(0)] = grow_column(column, allowed, radius, is_ready);
        }
    }
    for_each_column([&](Share& share, int quarter, glm::ivec2 column) { share.finer[quarter] = chunks_in(column); });
}

/// The chunks of a column that are drawn, which reach up and down from the eye's storey with no gap.
Extent LodSelection::grow_column(glm::ivec2 column, Extent allowed, double radius,
                                 const std::function<bool(ChunkPos)>& is_ready) const {
    const auto is_drawn = [&](int y) {
        const ChunkPos chunk{column.x, y, column.y};
        return allowed.contains(y) && range_.is_within(chunk, radius) && is_ready(chunk);
    };
    if (!is_drawn(centre_.y)) {
        return {};
    }
    Extent drawn{centre_.y, centre_.y + 1};
    while (is_drawn(drawn.high)) {
        ++drawn.high;
    }
    while (is_drawn(drawn.low - 1)) {
        --drawn.low;
    }
    return drawn;
}

void LodSelection::list_bricks(const Share& share, std::vector<ShownBrick>& bricks) const {
    const TilePos tile = share.position;
    const int side = mesh::side_at(tile.level);
    const bool is_all_in_view = range_.radius(tile.level) + 2.0 * tile.width() < range_.view;
    std::array<Extent, 4> in_view;
    for (int quarter = 0; quarter < 4 && !is_all_in_view; ++quarter) {
        in_view[quarter] = range_.storeys_within(tile.child(quarter), range_.view);
    }
    for (const DrawnBrick& brick : drawn_bricks_of(share)) {
        const std::uint8_t caps = brick.open_sides & sides_facing(range_.eye - corner_of(brick.origin), side);
        if ((!brick.is_buried || caps != 0) &&
            (is_all_in_view || in_view[brick.quarter].contains(brick.origin.y / side))) {
            bricks.push_back({brick.id, brick.origin, tile.level, caps});
        }
    }
}

std::span<const LodSelection::DrawnBrick> LodSelection::drawn_bricks_of(const Share& share) const {
    if (!share.drawn) {
        const TilePos tile = share.position;
        const auto first = static_cast<int>(drawn_.size());
        for (const FarTile::Brick& brick : share.bricks) {
            if (!share.draws(brick.quarter, brick.y)) {
                continue;
            }
            if (const std::uint8_t open_sides = open_sides_of(share, brick); !brick.is_buried || open_sides != 0) {
                const BlockPos origin =
                    tile.child(brick.quarter).corner_of({0, 0}, brick.y * mesh::side_at(tile.level));
                drawn_.push_back(
                    {brick.id, origin, static_cast<std::uint8_t>(brick.quarter), open_sides, brick.is_buried});
            }
        }
        share.drawn = {first, static_cast<int>(drawn_.size())};
    }
    return std::span(drawn_).subspan(share.drawn->low, share.drawn->size());
}

std::uint8_t LodSelection::open_sides_of(const Share& share, const FarTile::Brick& brick) const {
    const auto is_open_beside = [&](int side) {
        const Share& next = shares_[share.neighbours[side]];
        return !(is_on_rim(brick.quarter, side) ? next : share).draws(quarter_beside(brick.quarter, side), brick.y);
    };
    return bit_if(!share.draws(brick.quarter, brick.y - 1), Face::neg_y) |
           bit_if(!share.draws(brick.quarter, brick.y + 1), Face::pos_y) | bit_if(is_open_beside(0), Face::neg_x) |
           bit_if(is_open_beside(1), Face::pos_x) | bit_if(is_open_beside(2), Face::neg_z) |
           bit_if(is_open_beside(3), Face::pos_z);
}

bool LodSelection::Share::draws(int quarter, int y) const {
    return is_in(y >> 1, storeys) > is_in(y, finer[quarter]);
}

bool LodSelection::has_chunk(ChunkPos chunk) const {
    return chunks_in({chunk.x, chunk.z}).contains(chunk.y);
}

Extent LodSelection::chunks_in(glm::ivec2 column) const {
    if (has_all_chunks_) {
        return {std::numeric_limits<int>::min(), std::numeric_limits<int>::max()};
    }
    const std::optional<std::size_t> slot = slot_of(column);
    return slot ? columns_[*slot] : Extent();
}

std::optional<std::size_t> LodSelection::slot_of(glm::ivec2 column) const {
    const int side = 2 * reach_ + 1;
    const glm::ivec2 at = column - glm::ivec2(centre_.x, centre_.z) + reach_;
    const bool is_inside = at.x >= 0 && at.y >= 0 && at.x < side && at.y < side;
    return is_inside ? std::optional<std::size_t>(at.y * side + at.x) : std::nullopt;
}

}  // namespace fieldstone::world
