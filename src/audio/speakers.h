#pragma once

#include <memory>

#include "jobs/task.h"
#include "sound/heard.h"

namespace fieldstone::audio {

class Mixer;

/// Keeps OpenAL and the sound systems under it from printing their failures, unless the user's environment asks for
/// their logs. It sets variables of the environment, so call it before the window opens.
void silence_driver_logs();

/// The computer's speakers. Where there are none, or OpenAL Soft is missing, this does nothing but log why.
class Speakers {
public:
    Speakers();
    ~Speakers();

    Speakers(const Speakers&) = delete;
    Speakers& operator=(const Speakers&) = delete;

    /// Plays one frame, and never waits. The first volume above 0 opens the device in the background, and the frames
    /// are silent until it is ready.
    void play(const sound::Heard& heard, double volume);

private:
    bool was_wanted_ = false;
    jobs::Task<std::unique_ptr<Mixer>> opening_;
    std::unique_ptr<Mixer> mixer_;
};

}  // namespace fieldstone::audio
