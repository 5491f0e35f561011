#include "store/open_save/summariser.h"

#include "base/logging.h"

namespace fieldstone::store {
namespace {

constexpr std::chrono::seconds summariser_rest{1};
constexpr std::chrono::seconds between_passes{30};
constexpr std::chrono::milliseconds summariser_slice{4};

/// A reader makes the summaries of fewer squares of the finest stored level, or of fewer chunks, in a few milliseconds.
constexpr std::ptrdiff_t least_squares_to_store = 32;
constexpr std::uint64_t least_bulk_chunks = 1000;

constexpr std::chrono::microseconds closing_time_for_chunk{50};
constexpr std::uint64_t most_chunks_at_closing = 200'000;

}  // namespace

Summariser::Summariser(const SaveContents& contents, SaveSummaries& summaries)
    : contents_(contents), summaries_(summaries), job_(jobs::Lane::low, 1, [this](int) { return step(); }) {
    job_.wake_after(summariser_rest);
}

Summariser::~Summariser() {
    job_.stop();
    try {
        if (const std::uint64_t chunks = summaries_.bulk_chunks(); chunks >= least_bulk_chunks && contents_.is_live()) {
            add_to_pass(summaries_.take_outdated());
            work_until(jobs::Clock::now() + closing_time_for_chunk * std::min(chunks, most_chunks_at_closing));
        }
    } catch (const std::exception& error) {
        log(LogLevel::debug, "cannot summarise edits: {}", error.what());
    }
}

bool Summariser::step() {
    try {
        // Until a large change is written, each square must be read from both the file and the change, even if the
        // change empties it.
        const bool may_work = contents_.unwritten_chunks() < least_bulk_chunks;
        if (may_work && to_make_.empty()) {
            begin_pass_if_due();
        }
        if (may_work && !to_make_.empty() && summaries_.release()) {
            work_until(jobs::Clock::now() + summariser_slice);
            return true;
        }
    } catch (const std::exception& error) {
        log(LogLevel::debug, "cannot summarise edits: {}", error.what());
    }
    job_.wake_after(summariser_rest);
    return false;
}

void Summariser::begin_pass_if_due() {
    const std::uint64_t bulk_chunks = summaries_.bulk_chunks();
    if (!contents_.is_live() ||
        (jobs::Clock::now() < next_pass_ && bulk_chunks < bulk_chunks_seen_ + least_bulk_chunks)) {
        return;
    }
    next_pass_ = jobs::Clock::now() + between_passes;
    bulk_chunks_seen_ = bulk_chunks;
    std::set<SummarySquare> squares = summaries_.take_outdated();
    if (!has_surveyed_) {
        std::vector<SummarySquare> finest;
        for (const ChunkPos column : contents_.edited_columns(chunk_of(world_box.min), chunk_of(world_box.max))) {
            finest.push_back(SummarySquare::around(column, first_wide_summary));
        }
        const std::vector<SummarySquare> all = with_all_above(std::move(finest));
        squares.insert(all.begin(), all.end());
    }
    add_to_pass(std::move(squares));
    has_surveyed_ = is_large_;
}

void Summariser::add_to_pass(std::set<SummarySquare> squares) {
    is_large_ =
        is_large_ || std::ranges::count(squares, first_wide_summary, &SummarySquare::level) >= least_squares_to_store;
    if (is_large_) {
        to_make_.merge(squares);
    }
}

/// Finer levels come first, so a square finds its quarters made. If players keep changing those, it is passed over.
void Summariser::work_until(jobs::Clock::time_point end) {
    while (!to_make_.empty() && jobs::Clock::now() < end) {
        std::ignore = summaries_.packed(to_make_.extract(to_make_.begin()).value(),
                                        std::chrono::steady_clock::now() + summariser_slice);
    }
    if (is_large_) {
        summaries_.release();
    }
}

}  // namespace fieldstone::store
