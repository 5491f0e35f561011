#pragma once

#include "game/menus/loss_dialog.h"
#include "game/menus/pause_menu.h"
#include "game/menus/rescue_dialog.h"
#include "game/menus/settings_panel.h"
#include "game/session/mouse_capture.h"

namespace fieldstone::game {

/// The pause menu and the dialogs that take its place: the settings, unsaved work, and a lost connection. This class
/// chooses which to draw, and carries out what the user picks.
class Dialogs {
public:
    /// Every reference must outlive this object. `listen` is the address at which friends can join.
    Dialogs(Window& window, sandbox::Sandbox& sandbox, sandbox::GameLoop& loop, Panels& panels, MouseCapture& mouse,
            SettingsPanel& settings, std::optional<net::Address> listen)
        : window_(window),
          sandbox_(sandbox),
          loop_(loop),
          panels_(panels),
          mouse_(mouse),
          settings_(settings),
          listen_(std::move(listen)),
          rescue_(sandbox) {}

    /// Call it while the menu screen is open. A choice to leave is returned only once the work is saved or given up.
    [[nodiscard]] MenuChoice draw(Overlay& overlay);

    /// Returns true if everything is saved. Otherwise a dialog asks the user what to do, and `draw` may return
    /// `choice` later.
    [[nodiscard]] bool save_before(MenuChoice choice);

    [[nodiscard]] bool asks_about_unsaved_work() const { return rescue_.is_open(); }
    [[nodiscard]] bool shows_dialog() const { return rescue_.is_open() || settings_.is_open(); }
    void close_question() { rescue_.close(); }

    /// Starts to open the world of a picture. Returns false, and does nothing, for a file that carries no link.
    [[nodiscard]] bool open_picture(const std::filesystem::path& file);

    /// The world to go to next: that of a picture once the present one is saved or given up, or that of a lost server
    /// once it has been joined again. `choice` is this frame's.
    [[nodiscard]] std::optional<sandbox::Launch> take_next_world(MenuChoice choice);

private:
    void carry_out(MenuChoice choice);
    void copy_link();
    [[nodiscard]] bool has_opened_picture();
    void open_to_friends();

    Window& window_;
    sandbox::Sandbox& sandbox_;
    sandbox::GameLoop& loop_;
    Panels& panels_;
    MouseCapture& mouse_;
    SettingsPanel& settings_;
    std::optional<net::Address> listen_;
    PauseMenu menu_;
    RescueDialog rescue_;
    LossDialog loss_;
    jobs::Task<sandbox::Launch> opening_picture_;
    std::optional<sandbox::Launch> pictured_world_;
};

}  // namespace fieldstone::game
