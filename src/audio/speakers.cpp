#include "audio/speakers.h"

#include <utility>

#include "audio/mixer.h"
#include "base/logging.h"
#include "base/system.h"
#include "fieldstone/error.h"

namespace fieldstone::audio {

void silence_driver_logs() {
    for (const char* variable : {"ALSOFT_LOGLEVEL", "PIPEWIRE_DEBUG"}) {
        if (!environment(variable)) {
            set_environment(variable, "0");
        }
    }
}

Speakers::Speakers() = default;
Speakers::~Speakers() = default;

void Speakers::play(const sound::Heard& heard, double volume) {
    if (volume > 0 && !std::exchange(was_wanted_, true)) {
        opening_.start(
            [](const std::stop_token& stop) { return std::make_unique<Mixer>(Mixer::Output::speakers, stop); });
    }
    try {
        if (std::optional<std::unique_ptr<Mixer>> opened = opening_.take()) {
            mixer_ = std::move(*opened);
            log_line(LogLevel::debug, "the audio device is open");
        }
    } catch (const Error& error) {
        log(LogLevel::debug, "there is no sound: {}", error.what());
    }
    if (mixer_) {
        mixer_->play(heard, volume);
    }
}

}  // namespace fieldstone::audio
