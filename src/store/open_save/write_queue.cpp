#include "store/open_save/write_queue.h"

#include <utility>

#include "base/files/files.h"
#include "base/logging.h"
#include "jobs/wait.h"
#include "store/database/schema.h"
#include "store/database/summary_table.h"
#include "store/failure.h"
#include "store/open_save/snapshot_watcher.h"
#include "store/save_folder.h"

namespace fieldstone::store {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds retry_interval{500};

/// Changes that follow a write this closely are gathered for one commit. If none has come after twice as long, the log
/// is checkpointed. A busy server commits about this often, and that must not look like a pause.
constexpr std::chrono::milliseconds pause_after_write{50};

}  // namespace

WriteQueue::WriteQueue(fs::path file, std::unique_ptr<SaveWriter> writer, SaveContents& contents,
                       SaveSummaries& summaries, SaveRescuer& rescuer)
    : file_(std::move(file)),
      contents_(contents),
      summaries_(summaries),
      rescuer_(rescuer),
      writer_(std::move(writer)),
      is_kept_(writer_ != nullptr),
      status_{writer_ ? std::optional(file_) : std::nullopt},
      job_(jobs::Lane::disk, 1, [this](int) { return write_when_due(); }) {
    job_.wake_after(look_interval);
}

WriteQueue::~WriteQueue() {
    job_.stop();
    std::unique_lock lock(mutex_);
    write_and_look(lock, /*is_last=*/true);
    while (store_summaries(lock)) {
    }
    contents_.close();  // the writer must be the last connection, to leave the file whole without a log
}

void WriteQueue::write(Batch batch) {
    const std::vector<SummarySquare> outdated = squares_over(batch.chunks);
    const std::size_t chunks = batch.chunks.size();
    const std::lock_guard lock(mutex_);
    is_kept_ = is_kept_ || !batch.chunks.empty();
    contents_.add(std::move(batch));
    summaries_.forget(outdated, chunks);
    ++written_;
    wake_writer();
}

void WriteQueue::hold_back() {
    const std::lock_guard lock(mutex_);
    is_held_back_ = true;
}

void WriteQueue::keep() {
    const std::lock_guard lock(mutex_);
    is_held_back_ = false;
    is_kept_ = true;
    wake_writer();
}

void WriteQueue::flush() {
    std::unique_lock lock(mutex_);
    if (durable_ > 0 && durable_ == written_) {
        ++written_;  // an empty batch finds out whether the file is still there
    }
    const std::uint64_t wanted = is_kept_ && !is_held_back_ ? written_ : 0;
    const std::uint64_t earlier_tries = tries_;
    is_hurried_ = true;
    wake_writer();
    jobs::wait(changed_, lock, [&] { return durable_ >= wanted || last_failed_try_ > earlier_tries; });
    if (durable_ < wanted) {
        throw Error(fault_);
    }
}

SaveStatus WriteQueue::status() const {
    const std::lock_guard lock(status_mutex_);
    return status_;
}

void WriteQueue::publish_status() {
    SaveStatus status{contents_.has_file() ? std::optional(writer_->file()) : std::nullopt, fault_};
    const std::lock_guard lock(status_mutex_);
    status_ = std::move(status);
}

void WriteQueue::wake_writer() {
    if (has_urgent_work()) {
        job_.wake();
    }
}

/// Returns whether work was due.
bool WriteQueue::write_when_due() {
    std::unique_lock lock(mutex_);
    const jobs::Clock::duration until_look = next_look_ - jobs::Clock::now();
    if (until_look > jobs::Clock::duration::zero() && !has_urgent_work()) {
        job_.wake_after(until_look);
        return false;
    }
    write_and_look(lock, /*is_last=*/false);
    return true;
}

/// The last look leaves the log to the writer, which moves it into the file as it closes.
void WriteQueue::write_and_look(std::unique_lock<std::mutex>& lock, bool is_last) {
    const bool has_written = has_work();
    const bool is_busy = std::exchange(is_pausing_, has_written) || has_written;
    if (has_written) {
        try_writing(lock);
    }
    store_summaries(lock);
    if (contents_.has_file() && !contents_.is_live()) {
        contents_.let_writer_pass();
    }
    if (writer_) {
        look_after_file(lock, /*has_paused=*/!is_busy && !is_last);
    }
    const auto pause = is_busy ? pause_after_write : look_interval;
    next_look_ = jobs::Clock::now() + (has_failed() ? retry_interval : pause);
}

/// Summaries fit the file only while all changes are durable; later changes remove their rows again. They never bring
/// the first write to a file, and their failure is no fault. Returns whether any were stored.
bool WriteQueue::store_summaries(std::unique_lock<std::mutex>& lock) {
    if (durable_ == 0 || durable_ < written_) {
        return false;
    }
    const Batch batch{.summaries = summaries_.take_to_store()};
    if (batch.summaries.empty()) {
        return false;
    }
    lock.unlock();
    bool has_stored = true;
    try {
        writer_->write(batch);
    } catch (const std::exception& error) {
        log(LogLevel::debug, "cannot store summaries: {}", error.what());
        has_stored = false;
    }
    lock.lock();
    return has_stored;
}

void WriteQueue::look_after_file(std::unique_lock<std::mutex>& lock, bool has_paused) {
    lock.unlock();
    writer_->look_after(has_paused);
    lock.lock();
    publish_status();
    const bool is_lost = writer_->is_deleted() || writer_->is_overwritten();
    if (!is_lost || durable_ == 0 || contents_.work_count() == 0 || std::exchange(has_met_loss_, true)) {
        return;
    }
    ++written_;  // this causes a try at writing, which reports the fault
    if (writer_->is_deleted()) {
        lock.unlock();
        try {
            log(LogLevel::warning, "'{}' has been deleted, or moved to another disk",
                printable(writer_->file().string()));
            rescuer_.rescue(writer_->file().stem().string(), writer_->file());
        } catch (const std::exception& error) {
            log_line(LogLevel::error, error.what());
        }
        lock.lock();
    }
}

void WriteQueue::try_writing(std::unique_lock<std::mutex>& lock) {
    const Batch& batch = contents_.begin_write();
    const std::uint64_t covered = written_;
    ++tries_;
    is_hurried_ = false;
    lock.unlock();

    std::string fault;
    std::unique_ptr<Database> new_reader;
    try {
        new_reader = write_out(batch);
    } catch (const std::exception& error) {
        fault = error.what();
    }

    lock.lock();
    Batch written;
    if (fault.empty()) {
        written = contents_.end_write(std::move(new_reader));
        durable_ = covered;
    } else {
        last_failed_try_ = tries_;
    }
    fault_ = std::move(fault);
    publish_status();
    changed_.notify_all();
    lock.unlock();
    written = {};  // freeing a large batch takes long, so no lock is held
    lock.lock();
}

/// Returns a new reader if there was no reader, or if the reader of a read-only file cannot see what was written.
std::unique_ptr<Database> WriteQueue::write_out(const Batch& batch) {
    if (!writer_) {
        trying_to("create", file_, [&] { require_safe_folder(file_); });
        make_folder(file_.parent_path());
        const fs::path file = unused_path(file_.parent_path(), file_.filename().string(), save_extension);
        create_save(file,
                    [&](Database& draft) { write_batch(draft, {.recipe = batch.recipe, .blocks = batch.blocks}); });
        writer_ = std::make_unique<SaveWriter>(file);
    }
    writer_->write(batch);
    if (contents_.is_live()) {
        return nullptr;
    }
    return trying_to("open", writer_->file(),
                     [&] { return std::make_unique<Database>(connect_to_read(writer_->file())); });
}

}  // namespace fieldstone::store
