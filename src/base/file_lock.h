#pragma once

#include <filesystem>
#include <utility>

#include "fieldstone/error.h"

namespace fieldstone {

class FileInUse : public Error {
public:
    using Error::Error;
};

/// The sole right to write a file, among those who ask for it. It is a lock on `FILE-lock`, which the system lets go
/// however the process ends.
class FileLock {
public:
    /// Throws `FileInUse` if another holds it, and `Error` if it cannot be made.
    explicit FileLock(const std::filesystem::path& file);
    ~FileLock();

    FileLock(FileLock&& other) noexcept
        : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}
    FileLock& operator=(FileLock&&) = delete;

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
};

}  // namespace fieldstone
