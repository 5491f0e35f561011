#include "net/server/block_log.h"

#include <algorithm>
#include <span>

#include <glm/geometric.hpp>

#include "net/protocol/limits.h"

namespace fieldstone::net {

void BlockLog::add(const PlacedBlock& cell, ConnectionId author) {
    by_chunk_.push_back({chunk_of(cell.position), first_ + blocks_.size()});
    blocks_.push_back({cell, author});
}

std::vector<PlacedBlock> BlockLog::take_near(Cursor& cursor, ConnectionId client,
                                             const std::optional<Pose>& pose) const {
    const auto is_in_sight = [&](BlockPos position) {
        const glm::dvec3 away = pose ? corner_of(position) - pose->feet : glm::dvec3(limits::sight);
        return glm::dot(away, away) <= limits::sight * limits::sight;
    };
    const auto start = static_cast<std::size_t>(cursor.first - first_);
    std::size_t next = start + cursor.is_missed.size();
    cursor.is_missed.resize(blocks_.size() - start, true);
    std::vector<PlacedBlock> cells;
    for (; next < blocks_.size(); ++next) {
        if (blocks_[next].author == client || is_in_sight(blocks_[next].cell.position)) {
            cells.push_back(blocks_[next].cell);
            cursor.is_missed[next - start] = false;
        }
    }
    return cells;
}

std::vector<ChunkPos> BlockLog::take_missed(Cursor& cursor) {
    const auto unsorted = by_chunk_.begin() + static_cast<std::ptrdiff_t>(sorted_);
    std::ranges::sort(unsorted, by_chunk_.end(), ColumnOrder(), &InChunk::chunk);
    std::ranges::inplace_merge(by_chunk_, unsorted, ColumnOrder(), &InChunk::chunk);
    sorted_ = by_chunk_.size();

    const std::uint64_t end = cursor.first + cursor.is_missed.size();
    std::vector<ChunkPos> chunks;
    for (const auto& [chunk, number] : by_chunk_) {
        if ((chunks.empty() || chunks.back() != chunk) && number >= cursor.first && number < end &&
            cursor.is_missed[static_cast<std::size_t>(number - cursor.first)]) {
            chunks.push_back(chunk);
        }
    }
    cursor.first = end;
    cursor.is_missed.clear();
    return chunks;
}

void BlockLog::forget_before(std::uint64_t number) {
    const auto is_old = [&](const InChunk& entry) { return entry.number < number; };
    sorted_ -= std::ranges::count_if(std::span(by_chunk_).first(sorted_), is_old);
    std::erase_if(by_chunk_, is_old);
    blocks_.erase(blocks_.begin(), blocks_.begin() + static_cast<std::ptrdiff_t>(number - first_));
    first_ = number;
}

}  // namespace fieldstone::net
