#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "light/column_tops.h"
#include "world/chunks/chunk_table.h"

namespace fieldstone::world {

/// The tops of the loaded columns of chunks, and which of them need surveying. A column is named by any chunk in it.
class SkyColumns {
public:
    [[nodiscard]] bool has(ChunkPos column) const { return columns_.contains(key_of(column)); }

    /// Notes the job that surveys a column. Its old tops, if any, serve meanwhile.
    void await(ChunkPos column, Ticket ticket) { columns_[key_of(column)].ticket = ticket; }

    /// Asks for a new survey of a column that is known, and drops any survey that is under way.
    void outdate(ChunkPos column);

    /// Any column that needs a new survey, which this takes off the list.
    [[nodiscard]] std::optional<ChunkPos> take_outdated();
    [[nodiscard]] bool has_outdated() const { return !outdated_.empty(); }

    /// Takes in a survey, and appends to `woken` the chunks that waited for it.
    /// Returns a box around the cells that have gained or lost the open sky.
    [[nodiscard]] std::optional<Box> accept(ChunkPos column, Ticket ticket,
                                            std::shared_ptr<const light::ColumnTops> tops,
                                            std::vector<ChunkPos>& woken);

    /// Follows the setting of one block, and returns a box as `accept` does. If a top has gone, `top_below` gives the
    /// next one, or nothing if that takes a new survey.
    [[nodiscard]] std::optional<Box> note(BlockPos position, Block block,
                                          const std::function<std::optional<int>()>& top_below);

    /// The tops of the nine columns around a chunk, or nothing while any of them is missing.
    [[nodiscard]] std::optional<light::Skyline> skyline(ChunkPos chunk) const;

    /// Has `accept` report a chunk with no skyline once the survey that the chunk lacks arrives.
    void wake_later(ChunkPos chunk);

    template <typename IsFar>
    void remove_if(IsFar is_far) {
        std::erase_if(columns_, [&](const auto& entry) { return is_far(entry.first); });
        std::erase_if(outdated_, is_far);
    }

private:
    struct Column {
        std::shared_ptr<const light::ColumnTops> tops;
        Ticket ticket = 0;
        std::vector<ChunkPos> waiting;
    };

    static ChunkPos key_of(ChunkPos chunk) { return {chunk.x, 0, chunk.z}; }
    static ChunkPos beside(ChunkPos chunk, int slot) {
        return key_of(chunk) + glm::ivec3(slot % 3 - 1, 0, slot / 3 - 1);
    }

    std::unordered_map<ChunkPos, Column, ChunkPosHash> columns_;
    std::unordered_set<ChunkPos, ChunkPosHash> outdated_;
};

}  // namespace fieldstone::world
