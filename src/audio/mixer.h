#pragma once

#include <stop_token>

#include <glm/vec2.hpp>

#include "audio/openal.h"
#include "audio/peak_envelope.h"
#include "sound/heard.h"

namespace fieldstone::audio {

/// Plays what is heard on a device of OpenAL's. A process may have one mixer at a time.
class Mixer {
public:
    enum class Output : std::uint8_t {
        speakers,  ///< the system's default device
        loopback,  ///< nothing is played until `render` asks for it
    };

    static constexpr int loopback_rate = 48'000;

    /// Opens the device and synthesises every clip, which takes too long for a frame. Throws `Error` if there is no
    /// library or no device, and once it is stopped.
    explicit Mixer(Output output, const std::stop_token& stop = {});

    /// Starts the cues and adjusts the loops. A cue is dropped if all voices are busy. The volume is from 0 to 100.
    void play(const sound::Heard& heard, double volume);

    /// The next samples of the loopback device, for the left ear and the right.
    [[nodiscard]] std::vector<glm::vec2> render(int count) const;

private:
    /// An open device whose context is the current one. Closing it frees its sources, buffers and filters.
    class Device {
    public:
        Device(const OpenAl& al, Output output);
        ~Device();

        Device(const Device&) = delete;
        Device& operator=(const Device&) = delete;

        [[nodiscard]] ALCdevice* handle() const { return device_; }

    private:
        const OpenAl& al_;
        ALCdevice* device_;
        ALCcontext* context_ = nullptr;
    };

    /// A source for cues, and what it was last given.
    struct Voice {
        ALuint source = 0;
        int clip = 0;
        double gain = 0;
    };

    void load_clips(const std::stop_token& stop);
    void muffle(bool is_muffled);
    [[nodiscard]] std::vector<ALuint> prepare(std::span<const sound::Cue> cues);
    [[nodiscard]] double highest_peak(const sound::Heard& heard, std::span<const ALuint> starting) const;
    void adjust(ALuint loop, const sound::LoopLevel& level) const;
    void place(ALuint source, glm::vec3 offset, double gain) const;
    [[nodiscard]] bool is_playing(ALuint source) const;

    OpenAl al_;
    Device device_;
    std::array<ALuint, sound::clip_count> buffers_{};
    std::vector<PeakEnvelope> envelopes_;  ///< by clip
    std::array<ALuint, sound::ambience_count> loops_{};
    std::array<Voice, 32> voices_{};
    ALuint low_pass_ = 0;
    bool is_muffled_ = false;
};

}  // namespace fieldstone::audio
