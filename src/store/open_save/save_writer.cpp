#include "store/open_save/save_writer.h"

#include <thread>

#include "base/logging.h"
#include "store/database/migration.h"
#include "store/database/schema.h"
#include "store/failure.h"

namespace fieldstone::store {
namespace {

constexpr std::chrono::seconds longest_in_log{1};

/// A reader of ours that holds the log back lets go within this time; see `SaveContents::let_writer_pass`.
constexpr std::chrono::seconds longest_wait_for_readers{3};

}  // namespace

SaveWriter::SaveWriter(const std::filesystem::path& file) : file_(file) {
    require_save(file);
    require_safe_folder(file);
    real_path_ = std::filesystem::canonical(file);
    held_.emplace(file);
    try {
        connect();
    } catch (const FileInUse&) {
        throw;
    } catch (const Error&) {
        return;  // `write` tries again, and gives the cause
    }
}

SaveWriter::~SaveWriter() {
    try {
        close();
    } catch (const std::exception& error) {
        log(LogLevel::debug, "the log of '{}' stays: {}", printable(file_.string()), error.what());
    }
}

void SaveWriter::write(const Batch& batch) {
    trying_to("write", file_, [&] {
        follow();
        if (!database_) {
            connect();
        }
        require_own_file();
        if (batch.empty()) {
            return;
        }
        logged_since_ = logged_since_.value_or(Clock::now());
        if (format_of(*database_) < format_version) {
            migrate(*database_);
            stamps_.merge(stamps_in_log(real_path_));
        }
        stamps_.insert(latest_stamp_.emplace(write_batch(*database_, batch)));
        follow();
        if (!has_log(real_path_) && !checkpoint()) {
            throw Error("its log has been deleted");
        }
    });
}

void SaveWriter::look_after(bool has_paused) {
    try {
        follow();
        if (database_ && time_of_file() != changed_at_) {
            require_own_file();
        }
        if (logged_since_ && (has_paused || Clock::now() - *logged_since_ > longest_in_log) && checkpoint() &&
            has_paused) {
            database_->empty_log();
        }
        follow();
    } catch (const std::exception&) {
        return;  // the next write meets the same fault, and reports it
    }
}

/// The claim is made only along with a log, because readers take a claim without a log for a writer under another name.
void SaveWriter::connect() {
    if (!lock_) {
        lock_.emplace(real_path_);
    }
    held_->set_claim(HeldFile::Claim::writer, true);
    try {
        require_no_other_writer(*held_, file_);
        mend_log(real_path_);
        Database database = connect_to_write(real_path_);
        if (revision_ && read_revision(database) != *revision_) {
            throw Error("another program has changed it since it was opened");
        }
        stamp_place_ = place_of_stamp(database);
        database_.emplace(std::move(database));
    } catch (const Error&) {
        held_->set_claim(HeldFile::Claim::writer, false);
        throw;
    }
    stamps_ = stamps_in_log(real_path_);
    const std::optional<Stamp> in_place = has_log(real_path_) ? std::nullopt : stamp_at(stamp_place_, *database_);
    stamps_.insert(in_place ? *in_place : stamp_alone(real_path_).value_or(0));
    changed_at_ = time_of_file();
    logged_since_ = has_log(real_path_) ? std::optional(Clock::now()) : std::nullopt;
}

/// The connections go on with their descriptors, while the log gets the name that the next program will look for.
void SaveWriter::follow() {
    if (id_of(real_path_) == held_->id()) {
        is_deleted_ = false;
        return;
    }
    const std::optional<std::filesystem::path> moved = held_->present_path();
    is_deleted_ = !moved;
    if (!moved) {
        throw Error("it has been deleted, or moved to another disk");
    }
    if (const bool has_brought_all = lock_ && lock_->follow(*moved); !has_brought_all) {
        move_log(real_path_, *moved);
    }
    log(LogLevel::info, "the save has been moved to {}", printable(moved->string()));
    file_ = real_path_ = *moved;
    has_moved_ = true;
}

/// Copying a backup over an open save keeps the file and changes all its bytes, which the log would then ruin. A file
/// has no stamp while such a copy is under way, and also may have none after a part of a checkpoint.
void SaveWriter::require_own_file() {
    if (!is_overwritten_ && id_of(real_path_) == held_->id() && !is_as_it_was_left()) {
        const std::optional<Stamp> stamp = stamp_alone(real_path_);
        const std::filesystem::file_time_type time = time_of_file();
        is_overwritten_ = id_of(real_path_) == held_->id() && (stamp ? !stamps_.contains(*stamp) : time != changed_at_);
        changed_at_ = time;
    }
    if (is_overwritten_) {
        database_->leave_untouched();
        throw Error("another program has written over it");
    }
}

bool SaveWriter::is_as_it_was_left() {
    const std::optional<Stamp> stamp = stamp_at(stamp_place_, *database_);
    return stamp && stamps_.contains(*stamp) && time_of_file() == changed_at_;
}

std::filesystem::file_time_type SaveWriter::time_of_file() const {
    std::error_code error;
    const std::filesystem::file_time_type time = last_write_time(real_path_, error);
    return error ? changed_at_ : time;
}

/// Returns whether the file now has everything.
bool SaveWriter::checkpoint() {
    require_own_file();
    const bool is_whole = !held_->is_claimed_by_another(HeldFile::Claim::unchanging) && database_->checkpoint();
    changed_at_ = time_of_file();
    if (!is_whole) {
        return false;
    }
    if (latest_stamp_) {
        stamps_ = {*latest_stamp_};
    }
    logged_since_.reset();
    return true;
}

/// The last connection to close moves the log into the file and removes it, unless the file has lost its name.
void SaveWriter::close() {
    if (!database_) {
        return;
    }
    const Clock::time_point deadline = Clock::now() + longest_wait_for_readers;
    while (!checkpoint() && latest_stamp_ && Clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    follow();
    if (has_moved_) {
        database_->leave_untouched();
        database_.reset();
        std::ignore = connect_to_write(real_path_);
    }
}

}  // namespace fieldstone::store
