#pragma once

#include <map>
#include <memory>
#include <utility>

#include "voxel/summary_square.h"

namespace fieldstone {

/// Keeps the summaries that were used last, in some form. Its owner must lock it.
///
/// A summary is made outside that lock, and its edits may change meanwhile. So its maker first takes a ticket, which
/// `forget` makes void.
template <typename Summary>
class SummaryCache {
public:
    using Ref = std::shared_ptr<const Summary>;
    using Ticket = std::uint64_t;

    explicit SummaryCache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

    /// A square's summary, or null.
    [[nodiscard]] Ref find(SummarySquare square) {
        const Entry* const entry = use(square);
        return entry != nullptr ? entry->summary : nullptr;
    }

    /// Returns the ticket for a summary whose edits are about to be read.
    [[nodiscard]] Ticket reserve(SummarySquare square) {
        if (const Entry* const entry = use(square)) {
            return entry->ticket;
        }
        make_room(entry_bytes);
        return young_[square].ticket = ++last_ticket_;
    }

    /// Keeps a summary that takes `bytes`, unless its ticket is void. Returns whether it was kept.
    bool put(SummarySquare square, Ticket ticket, Ref summary, std::size_t bytes) {
        const Entry* const entry = use(square);
        if (entry == nullptr || entry->ticket != ticket) {
            return false;
        }
        young_.erase(square);
        make_room(bytes);
        young_[square] = {ticket, std::move(summary), entry_bytes + bytes};
        return true;
    }

    void forget(SummarySquare square) {
        old_.erase(square);
        if (const auto gone = young_.extract(square)) {
            young_bytes_ -= std::min(young_bytes_, gone.mapped().bytes);
        }
    }

private:
    static constexpr std::size_t entry_bytes = 160;

    struct Entry {
        Ticket ticket = 0;
        Ref summary;  ///< null while it is being made
        std::size_t bytes = entry_bytes;
    };

    /// Finds an entry, and makes it young again.
    const Entry* use(SummarySquare square) {
        if (auto old = old_.extract(square)) {
            make_room(old.mapped().bytes);
            young_.insert(std::move(old));
        }
        const auto found = young_.find(square);
        return found != young_.end() ? &found->second : nullptr;
    }

    /// When the young entries have filled half the cache, they become the old ones, and the old ones go.
    void make_room(std::size_t bytes) {
        if ((young_bytes_ += bytes) > most_bytes_ / 2) {
            old_ = std::exchange(young_, {});
            young_bytes_ = bytes;
        }
    }

    std::size_t most_bytes_;
    std::map<SummarySquare, Entry> young_;
    std::map<SummarySquare, Entry> old_;
    std::size_t young_bytes_ = 0;
    Ticket last_ticket_ = 0;
};

}  // namespace fieldstone
