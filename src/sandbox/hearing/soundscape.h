#pragma once

#include <map>
#include <random>

#include "sandbox/game_loop.h"
#include "sandbox/hearing/ambience_survey.h"
#include "sandbox/hearing/footsteps.h"

namespace fieldstone::sandbox {

/// Decides what the player hears in each frame. It knows nothing of devices.
class Soundscape {
public:
    /// A crowd is cut down to the loudest sounds.
    static constexpr std::size_t most_cues_in_frame = 8;

    /// It becomes the listener for the edits of the sandbox's site. The sandbox must outlive it.
    explicit Soundscape(Sandbox& sandbox);
    ~Soundscape();

    Soundscape(const Soundscape&) = delete;
    Soundscape& operator=(const Soundscape&) = delete;

    /// Call it after each frame of the game. The relief is silent.
    [[nodiscard]] sound::Heard update(double seconds, const Screens& screens);

private:
    void note(const Edit& edit);
    [[nodiscard]] std::optional<SoundEvent> take_edit_sound();
    void add_footsteps(std::vector<SoundEvent>& events);
    [[nodiscard]] std::vector<sound::Cue> cues_for(std::vector<SoundEvent> events);
    [[nodiscard]] AmbienceSurvey::Levels wanted_loops(bool is_under_water);
    void fade_loops_to(const AmbienceSurvey::Levels& wanted, double seconds);
    [[nodiscard]] double distance_to(const SoundEvent& event) const;

    Sandbox& sandbox_;
    glm::dvec3 ear_;
    Footsteps own_steps_;
    std::map<net::PlayerId, Footsteps> others_steps_;
    std::optional<SoundEvent> nearest_edit_;  ///< since the last frame
    double now_ = 0;
    double next_look_for_sky_ = 0;
    bool has_sky_light_ = true;
    double building_until_ = 0;  ///< more commands before this time are part of the same stroke
    AmbienceSurvey survey_;
    AmbienceSurvey::Levels loops_;
    int variant_ = 0;
    std::minstd_rand random_;
};

}  // namespace fieldstone::sandbox
