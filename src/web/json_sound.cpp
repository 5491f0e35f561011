#include "web/json_sound.h"

#include <algorithm>

#include <glm/geometric.hpp>

#include "link/url_text.h"

namespace fieldstone::web {
namespace {

/// Both ears always hear some of a sound.
constexpr double widest_pan = 0.8;

Json voice_state(int clip, double gain, double pan, double pitch) {
    return {{"clip", clip}, {"gain", gain}, {"pan", widest_pan * pan}, {"pitch", pitch}};
}

}  // namespace

Json sound_state(const sound::Heard& heard) {
    Json cues = Json::array();
    for (const sound::Cue& cue : heard.cues) {
        const double gain = cue.gain * sound::gain_at(glm::length(cue.offset));
        cues.push_back(voice_state(cue.clip, gain, sound::pan_of(cue.offset, heard.yaw), cue.pitch));
    }
    Json loops = Json::array();
    for (int clip = 0; clip < sound::ambience_count; ++clip) {
        if (const sound::LoopLevel& loop = heard.loops[clip]; loop.gain > 0) {
            loops.push_back(voice_state(clip, loop.gain, sound::pan_of(loop.direction, heard.yaw), 1));
        }
    }
    if (cues.empty() && loops.empty()) {
        return {};
    }
    return {{"isMuffled", heard.is_muffled}, {"cues", std::move(cues)}, {"loops", std::move(loops)}};
}

Json sound_clip(const Json& arguments) {
    const std::vector<std::int16_t> samples = sound::synthesise(arguments.at("clip"));
    const std::string_view bytes(reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(std::int16_t));
    return {{"rate", sound::sample_rate}, {"samples", link::to_base64(bytes)}};
}

}  // namespace fieldstone::web
