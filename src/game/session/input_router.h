#pragma once

#include "game/session/dialogs.h"
#include "game/session/panels.h"
#include "view/world_view.h"

namespace fieldstone::game {

/// Sends each of the window's events to the open panel or to the game, and carries out the actions that concern the
/// window and its screens.
class InputRouter {
public:
    /// The objects that input can reach. Each must outlive the router.
    struct Targets {
        Window& window;
        Overlay& overlay;
        Input& input;
        sandbox::Sandbox& sandbox;
        sandbox::GameLoop& loop;
        Panels& panels;
        MouseCapture& mouse;
        view::WorldView& view;
        Dialogs& dialogs;
    };

    /// The bindings must outlive the router, and may change.
    InputRouter(const Targets& targets, const Bindings& bindings);

    /// Whether the event has to wait for the next frame, so that it does not overtake earlier events.
    [[nodiscard]] bool must_hold_back(const Event& event) const;
    void handle(const Event& event);

    /// Returns the actions since the last frame, after opening and closing the screens that they ask for.
    [[nodiscard]] sandbox::Actions take_actions(double seconds);

    void toggle_relief();

private:
    void take_dropped_file(const std::string& file);

    /// Returns true if the building tools used the event.
    bool offer_to_tools(const Event& event);
    void follow_export_buttons();
    void carry_out(sandbox::Action::Kind action);
    void back_out();
    void toggle_photo();
    void travel_to_pointer();

    Targets to_;
    const Bindings& bindings_;
};

}  // namespace fieldstone::game
