#pragma once

#include <set>

#include "store/chunk_codec.h"
#include "store/open_save/save_contents.h"
#include "voxel/summary_cache.h"

namespace fieldstone::store {

/// The summaries of an open save's edits. One that the file lacks is made from its quarters, or from its chunks, and
/// waits here to be stored. Any thread may call any method. Its lock is never held while the contents are read.
class SaveSummaries {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    /// The contents and the codec must outlive this. Nothing waits to be stored unless the save `is_writable`.
    SaveSummaries(const SaveContents& contents, const ChunkCodec& codec, bool is_writable);

    /// The bytes of a square's summary, or nothing if it is not made by the deadline. Each call gets further.
    [[nodiscard]] std::optional<std::string> packed(SummarySquare square, Deadline deadline);

    /// Drops the summaries over `chunks` chunks, straight after those have changed in the contents.
    void forget(std::span<const SummarySquare> squares, std::size_t chunks);

    /// The squares that have been forgotten since the last call.
    [[nodiscard]] std::set<SummarySquare> take_outdated();

    /// How many chunks large commands have changed in all.
    [[nodiscard]] std::uint64_t bulk_chunks() const;

    /// Lets `take_to_store` give out the summaries that wait. Returns whether there is room for more.
    bool release();

    /// Some of the released summaries. They hold for the contents as they are now.
    [[nodiscard]] std::map<SummarySquare, StoredSummary> take_to_store();

private:
    struct Made {
        std::string packed;
        bool is_whole = true;  ///< false if some edits could not be read; it is then never stored
    };
    using MadeRef = std::shared_ptr<const Made>;

    /// The chunks of a square, and what was made of them.
    struct Example {
        SummarySquare square;
        PackedChunks chunks;
        MadeRef made;
    };

    /// One call of `packed`, which makes at least one summary whatever the deadline.
    struct Attempt {
        Deadline deadline;
        bool has_begun = false;

        /// Call this before making a summary. Returns whether there is time for it.
        [[nodiscard]] bool begin_one() {
            return !std::exchange(has_begun, true) || std::chrono::steady_clock::now() < deadline;
        }
    };

    // These return null at the deadline.
    [[nodiscard]] MadeRef find_or_make(SummarySquare square, Attempt& attempt);
    [[nodiscard]] MadeRef make(SummarySquare square, Attempt& attempt);

    // These may throw `Error`.
    [[nodiscard]] MadeRef make_from_quarters(SummarySquare square, Attempt& attempt);
    [[nodiscard]] MadeRef make_from_chunks(SummarySquare square);

    void keep(SummarySquare square, SummaryCache<Made>::Ticket ticket, const MadeRef& made);
    void drop_waiting(SummarySquare square);
    [[nodiscard]] std::int64_t checksum_of(SummarySquare square, std::string_view packed) const;

    const SaveContents& contents_;
    const ChunkCodec& codec_;
    const bool is_writable_;
    const std::int64_t rules_;  ///< a checksum of all that a summary depends on besides its chunks

    mutable std::mutex mutex_;
    SummaryCache<Made> made_{32 << 20};
    Example latest_;  ///< the squares of a large `fill` are all alike, and only the first is worked out
    std::map<SummarySquare, MadeRef> waiting_;
    std::size_t waiting_bytes_ = 0;
    bool is_released_ = false;
    std::set<SummarySquare> outdated_;
    std::uint64_t bulk_chunks_ = 0;
};

}  // namespace fieldstone::store
