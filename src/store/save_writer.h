#pragma once

#include <optional>

#include "base/file_lock.h"
#include "store/tables.h"

namespace fieldstone::store {

/// The right to write one save, and the connection that does it. What fails is tried again by the next `write`, so
/// a disk that has room again or a file that has been made writable will do.
class SaveWriter {
public:
    /// Takes the lock now, or later if the folder does not allow one. Throws `FileInUse`.
    explicit SaveWriter(std::filesystem::path file);

    /// The revision that was read. If the file has another when the first batch is written, someone else wrote it.
    void expect_revision(std::int64_t revision) { revision_ = revision; }

    /// Throws `Error`, and then nothing is written.
    void write(const Batch& batch, std::span<const std::string> block_names);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

private:
    void connect();

    std::filesystem::path file_;
    std::optional<FileLock> lock_;
    std::unique_ptr<Database> database_;
    std::optional<std::int64_t> revision_;
};

}  // namespace fieldstone::store
