#pragma once

#include <optional>

#include "sandbox/hearing/soundscape.h"
#include "view/world_view.h"
#include "web/screen.h"

namespace fieldstone::web {

/// One visit to a world in the page. The sandbox outlasts a lost WebGL context, and the view does not.
class Visit {
public:
    explicit Visit(const sandbox::Launch& launch);

    /// Makes the view unless there is one, or drops it. While there is none, `run_frame` and what needs a picture throw
    /// `Error`.
    void start_drawing();
    void stop_drawing() { view_.reset(); }

    /// Plays and draws one frame.
    void run_frame(const sandbox::Actions& actions, double seconds, Screen& screen, glm::ivec2 size);

    /// Takes in finished work and asks for more, between two frames. Returns whether the picture is complete.
    bool stream();

    /// The direction through a point of the last picture, from 0 to 1 from its top left.
    [[nodiscard]] glm::dvec3 direction_at(glm::dvec2 point);

    /// Takes the player to the ground that the relief shows at such a point.
    void travel_to(glm::dvec2 point);

    /// Whether blocks are aimed at by the crosshair, rather than by a finger or a free pointer.
    void set_has_crosshair(bool has_crosshair) { has_crosshair_ = has_crosshair; }

    /// A number that grows with every change that is worth storing: the save's work, and the marked places.
    [[nodiscard]] std::uint64_t work_count();

    [[nodiscard]] sandbox::Sandbox& sandbox() { return sandbox_; }
    [[nodiscard]] sandbox::GameLoop& loop() { return loop_; }
    [[nodiscard]] sandbox::Soundscape& soundscape() { return soundscape_; }

    /// Throws `Error` while there is none.
    [[nodiscard]] view::WorldView& view();

private:
    void switch_screens(sandbox::Action::Kind action);
    void toggle_relief();

    sandbox::Sandbox sandbox_;
    sandbox::GameLoop loop_{sandbox_};
    sandbox::Soundscape soundscape_{sandbox_};
    std::optional<view::WorldView> view_;
    std::vector<NamedPlace> counted_places_ = sandbox_.places().all();
    std::uint64_t place_changes_ = 0;
    double aspect_ = 1;
    bool has_crosshair_ = false;
};

}  // namespace fieldstone::web
