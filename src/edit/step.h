#pragma once

#include <atomic>

#include "store/chunk_codec.h"

namespace fieldstone::edit {

template <typename Value>
struct Change {
    Value before;
    Value after;
};

struct ChunkChange {
    ChunkPos position;
    store::Packed before;
    store::Packed after;
};

/// What one command did. It holds each chunk's edits whole and already packed, so undoing it is a swap of bytes.
struct Step {
    std::vector<ChunkChange> chunks;
    std::optional<Change<store::RecipeRecord>> recipe;

    [[nodiscard]] std::string stored() const;

    /// Throws `Error` with what is wrong.
    [[nodiscard]] static Step from_stored(std::string_view stored);

    /// Makes it the step that undoes it.
    void reverse();
};

/// Makes a change to a chunk that may have been edited since: a block changes only if it still is as it was before.
[[nodiscard]] store::Packed rebased(const ChunkChange& change, const store::Packed& present,
                                    const store::ChunkCodec& codec);

/// Counts the bytes of a step or a clipboard while threads make it.
class RecordSize {
public:
    static constexpr std::size_t limit = std::size_t{512} << 20;

    /// Throws `Error` past the limit.
    void add(std::size_t bytes);

private:
    std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace fieldstone::edit
