#pragma once

#include <condition_variable>

#include "jobs/job_group.h"
#include "store/open_save/save_rescuer.h"
#include "store/open_save/save_summaries.h"
#include "store/open_save/save_writer.h"

namespace fieldstone::store {

struct SaveStatus {
    std::optional<std::filesystem::path> file;  ///< no value until the save has a file
    std::string fault;                          ///< why the last try at writing failed; empty if it succeeded
};

/// Decides when a save's changes are written, and writes them in a background job. A failed write is tried again. Any
/// thread may call any method. The queue's lock is always taken before the lock of the contents.
class WriteQueue {
public:
    /// Without a `writer` the world has no file yet, and `file` is the name to start from. The other arguments
    /// must outlive the queue.
    WriteQueue(std::filesystem::path file, std::unique_ptr<SaveWriter> writer, SaveContents& contents,
               SaveSummaries& summaries, SaveRescuer& rescuer);

    /// Makes a last try at writing, and closes the contents.
    ~WriteQueue();

    WriteQueue(const WriteQueue&) = delete;
    WriteQueue& operator=(const WriteQueue&) = delete;

    // `Save` documents these methods.
    void write(Batch batch);
    void hold_back();
    void keep();
    void flush();
    [[nodiscard]] SaveStatus status() const;

private:
    void wake_writer();
    bool write_when_due();
    void write_and_look(std::unique_lock<std::mutex>& lock, bool is_last);
    void try_writing(std::unique_lock<std::mutex>& lock);
    [[nodiscard]] std::unique_ptr<Database> write_out(const Batch& batch);
    bool store_summaries(std::unique_lock<std::mutex>& lock);
    void look_after_file(std::unique_lock<std::mutex>& lock, bool has_paused);
    void publish_status();
    [[nodiscard]] bool has_failed() const { return tries_ > 0 && last_failed_try_ == tries_; }
    [[nodiscard]] bool has_work() const { return is_kept_ && !is_held_back_ && durable_ < written_; }

    /// Changes are written at once, but only a flush cuts short the pause after a write or a failure.
    [[nodiscard]] bool has_urgent_work() const { return has_work() && (is_hurried_ || !is_pausing_); }

    const std::filesystem::path file_;
    SaveContents& contents_;
    SaveSummaries& summaries_;
    SaveRescuer& rescuer_;
    std::unique_ptr<SaveWriter> writer_;  ///< only the writing job uses it

    std::mutex mutex_;
    std::condition_variable changed_;
    bool is_kept_;  ///< whether the world has a file, or is to get one
    bool is_held_back_ = false;
    bool is_hurried_ = false;    ///< a flush is waiting
    bool is_pausing_ = false;    ///< the last look tried to write
    bool has_met_loss_ = false;  ///< the file was found deleted or overwritten
    std::string fault_;
    jobs::Clock::time_point next_look_;  ///< when the writing job runs even if nothing wakes it

    // Counts of batches, and of tries at writing them.
    std::uint64_t written_ = 0;
    std::uint64_t durable_ = 0;
    std::uint64_t tries_ = 0;
    std::uint64_t last_failed_try_ = 0;

    mutable std::mutex status_mutex_;  ///< a lock of its own, so that a frame never waits behind a large batch
    SaveStatus status_;

    jobs::JobGroup job_;
};

}  // namespace fieldstone::store
