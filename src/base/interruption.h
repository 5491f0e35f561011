#pragma once

#include <atomic>
#include <filesystem>

namespace fieldstone {

/// Names a temporary file that a signal must not leave behind, for as long as this object lives.
class RemovedOnSignal {
public:
    explicit RemovedOnSignal(const std::filesystem::path& file);
    ~RemovedOnSignal();

    RemovedOnSignal(const RemovedOnSignal&) = delete;
    RemovedOnSignal& operator=(const RemovedOnSignal&) = delete;

private:
    const std::filesystem::path* file_;
    std::atomic<const std::filesystem::path*>* slot_ = nullptr;
};

/// While this object lives, a signal that would end the process only sets `interruption`, and ends it afterwards. That
/// is for tidying that a signal's handler cannot do safely, such as removing a folder, which allocates memory.
class PostponedEnd {
public:
    PostponedEnd();
    ~PostponedEnd();

    PostponedEnd(const PostponedEnd&) = delete;
    PostponedEnd& operator=(const PostponedEnd&) = delete;
};

/// Makes SIGINT, SIGTERM and SIGHUP remove every `RemovedOnSignal` file before they end the process.
void tidy_up_on_signals();

/// Makes those three signals only set `interruption`. A second SIGINT or SIGTERM still ends the process.
void catch_interruptions();

/// The number of the signal that was caught; 0 for none.
[[nodiscard]] int interruption();

/// Makes a write to a pipe that nobody reads fail, and likewise a read of the terminal from a shell's background, where
/// they would end or stop the process.
void survive_lost_streams();

/// Makes a write past the limit on file sizes fail, as on a full disk, where it would end the process.
void survive_file_size_limit();

}  // namespace fieldstone
