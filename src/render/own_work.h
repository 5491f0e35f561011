#pragma once

#include "base/system.h"
#include "fieldstone/renderer.h"

namespace fieldstone::render {

/// Counts its lifetime towards `FrameStats::own_milliseconds`.
class OwnWork {
public:
    explicit OwnWork(FrameStats& stats) : stats_(stats) {}
    ~OwnWork() { stats_.own_milliseconds += 1000 * (thread_seconds() - start_); }

    OwnWork(const OwnWork&) = delete;
    OwnWork& operator=(const OwnWork&) = delete;

private:
    FrameStats& stats_;
    double start_ = thread_seconds();
};

}  // namespace fieldstone::render
