#include "world/lod/lod_selection.h"

#include <algorithm>

#include <glm/common.hpp>

#include "base/prefetch.h"
#include "mesh/mesh.h"

namespace fieldstone::world {
namespace {

/// How far the camera may be from the eye of the range.
constexpr int eye_leeway = 8;

/// The quarter that lies beside another, in the same tile or the next. `side` is an index into `sideways`.
constexpr int quarter_beside(int quarter, int side) {
    return quarter ^ (1 << side / 2);
}

constexpr bool is_on_rim(int quarter, int side) {
    return (quarter >> side / 2 & 1) == side % 2;
}

}  // namespace

void LodSelection::choose(const DetailRange& range, const FarTiles& tiles, const ViewRange& chunks,
                          const std::function<bool(ChunkPos)>& is_ready, const LodSelection* model) {
    shares_.resize(1);
    roots_.clear();
    range_ = range;
    has_all_chunks_ = range.top_level() == 0;
    if (has_all_chunks_) {
        return;
    }
    for (const TilePos root : range.roots()) {
        roots_.push_back(
            share_out(root, range.wanted(root), tiles, model, model != nullptr ? model->root_at(root) : 0));
    }
    std::erase(roots_, 0);
    link_neighbours();
    choose_chunks(chunks, is_ready, model);
}

bool LodSelection::has_levels_of(const LodSelection& other) const {
    const auto is_same = [](const Share& a, const Share& b) {
        return a.position == b.position && a.storeys == b.storeys;
    };
    if (has_all_chunks_ || other.has_all_chunks_) {
        return has_all_chunks_ == other.has_all_chunks_;
    }
    return centre_ == other.centre_ && is_chunk_drawn_ == other.is_chunk_drawn_ &&
           std::ranges::equal(shares_, other.shares_, is_same);
}

std::vector<ShownBrick> LodSelection::bricks(const std::function<bool(TilePos, Extent)>& is_wanted) const {
    std::vector<std::pair<double, const Share*>> by_distance;
    by_distance.reserve(shares_.size());
    for (const Share& share : std::span(shares_).subspan(1)) {
        if (!is_wanted || is_wanted(share.position, share.storeys)) {
            by_distance.emplace_back(range_.distance_to(share.position), &share);
            prefetch(std::as_bytes(share.bricks));
        }
    }
    std::ranges::sort(by_distance, {}, [](const auto& entry) {
        const TilePos position = entry.second->position;
        return std::tuple(position.level, entry.first, position.x, position.z);
    });
    std::vector<ShownBrick> bricks;
    bricks.reserve(8 * by_distance.size());
    for (const auto& [distance, share] : by_distance) {
        list_bricks(*share, bricks);
    }
    return bricks;
}

/// Makes the share that a tile takes of the storeys that its parent offers.
LodSelection::ShareIndex LodSelection::share_out(TilePos position, Extent offered, const FarTiles& tiles,
                                                 const LodSelection* model, ShareIndex in_model) {
    const Share& modelled = model != nullptr ? model->shares_[in_model] : Share();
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
void LodSelection::choose_chunks(const ViewRange& chunks, const std::function<bool(ChunkPos)>& is_ready,
                                 const LodSelection* model) {
    const double radius = range_.full_view + (model != nullptr ? chunk_size : 0);
    centre_ = chunk_of(block_containing(range_.eye));
    reach_ = range_.full_view / chunk_size + 2;
    is_chunk_drawn_.assign(slot(glm::ivec3(reach_)) + 1, 0);
    const auto column_of = [&](glm::ivec3 offset) { return slot({offset.x, -reach_, offset.z}); };
    std::vector<Extent> offered(column_of(glm::ivec3(reach_)) + 1);
    for (const Share& share : shares_) {
        for (int quarter = 0; quarter < 4 && share.position.level == 1; ++quarter) {
            const TilePos column = share.position.child(quarter);
            const glm::ivec3 offset = ChunkPos{column.x, centre_.y, column.z} - centre_;
            if (std::max(std::abs(offset.x), std::abs(offset.z)) <= reach_) {
                offered[column_of(offset)] = share.storeys * 2;
            }
        }
    }
    for (const glm::ivec3 offset : chunks.nearest_first()) {
        const ChunkPos chunk = centre_ + offset;
        const glm::dvec3 low = corner_of(origin_of(chunk));
        bool is_drawn =
            (model == nullptr || model->has_chunk(chunk)) &&
            squared_length(range_.eye - glm::clamp(range_.eye, low, low + double{chunk_size})) < radius * radius &&
            offered[column_of(offset)].contains(chunk.y);
        for (int axis = 0; axis < 3 && is_drawn; ++axis) {
            glm::ivec3 inwards = offset;
            inwards[axis] -= glm::sign(offset[axis]);
            is_drawn = offset[axis] == 0 || is_chunk_drawn_[slot(inwards)] != 0;
        }
        if (is_drawn && is_ready(chunk)) {
            is_chunk_drawn_[slot(offset)] = 1;
        }
    }
}

void LodSelection::list_bricks(const Share& share, std::vector<ShownBrick>& bricks) const {
    const TilePos tile = share.position;
    const bool is_all_in_view = range_.radius(tile.level) + 2.0 * tile.width() < range_.view;
    std::array<Extent, 4> in_view;
    for (int quarter = 0; quarter < 4; ++quarter) {
        in_view[quarter] = is_all_in_view ? share.storeys * 2 : range_.storeys_within(tile.child(quarter), range_.view);
    }
    for (const FarTile::Brick& brick : share.bricks) {
        if (!in_view[brick.quarter].contains(brick.y) || !draws(share, brick.quarter, brick.y)) {
            continue;
        }
        const BlockPos origin = tile.child(brick.quarter).corner_of({0, 0}, brick.y * mesh::side_at(tile.level));
        if (const std::uint8_t caps = caps_of(share, brick, origin); !brick.is_buried || caps != 0) {
            bricks.push_back({brick.id, origin, tile.level, caps});
        }
    }
}

std::uint8_t LodSelection::caps_of(const Share& share, const FarTile::Brick& brick, BlockPos origin) const {
    const glm::dvec3 eye = range_.eye - corner_of(origin);
    const int width = mesh::side_at(share.position.level);
    unsigned caps = 0;
    const auto cap = [&](Face face, const Share& beyond, int quarter, int y) {
        const double along = eye[axis_of(face)];
        const bool faces_eye = is_positive(face) ? along >= width - eye_leeway : along <= eye_leeway;
        caps |= faces_eye && !draws(beyond, quarter, y) ? 1U << index_of(face) : 0;
    };
    cap(Face::neg_y, share, brick.quarter, brick.y - 1);
    cap(Face::pos_y, share, brick.quarter, brick.y + 1);
    constexpr std::array side_faces{Face::neg_x, Face::pos_x, Face::neg_z, Face::pos_z};
    for (int side = 0; side < 4; ++side) {
        cap(side_faces[side], is_on_rim(brick.quarter, side) ? shares_[share.neighbours[side]] : share,
            quarter_beside(brick.quarter, side), brick.y);
    }
    return static_cast<std::uint8_t>(caps);
}

bool LodSelection::draws(const Share& share, int quarter, int y) const {
    if (!share.storeys.contains(y >> 1)) {
        return false;
    }
    const TilePos child = share.position.child(quarter);
    return child.level == 0 ? !has_chunk({child.x, y, child.z}) : !shares_[share.children[quarter]].storeys.contains(y);
}

bool LodSelection::has_chunk(ChunkPos chunk) const {
    const glm::ivec3 away = glm::abs(chunk - centre_);
    return has_all_chunks_ ||
           (std::max({away.x, away.y, away.z}) <= reach_ && is_chunk_drawn_[slot(chunk - centre_)] != 0);
}

std::size_t LodSelection::slot(glm::ivec3 offset) const {
    const glm::ivec3 at = offset + reach_;
    return (at.y * (2 * reach_ + 1) + at.z) * (2 * reach_ + 1) + at.x;
}

}  // namespace fieldstone::world
