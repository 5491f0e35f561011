#include "sandbox/hearing/soundscape.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/coordinates.h"

namespace fieldstone::sandbox {
namespace {

constexpr double seconds_between_strokes = 0.5;
constexpr double loop_fading_seconds = 0.6;
constexpr double seconds_between_looks_for_sky = 1;
constexpr double faintest_loop = 0.002;
constexpr double pitch_spread = 0.06;

}  // namespace

Soundscape::Soundscape(Sandbox& sandbox) : sandbox_(sandbox), ear_(sandbox.gameplay().eye()) {
    sandbox_.site().on_edit([this](const Edit& edit) { note(edit); });
}

Soundscape::~Soundscape() {
    sandbox_.site().on_edit({});
}

sound::Heard Soundscape::update(double seconds, const Screens& screens) {
    const World& world = sandbox_.world();
    now_ += seconds;
    ear_ = sandbox_.gameplay().eye();
    sound::Heard heard{.yaw = sandbox_.gameplay().player().look.yaw,
                       .is_muffled = world.block_at(block_containing(ear_)).value_or(blocks::air).has_water()};

    std::vector<SoundEvent> events;
    if (const std::optional<SoundEvent> edit = take_edit_sound()) {
        events.push_back(*edit);
    }
    add_footsteps(events);
    survey_.advance(world, ear_, seconds);
    if (screens.relief) {
        fade_loops_to({}, seconds);
    } else {
        fade_loops_to(wanted_loops(heard.is_muffled), seconds);
        heard.cues = cues_for(std::move(events));
    }
    heard.loops = loops_;
    return heard;
}

/// The site tells of an edit before the world has reloaded its chunk, so the world still has the block from before. The
/// player's own click shows already, and so is not heard a second time.
void Soundscape::note(const Edit& edit) {
    std::optional<SoundEvent> event;
    if (!edit.block) {
        const glm::dvec3 nearest = glm::clamp(ear_, corner_of(edit.box.min), corner_of(edit.box.max) + 1.0);
        event = {sound::Effect::building, {}, nearest};
    } else if (const std::optional<Block> before = sandbox_.world().block_at(edit.box.min)) {
        event = sound_of_change(edit.box.min, *before, *edit.block);
    }
    if (event && distance_to(*event) < (nearest_edit_ ? distance_to(*nearest_edit_) : sound::earshot)) {
        nearest_edit_ = event;
    }
}

/// All the edits of a frame make one sound, and so do all the dabs of a brush that is dragged.
std::optional<SoundEvent> Soundscape::take_edit_sound() {
    std::optional<SoundEvent> event = std::exchange(nearest_edit_, std::nullopt);
    if (event && event->effect == sound::Effect::building &&
        now_ < std::exchange(building_until_, now_ + seconds_between_strokes)) {
        event.reset();
    }
    const std::optional<Gameplay::Click> click = sandbox_.gameplay().take_click();
    return click ? sound_of_change(click->position, click->removed, click->placed) : event;
}

void Soundscape::add_footsteps(std::vector<SoundEvent>& events) {
    const auto follow = [&](Footsteps& steps, glm::dvec3 feet, bool is_flying) {
        if (const std::optional<SoundEvent> event = steps.follow(sandbox_.world(), feet, is_flying)) {
            events.push_back(*event);
        }
    };
    const Player& player = sandbox_.gameplay().player();
    follow(own_steps_, player.body.feet, player.is_flying);

    std::map<net::PlayerId, Footsteps> in_earshot;
    for (const auto& [id, pose] : sandbox_.multiplayer().avatars().poses()) {
        if (glm::distance(pose.feet, ear_) < sound::earshot) {
            follow(in_earshot[id] = others_steps_[id], pose.feet, pose.is_flying);
        }
    }
    others_steps_ = std::move(in_earshot);
}

std::vector<sound::Cue> Soundscape::cues_for(std::vector<SoundEvent> events) {
    std::ranges::sort(events, {}, [&](const SoundEvent& it) { return -it.gain * sound::gain_at(distance_to(it)); });
    events.resize(std::min(events.size(), most_cues_in_frame));
    std::vector<sound::Cue> cues;
    cues.reserve(events.size());
    for (const SoundEvent& event : events) {
        variant_ =
            (variant_ + std::uniform_int_distribution(1, sound::variant_count - 1)(random_)) % sound::variant_count;
        const double pitch = 1 + std::uniform_real_distribution(-pitch_spread, pitch_spread)(random_);
        cues.push_back({clip_of(event.effect, event.material, variant_), event.position - ear_, event.gain, pitch});
    }
    return cues;
}

/// The survey misses the roof of a very high cavern, which the sky's light tells of. That is slow to ask for.
AmbienceSurvey::Levels Soundscape::wanted_loops(bool is_under_water) {
    const World& world = sandbox_.world();
    AmbienceSurvey::Levels levels = survey_.levels(world.terrain().sky(), sandbox_.moment());
    double& rain = levels[clip_of(sound::Ambience::rain)].gain;
    if (rain > 0 && now_ >= next_look_for_sky_) {
        next_look_for_sky_ = now_ + seconds_between_looks_for_sky;
        has_sky_light_ = world.light_at(block_containing(ear_)).value_or(Light()).sky > 0;
    }
    if (is_under_water || !has_sky_light_) {
        rain = 0;
    }
    if (is_under_water) {
        levels[clip_of(sound::Ambience::rain_on_roof)].gain = 0;
    }
    return levels;
}

void Soundscape::fade_loops_to(const AmbienceSurvey::Levels& wanted, double seconds) {
    const double share = 1 - std::exp(-seconds / loop_fading_seconds);
    for (std::size_t index = 0; index < loops_.size(); ++index) {
        sound::LoopLevel& loop = loops_[index];
        const bool is_over = std::max(loop.gain, wanted[index].gain) < faintest_loop;
        loop.gain = is_over ? 0 : std::lerp(loop.gain, wanted[index].gain, share);
        loop.direction = glm::mix(loop.direction, wanted[index].direction, share);
    }
}

double Soundscape::distance_to(const SoundEvent& event) const {
    return glm::distance(event.position, ear_);
}

}  // namespace fieldstone::sandbox
