#include "audio/mixer.h"

#include <algorithm>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "fieldstone/error.h"

namespace fieldstone::audio {
namespace {

/// Resampling can overshoot the peaks of a clip a little.
constexpr double peak_ceiling = 0.9;

/// A hard landing is louder than its clip.
constexpr float highest_source_gain = 2;

// Under water, this much is left of the low frequencies, and of the high ones.
constexpr float muffled_gain = 0.8F;
constexpr float muffled_treble_gain = 0.01F;

/// The limiter takes what `highest_peak` cannot foresee, such as a filter's overshoot, or the few
/// milliseconds in which OpenAL fades to a new gain.
std::vector<ALCint> attributes_for(Mixer::Output output) {
    std::vector<ALCint> attributes{ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE};
    if (output == Mixer::Output::loopback) {
        attributes.insert(attributes.end(), {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
                                             ALC_FLOAT_SOFT, ALC_FREQUENCY, Mixer::loopback_rate});
    }
    attributes.push_back(0);
    return attributes;
}

}  // namespace

Mixer::Device::Device(const OpenAl& al, Output output)
    : al_(al), device_(output == Output::loopback ? al.open_loopback_device(nullptr) : al.open_device(nullptr)) {
    if (device_ == nullptr) {
        throw Error("OpenAL found no audio device");
    }
    context_ = al_.create_context(device_, attributes_for(output).data());
    if (context_ == nullptr) {
        al_.close_device(device_);
        throw Error("OpenAL could not start the audio device");
    }
    al_.make_context_current(context_);
}

Mixer::Device::~Device() {
    al_.make_context_current(nullptr);
    al_.destroy_context(context_);
    al_.close_device(device_);
}

Mixer::Mixer(Output output, const std::stop_token& stop) : device_(al_, output) {
    load_clips(stop);
    al_.distance_model(AL_NONE);  // `gain_at` does that, for the page too
    for (Voice& voice : voices_) {
        al_.gen_sources(1, &voice.source);
        al_.source_f(voice.source, AL_MAX_GAIN, highest_source_gain);
    }
    al_.gen_sources(sound::ambience_count, loops_.data());
    for (std::size_t clip = 0; clip < loops_.size(); ++clip) {
        al_.source_i(loops_[clip], AL_BUFFER, static_cast<ALint>(buffers_[clip]));
        al_.source_i(loops_[clip], AL_LOOPING, AL_TRUE);
    }
    al_.gen_filters(1, &low_pass_);
    al_.filter_i(low_pass_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    al_.filter_f(low_pass_, AL_LOWPASS_GAIN, muffled_gain);
    al_.filter_f(low_pass_, AL_LOWPASS_GAINHF, muffled_treble_gain);
    if (const ALenum error = al_.get_error(); error != AL_NO_ERROR) {
        throw Error(fmt::format("OpenAL could not take the sounds, and gave the error {:#x}", error));
    }
}

void Mixer::load_clips(const std::stop_token& stop) {
    al_.gen_buffers(sound::clip_count, buffers_.data());
    for (int clip = 0; clip < sound::clip_count; ++clip) {
        if (stop.stop_requested()) {
            throw Error("the sounds are no longer wanted");
        }
        const std::vector<std::int16_t> samples = sound::synthesise(clip);
        envelopes_.emplace_back(samples);
        al_.buffer_data(buffers_[clip], AL_FORMAT_MONO16, samples.data(),
                        static_cast<ALsizei>(samples.size() * sizeof(std::int16_t)), sound::sample_rate);
    }
}

/// The listener stays at the origin and only turns, so floats are exact enough anywhere in the world.
void Mixer::play(const sound::Heard& heard, double volume) {
    const glm::vec3 ahead(Look{heard.yaw, 0}.direction());
    al_.listener_fv(AL_ORIENTATION, std::array{ahead.x, ahead.y, ahead.z, 0.0F, 1.0F, 0.0F}.data());
    if (heard.is_muffled != is_muffled_) {
        muffle(heard.is_muffled);
    }
    const std::vector<ALuint> starting = prepare(heard.cues);
    const double gain = volume * volume / 10'000;  // the square feels even along a slider
    al_.listener_f(AL_GAIN, static_cast<float>(gain / std::max(highest_peak(heard, starting) / peak_ceiling, 1.0)));
    std::ranges::for_each(starting, al_.source_play);
    for (std::size_t clip = 0; clip < loops_.size(); ++clip) {
        adjust(loops_[clip], heard.loops[clip]);
    }
}

void Mixer::muffle(bool is_muffled) {
    is_muffled_ = is_muffled;
    const auto set_filter = [&](ALuint source) {
        al_.source_i(source, AL_DIRECT_FILTER, is_muffled ? static_cast<ALint>(low_pass_) : AL_FILTER_NULL);
    };
    std::ranges::for_each(voices_, set_filter, &Voice::source);
    std::ranges::for_each(loops_, set_filter);
}

/// Gives the cues to idle voices, and returns their sources.
std::vector<ALuint> Mixer::prepare(std::span<const sound::Cue> cues) {
    std::vector<ALuint> sources;
    for (Voice& voice : voices_) {
        if (sources.size() < cues.size() && !is_playing(voice.source)) {
            const sound::Cue& cue = cues[sources.size()];
            voice.clip = cue.clip;
            voice.gain = cue.gain * sound::gain_at(glm::length(cue.offset));
            al_.source_i(voice.source, AL_BUFFER, static_cast<ALint>(buffers_.at(cue.clip)));
            al_.source_f(voice.source, AL_PITCH, static_cast<float>(cue.pitch));
            place(voice.source, cue.offset, voice.gain);
            sources.push_back(voice.source);
        }
    }
    return sources;
}

/// The sum that the sounds would reach if all their coming peaks met. Dividing by it keeps a crowd from clipping.
double Mixer::highest_peak(const sound::Heard& heard, std::span<const ALuint> starting) const {
    double sum = 0;
    for (std::size_t clip = 0; clip < loops_.size(); ++clip) {
        sum += heard.loops[clip].gain * envelopes_[clip].from(0);
    }
    for (const Voice& voice : voices_) {
        if (is_playing(voice.source) || std::ranges::count(starting, voice.source) > 0) {
            ALint sample = 0;
            al_.get_source_i(voice.source, AL_SAMPLE_OFFSET, &sample);
            sum += voice.gain * envelopes_[voice.clip].from(sample);
        }
    }
    return sum;
}

void Mixer::adjust(ALuint loop, const sound::LoopLevel& level) const {
    place(loop, level.direction, level.gain);
    if (const bool is_wanted = level.gain > 0; is_wanted != is_playing(loop)) {
        (is_wanted ? al_.source_play : al_.source_pause)(loop);
    }
}

/// A source is a little wider than a point, so that both ears always hear some of it.
void Mixer::place(ALuint source, glm::vec3 offset, double gain) const {
    al_.source_fv(source, AL_POSITION, std::array{offset.x, offset.y, offset.z}.data());
    al_.source_f(source, AL_SOURCE_RADIUS, 0.7F * glm::length(offset));
    al_.source_f(source, AL_GAIN, static_cast<float>(gain));
}

bool Mixer::is_playing(ALuint source) const {
    ALint state = AL_STOPPED;
    al_.get_source_i(source, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

std::vector<glm::vec2> Mixer::render(int count) const {
    std::vector<glm::vec2> samples(count);
    al_.render_samples(device_.handle(), samples.data(), count);
    return samples;
}

}  // namespace fieldstone::audio
