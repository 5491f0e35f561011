#include "world/chunk_table.h"

#include <stdexcept>

namespace fieldstone::world {
namespace {

/// Uniform chunks are shared, so they cost nothing each.
std::size_t own_bytes(const ChunkRef& blocks) {
    return blocks && !blocks->is_uniform() ? blocks->memory_bytes() : 0;
}

}  // namespace

void ChunkEntry::become(ChunkState state, Ticket ticket) {
    if (!can_follow(state_, state)) {
        throw std::logic_error("a chunk was asked to take a step that its state does not allow");
    }
    state_ = state;
    ticket_ = ticket;
}

ChunkEntry* ChunkTable::find(ChunkPos position) {
    const auto found = entries_.find(position);
    return found == entries_.end() ? nullptr : &found->second;
}

const Chunk* ChunkTable::blocks_of(ChunkPos position) const {
    const auto found = entries_.find(position);
    return found == entries_.end() ? nullptr : found->second.blocks_.get();
}

void ChunkTable::remove(ChunkPos position) {
    ChunkEntry& entry = entries_.at(position);
    if (entry.blocks_) {
        replace(entry, nullptr);
        --loaded_;
        for_each_neighbour_offset([&](glm::ivec3 offset) {
            if (ChunkEntry* other = find(position + offset); other && other->blocks_) {
                --other->loaded_nearby_;
            }
        });
    }
    entries_.erase(position);
}

void ChunkTable::load(ChunkPos position, ChunkRef blocks, std::vector<ChunkPos>& completed) {
    ChunkEntry& entry = entries_.at(position);
    const auto count_neighbour = [&](ChunkEntry& of, ChunkPos at) {
        ++of.loaded_nearby_;
        if (of.has_all_neighbours()) {
            completed.push_back(at);
        }
    };
    for_each_neighbour_offset([&](glm::ivec3 offset) {
        if (ChunkEntry* other = find(position + offset); other && other->blocks_) {
            count_neighbour(*other, position + offset);
            count_neighbour(entry, position);
        }
    });
    count_neighbour(entry, position);
    replace(entry, std::move(blocks));
    ++loaded_;
}

void ChunkTable::replace(ChunkEntry& entry, ChunkRef blocks) {
    block_bytes_ += own_bytes(blocks) - own_bytes(entry.blocks_);
    entry.blocks_ = std::move(blocks);
}

Neighbourhood ChunkTable::neighbourhood(ChunkPos position) const {
    Neighbourhood chunks;
    for_each_neighbour_offset([&](glm::ivec3 offset) { chunks.at(offset) = entries_.at(position + offset).blocks_; });
    return chunks;
}

}  // namespace fieldstone::world
