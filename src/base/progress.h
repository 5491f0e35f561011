#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "fieldstone/error.h"

namespace fieldstone {

/// How far a command has come, and the way to stop it. Any thread may use it.
class Progress {
public:
    /// Before each command.
    void reset() {
        total_ = 0;
        done_ = 0;
        is_cancelled_ = false;
    }

    void expect(std::uint64_t chunks) { total_ = chunks; }

    /// Counts a chunk. Throws `Error` once the command has been cancelled.
    void advance() {
        ++done_;
        if (is_cancelled_) {
            throw Error("cancelled; nothing was changed");
        }
    }

    void cancel() { is_cancelled_ = true; }

    [[nodiscard]] std::uint64_t chunks() const { return total_; }

    /// From 0 to 1.
    [[nodiscard]] double fraction() const {
        return std::min(1.0, static_cast<double>(done_) / std::max(1.0, static_cast<double>(total_)));
    }

private:
    std::atomic<std::uint64_t> total_ = 0;
    std::atomic<std::uint64_t> done_ = 0;
    std::atomic<bool> is_cancelled_ = false;
};

}  // namespace fieldstone
