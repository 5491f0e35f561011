#include "store/open_save/save_summaries.h"

#include "store/compression.h"
#include "store/summary_codec.h"

namespace fieldstone::store {
namespace {

constexpr std::size_t least_bulk_command = 64;  ///< in chunks
constexpr std::size_t waiting_entry_bytes = 160;
constexpr std::size_t most_waiting_bytes = 16 << 20;

/// An edit may have to wait for one commit of summaries, which is therefore small.
constexpr std::size_t most_bytes_to_store = 512 << 10;

/// A square whose chunks take more is not kept as an example.
constexpr std::size_t most_example_bytes = 1 << 20;

std::size_t memory_of_chunks(const PackedChunks& chunks) {
    constexpr std::size_t entry_bytes = 96;
    std::size_t bytes = 0;
    for (const auto& [position, packed] : chunks) {
        bytes += entry_bytes + packed.size();
    }
    return bytes;
}

bool knows_block(const ChunkCodec& codec, std::uint32_t id) {
    try {
        ByteReader nothing_more("");
        std::ignore = codec.get_look(id, nothing_more);
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// A custom block may glow, and a custom shape may be thin, so their definitions count. So do blocks that this program
/// does not know, since it could not read a summary that has one.
std::int64_t checksum_of_rules(const ChunkCodec& codec) {
    ByteWriter rules;
    rules.put(summary_version);
    for (std::uint32_t id = 0; const auto& [name, definition] : codec.records()) {
        if (!knows_block(codec, id++) || !definition.empty()) {
            rules.put_string(name);
            rules.put_string(definition);
        }
    }
    return crc_of(rules.bytes());
}

/// Whether two squares of one level have the same chunks in the same places.
bool are_alike(SummarySquare a, const PackedChunks& of_a, SummarySquare b, const PackedChunks& of_b) {
    return a.level == b.level && std::ranges::equal(of_a, of_b, [&](const auto& in_a, const auto& in_b) {
               return in_a.first - a.first() == in_b.first - b.first() && in_a.second == in_b.second;
           });
}

}  // namespace

SaveSummaries::SaveSummaries(const SaveContents& contents, const ChunkCodec& codec, bool is_writable)
    : contents_(contents), codec_(codec), is_writable_(is_writable), rules_(checksum_of_rules(codec)) {}

std::optional<std::string> SaveSummaries::packed(SummarySquare square, Deadline deadline) {
    const SaveContents::Burst burst(contents_);
    Attempt attempt{deadline};
    const MadeRef made = square.level < first_wide_summary ? make(square, attempt) : find_or_make(square, attempt);
    return made ? std::optional(made->packed) : std::nullopt;
}

SaveSummaries::MadeRef SaveSummaries::find_or_make(SummarySquare square, Attempt& attempt) {
    std::unique_lock lock(mutex_);
    if (MadeRef made = made_.find(square)) {
        return made;
    }
    lock.unlock();
    try {
        if (std::optional<StoredSummary> row = contents_.summary(square);
            row && row->checksum == checksum_of(square, row->data)) {
            return std::make_shared<const Made>(Made{std::move(row->data)});
        }
        if (!contents_.has_edits(square.first(), square.last())) {
            return std::make_shared<const Made>();
        }
    } catch (const Error&) {
        return std::make_shared<const Made>(Made{.is_whole = false});  // damage is reported once someone comes near
    }
    lock.lock();
    const auto ticket = made_.reserve(square);
    lock.unlock();
    MadeRef made = make(square, attempt);
    if (made) {
        keep(square, ticket, made);
    }
    return made;
}

SaveSummaries::MadeRef SaveSummaries::make(SummarySquare square, Attempt& attempt) {
    try {
        if (square.level > first_wide_summary) {
            return make_from_quarters(square, attempt);
        }
        return attempt.begin_one() ? make_from_chunks(square) : nullptr;
    } catch (const Error&) {
        return std::make_shared<const Made>(Made{.is_whole = false});
    }
}

/// No quarter is unpacked until all are there, so a call that only finds its way back to the work costs little.
SaveSummaries::MadeRef SaveSummaries::make_from_quarters(SummarySquare square, Attempt& attempt) {
    Made made;
    std::map<SummarySquare, MadeRef> quarters;
    for (int index = 0; index < 4; ++index) {
        const MadeRef& quarter = quarters[square.quarter(index)] = find_or_make(square.quarter(index), attempt);
        if (!quarter) {
            return nullptr;
        }
        made.is_whole = made.is_whole && quarter->is_whole;
    }
    if (!attempt.begin_one()) {
        return nullptr;
    }
    const auto read_quarter = [&](SummarySquare quarter) {
        return unpack_summary(quarters.at(quarter)->packed, quarter, codec_);
    };
    made.packed = pack_summary(*summarise(square, nullptr, read_quarter), codec_);
    return std::make_shared<const Made>(std::move(made));
}

SaveSummaries::MadeRef SaveSummaries::make_from_chunks(SummarySquare square) {
    Made made;
    PackedChunks chunks = contents_.chunks_in(square.first(), square.last(), made.is_whole);
    std::unique_lock lock(mutex_);
    if (made.is_whole && latest_.made && are_alike(square, chunks, latest_.square, latest_.chunks)) {
        return latest_.made;
    }
    lock.unlock();
    const auto read_column = [&](ChunkPos column) {
        std::vector<EditedChunk> unpacked;
        const Stack stack = whole_column(column);
        for (auto next = chunks.lower_bound(stack.low); next != chunks.end() && stack.contains(next->first); ++next) {
            try {
                unpacked.push_back(codec_.unpack_looks(next->first, next->second));
            } catch (const Error&) {
                made.is_whole = false;
            }
        }
        return unpacked;
    };
    made.packed = pack_summary(*summarise(square, read_column, nullptr), codec_);
    MadeRef result = std::make_shared<const Made>(std::move(made));
    if (result->is_whole && memory_of_chunks(chunks) <= most_example_bytes) {
        lock.lock();
        latest_ = {square, std::move(chunks), result};
    }
    return result;
}

void SaveSummaries::keep(SummarySquare square, SummaryCache<Made>::Ticket ticket, const MadeRef& made) {
    const std::lock_guard lock(mutex_);
    if (made_.put(square, ticket, made, made->packed.size()) && is_writable_ && made->is_whole &&
        !made->packed.empty() && waiting_bytes_ < most_waiting_bytes && waiting_.emplace(square, made).second) {
        waiting_bytes_ += waiting_entry_bytes + made->packed.size();
    }
}

void SaveSummaries::drop_waiting(SummarySquare square) {
    if (const auto gone = waiting_.extract(square)) {
        waiting_bytes_ -= waiting_entry_bytes + gone.mapped()->packed.size();
    }
}

void SaveSummaries::forget(std::span<const SummarySquare> squares, std::size_t chunks) {
    const std::lock_guard lock(mutex_);
    for (const SummarySquare square : squares) {
        made_.forget(square);
        drop_waiting(square);
        outdated_.insert(square);
    }
    bulk_chunks_ += chunks >= least_bulk_command ? chunks : 0;
}

std::set<SummarySquare> SaveSummaries::take_outdated() {
    const std::lock_guard lock(mutex_);
    return std::exchange(outdated_, {});
}

std::uint64_t SaveSummaries::bulk_chunks() const {
    const std::lock_guard lock(mutex_);
    return bulk_chunks_;
}

bool SaveSummaries::release() {
    const std::lock_guard lock(mutex_);
    is_released_ = true;
    return waiting_bytes_ < most_waiting_bytes / 2;
}

std::map<SummarySquare, StoredSummary> SaveSummaries::take_to_store() {
    std::map<SummarySquare, StoredSummary> taken;
    const std::lock_guard lock(mutex_);
    for (const std::size_t before = waiting_bytes_;
         is_released_ && !waiting_.empty() && before - waiting_bytes_ < most_bytes_to_store;) {
        const auto [square, made] = *waiting_.begin();
        taken[square] = {checksum_of(square, made->packed), made->packed};
        drop_waiting(square);
    }
    is_released_ = is_released_ && !waiting_.empty();
    return taken;
}

std::int64_t SaveSummaries::checksum_of(SummarySquare square, std::string_view packed) const {
    ByteWriter place;
    place.put_all<int>(std::array{square.level, square.x, square.z});
    return crc_of(packed, crc_of(place.bytes(), rules_));
}

}  // namespace fieldstone::store
