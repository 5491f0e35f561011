#pragma once

#include "audio/speakers.h"
#include "game/session/display_settings.h"
#include "game/session/input_router.h"
#include "game/session/session_hud.h"
#include "sandbox/hearing/soundscape.h"

namespace fieldstone::game {

/// One visit to a world in the window. It owns the sandbox and the parts that show it, and calls them in order.
class Session {
public:
    /// The window, the overlay and the settings must outlive the session.
    Session(const sandbox::Launch& launch, const GameOptions& options, Window& window, Overlay& overlay,
            SettingsPanel& settings);
    ~Session();

    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    [[nodiscard]] InputRouter& input() { return router_; }
    [[nodiscard]] Dialogs& dialogs() { return dialogs_; }

    void update(double seconds);

    /// Draws the world and the interface, and returns what the user chose in the menu.
    [[nodiscard]] MenuChoice draw(glm::ivec2 size);

    /// Whether the next frame would show what the last one did, unless input comes.
    [[nodiscard]] bool is_at_rest();

    /// Saves without asking anything. Throws `Error` if work is lost.
    void save_unattended() { sandbox_.flush_or_rescue(); }

private:
    void draw_world(glm::ivec2 size);
    [[nodiscard]] MenuChoice draw_interface();

    Window& window_;
    Overlay& overlay_;
    const Settings& settings_;
    DisplaySettings display_;
    Input input_;
    sandbox::Sandbox sandbox_;
    sandbox::GameLoop loop_;
    sandbox::Soundscape soundscape_{sandbox_};
    audio::Speakers speakers_;
    Panels panels_;
    MouseCapture mouse_;
    view::WorldView view_;
    SessionHud hud_;
    Dialogs dialogs_;
    InputRouter router_;
};

}  // namespace fieldstone::game
