#include "world/lod/lod_selection.h"

#include <algorithm>

#include <glm/common.hpp>

#include "mesh/mesh.h"

namespace fieldstone::world {
namespace {

/// How far the camera may be from the eye of the range.
constexpr int eye_leeway = 8;

}  // namespace

void LodSelection::choose(const DetailRange& range, const FarTiles& tiles, const ViewRange& chunks,
                          const std::function<bool(ChunkPos)>& is_ready, const LodSelection* model) {
    shares_.clear();
    range_ = range;
    has_all_chunks_ = range.top_level() == 0;
    if (has_all_chunks_) {
        return;
    }
    for (const TilePos root : range.roots()) {
        static_cast<void>(share_out(root, range.wanted(root), tiles, model));
    }
    choose_chunks(chunks, is_ready, model);
}

bool LodSelection::has_levels_of(const LodSelection& other) const {
    const auto is_shared = [&](const auto& entry) { return other.storeys_of(entry.first) == entry.second.storeys; };
    if (has_all_chunks_ || other.has_all_chunks_) {
        return has_all_chunks_ == other.has_all_chunks_;
    }
    return centre_ == other.centre_ && is_chunk_drawn_ == other.is_chunk_drawn_ &&
           shares_.size() == other.shares_.size() && std::ranges::all_of(shares_, is_shared);
}

std::vector<ShownBrick> LodSelection::bricks(const std::function<bool(TilePos, Extent)>& is_wanted) const {
    std::vector<std::pair<double, const Share*>> by_distance;
    by_distance.reserve(shares_.size());
    for (const auto& [position, share] : shares_) {
        if (!is_wanted || is_wanted(position, share.storeys)) {
            by_distance.emplace_back(range_.distance_to(position), &share);
        }
    }
    std::ranges::sort(by_distance, {}, [](const auto& entry) {
        const TilePos position = entry.second->position;
        return std::tuple(position.level, entry.first, position.x, position.z);
    });
    std::vector<ShownBrick> bricks;
    for (const auto& [distance, share] : by_distance) {
        list_bricks(*share, bricks);
    }
    return bricks;
}

/// Returns the storeys that the tile takes from the storeys that its parent offers.
Extent LodSelection::share_out(TilePos position, Extent offered, const FarTiles& tiles, const LodSelection* model) {
    const bool is_modelled = model != nullptr && position.level < range_.top_level();
    const Extent wanted = offered.within(is_modelled ? model->storeys_of(position) : range_.wanted(position));
    const auto found = wanted.is_empty() ? tiles.end() : tiles.find(position);
    if (found == tiles.end() || wanted.within(found->second.storeys).is_empty()) {
        return {};
    }
    Share share{position, &found->second, wanted.within(found->second.storeys)};
    for (int quarter = 0; quarter < 4 && position.level > 1; ++quarter) {
        share.given_to_children[quarter] = share_out(position.child(quarter), share.storeys * 2, tiles, model);
    }
    shares_.emplace(position, share);
    return share.storeys;
}

/// Chunks have no caps. So a chunk is drawn only if the chunks between it and the eye are, and no line of sight
/// enters a chunk from a brick.
void LodSelection::choose_chunks(const ViewRange& chunks, const std::function<bool(ChunkPos)>& is_ready,
                                 const LodSelection* model) {
    const double radius = range_.full_view + (model != nullptr ? chunk_size : 0);
    centre_ = chunk_of(block_containing(range_.eye));
    reach_ = range_.full_view / chunk_size + 2;
    is_chunk_drawn_.assign(slot(glm::ivec3(reach_)) + 1, 0);
    for (const glm::ivec3 offset : chunks.nearest_first()) {
        const ChunkPos chunk = centre_ + offset;
        const glm::dvec3 low = corner_of(origin_of(chunk));
        bool is_drawn =
            squared_length(range_.eye - glm::clamp(range_.eye, low, low + double{chunk_size})) < radius * radius &&
            (model == nullptr || model->has_chunk(chunk));
        for (int axis = 0; axis < 3 && is_drawn; ++axis) {
            is_drawn =
                offset[axis] == 0 || is_chunk_drawn_[slot(offset + normal_of(face_on(axis, offset[axis] < 0)))] != 0;
        }
        const Share* const parent = is_drawn ? share_of({1, chunk.x >> 1, chunk.z >> 1}) : nullptr;
        if (parent != nullptr && parent->storeys.contains(chunk.y >> 1) && is_ready(chunk)) {
            is_chunk_drawn_[slot(offset)] = 1;
        }
    }
}

void LodSelection::list_bricks(const Share& share, std::vector<ShownBrick>& bricks) const {
    const TilePos tile = share.position;
    std::array<const Share*, all_faces.size()> neighbours{};
    for (const Face face : all_faces) {
        neighbours[index_of(face)] = share_of({tile.level, tile.x + normal_of(face).x, tile.z + normal_of(face).z});
    }
    const bool is_all_in_view = range_.radius(tile.level) + 2.0 * tile.width() < range_.view;
    std::array<Extent, 4> in_view;
    for (int quarter = 0; quarter < 4; ++quarter) {
        in_view[quarter] = is_all_in_view ? share.storeys * 2 : range_.storeys_within(tile.child(quarter), range_.view);
    }
    const int side = mesh::side_at(tile.level);
    for (const auto& [id, quarter, y, is_buried] : share.tile->bricks) {
        if (!in_view[quarter].contains(y) || !draws(&share, quarter, y)) {
            continue;
        }
        ShownBrick brick{id, tile.child(quarter).corner_of({0, 0}, y * side), tile.level};
        const glm::dvec3 eye = range_.eye - corner_of(brick.origin);
        for (const Face face : all_faces) {
            if (is_positive(face) ? eye[axis_of(face)] < side - eye_leeway : eye[axis_of(face)] > eye_leeway) {
                continue;  // the cap on this face points away from the eye
            }
            const glm::ivec3 next = glm::ivec3(quarter % 2, y, quarter / 2) + normal_of(face);
            const bool is_in_tile = ((next.x | next.z) & ~1) == 0;
            if (!draws(is_in_tile ? &share : neighbours[index_of(face)], (next.x & 1) + 2 * (next.z & 1), next.y)) {
                brick.caps |= static_cast<std::uint8_t>(1U << index_of(face));
            }
        }
        if (!is_buried || brick.caps != 0) {
            bricks.push_back(brick);
        }
    }
}

const LodSelection::Share* LodSelection::share_of(TilePos position) const {
    const auto found = shares_.find(position);
    return found == shares_.end() ? nullptr : &found->second;
}

Extent LodSelection::storeys_of(TilePos position) const {
    const Share* const share = share_of(position);
    return share != nullptr ? share->storeys : Extent();
}

bool LodSelection::draws(const Share* share, int quarter, int y) const {
    if (share == nullptr || !share->storeys.contains(y >> 1)) {
        return false;
    }
    const TilePos child = share->position.child(quarter);
    return child.level == 0 ? !has_chunk({child.x, y, child.z}) : !share->given_to_children[quarter].contains(y);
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
