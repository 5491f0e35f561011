#pragma once

#include <chrono>

#include "base/files/file_lock.h"
#include "store/database/save_log.h"
#include "store/database/tables.h"

namespace fieldstone::store {

/// The right to write one save, and the connection that does it. A failed write is tried again by the next `write`, so
/// a disk that has room again or a file that has been made writable will do.
class SaveWriter {
public:
    /// Takes the locks now, or later if the save cannot be written yet. Throws `Error` if the save has a writer, or
    /// lies in a folder where writing is not safe.
    explicit SaveWriter(const std::filesystem::path& file);

    /// Leaves the file whole by itself, unless the file has readers. In that case the last reader does so.
    ~SaveWriter();

    SaveWriter(const SaveWriter&) = delete;
    SaveWriter& operator=(const SaveWriter&) = delete;

    /// Sets the revision that was read. If the file has another revision when it becomes writable, someone else wrote
    /// to it.
    void expect_revision(std::int64_t revision) { revision_ = revision; }

    /// Throws `Error` if the batch, or any earlier batch, may not be durable. Writing a batch again does no harm. The
    /// first write migrates the save.
    void write(const Batch& batch);

    /// Follows the file if it has been moved. Moves the log into the file, so that a plain copy has everything: when
    /// writing has paused, and otherwise once a second. Call it several times a second; it never throws.
    void look_after(bool has_paused);

    /// Whether the file was gone at the last look. A move to another disk may have left the latest edits behind.
    [[nodiscard]] bool is_deleted() const { return is_deleted_; }

    /// Whether another file has been copied over the save. Nothing more is written then.
    [[nodiscard]] bool is_overwritten() const { return is_overwritten_; }

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

private:
    using Clock = std::chrono::steady_clock;

    void connect();
    void follow();
    void require_own_file();

    /// A quick test that spares opening the file again. It may say no to a file that is as it was.
    [[nodiscard]] bool is_as_it_was_left();
    bool checkpoint();
    [[nodiscard]] std::filesystem::file_time_type time_of_file() const;
    void close();

    std::filesystem::path file_;
    std::filesystem::path real_path_;  ///< with links resolved; the log's name comes from this path
    bool has_moved_ = false;
    bool is_deleted_ = false;
    bool is_overwritten_ = false;
    std::filesystem::file_time_type changed_at_;  ///< the file's time, as this writer left it
    std::optional<FileLock> lock_;
    std::optional<HeldFile> held_;
    std::optional<Database> database_;
    std::optional<std::int64_t> revision_;
    std::int64_t stamp_place_ = 0;
    std::set<Stamp> stamps_;                         ///< the stamps that the file may have without its log
    std::optional<Stamp> latest_stamp_;              ///< once there has been a write
    std::optional<Clock::time_point> logged_since_;  ///< while the log has anything that the file lacks
};

}  // namespace fieldstone::store
