#pragma once

#include "jobs/job_group.h"
#include "store/open_save/save_summaries.h"

namespace fieldstone::store {

/// The background job that makes the summaries that a save's file lacks, so that later readers find them. It works in
/// *passes*: soon after the save is opened, after large commands, and otherwise twice a minute.
class Summariser {
public:
    /// Both must outlive this.
    Summariser(const SaveContents& contents, SaveSummaries& summaries);

    /// Makes the summaries of large commands, for a time that is in proportion to them. Small edits leave theirs to the
    /// next writer.
    ~Summariser();

    Summariser(const Summariser&) = delete;
    Summariser& operator=(const Summariser&) = delete;

private:
    bool step();
    void begin_pass_if_due();
    void add_to_pass(std::set<SummarySquare> squares);
    void work_until(jobs::Clock::time_point end);

    const SaveContents& contents_;
    SaveSummaries& summaries_;
    std::set<SummarySquare> to_make_;  ///< the rest of the present pass
    bool is_large_ = false;            ///< the save has enough edits to be worth stored summaries
    bool has_surveyed_ = false;        ///< a pass has covered all of such a save
    std::uint64_t bulk_chunks_seen_ = 0;
    jobs::Clock::time_point next_pass_;
    jobs::JobGroup job_;
};

}  // namespace fieldstone::store
