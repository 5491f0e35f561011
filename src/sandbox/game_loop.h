#pragma once

#include "sandbox/sandbox.h"
#include "sandbox/view_distance.h"

namespace fieldstone::sandbox {

/// The screens that are open over the world, or in its place. Several can be open at once.
struct Screens {
    bool menu = false;  ///< the pause menu, or a dialog that takes its place
    bool studio = false;
    bool relief = false;
    bool tools = false;  ///< the tool bar, which is never open with the Studio or the relief
    bool photo = false;  ///< photo mode, which is never open with another screen

    /// The Export dialog. It takes the place of the Studio for a time, and is never open with the other three.
    bool exporting = false;

    friend bool operator==(const Screens&, const Screens&) = default;
};

/// What a front end knows about its picture, and the game needs for a frame.
struct DisplayState {
    ViewDistance view;
    bool draws_relief = false;  ///< false while the relief has no surface, and the blocks are drawn in its place
    bool is_complete = false;   ///< the picture shows the current terrain in full
    double field_of_view = Camera().field_of_view;
    double aspect = 1;  ///< the picture's width over its height
};

/// Steps a sandbox once a frame, and holds the rules for its screens: who may open each, and what stops meanwhile. A
/// front end turns its input into calls to this class, and draws the `screens`. Use it from one thread.
class GameLoop {
public:
    /// The sandbox must outlive the loop. A world from a link that has a lens begins in photo mode.
    explicit GameLoop(Sandbox& sandbox);

    /// Runs one frame, and returns true if the terrain has changed. The menu and photo mode stop time only for a player
    /// who is alone. A lost connection opens the menu, and a player who loses the admin's role loses the Studio.
    bool update(const Actions& actions, double seconds, const DisplayState& display);

    [[nodiscard]] const Screens& screens() const { return screens_; }

    void open_menu();

    /// The menu stays open while the connection is lost.
    void close_menu() { screens_.menu = sandbox_.multiplayer().loss().has_value(); }

    /// Only an admin can open the Studio. Anyone else gets a notice.
    void toggle_studio();
    void toggle_relief();
    void toggle_tools();

    /// Photo mode closes the other screens, and only the menu opens during it. It begins with the player's view, which
    /// is `field_of_view` degrees high.
    void toggle_photo(double field_of_view);

    /// What Esc does in photo mode: it stops what runs, or else shows a hidden panel, or else leaves.
    void back_out_of_photo();

    /// The player stands still during the Export dialog, and the camera circles its box. Opening any other screen but
    /// the menu closes it.
    void open_export();
    void close_export();

    /// What Esc does in the Export dialog: it gives up a drag, or else closes the dialog.
    void back_out_of_export();

    // Each of these closes the screens that hide the player's view, so that the player sees the result.
    void travel_to(glm::dvec3 feet);
    void return_to_start();
    void start_placing(const std::string& model_file);

private:
    void show_blocks();
    void leave_photo();
    void move(const Actions& actions, double seconds, const DisplayState& display);
    void show_tools(bool is_shown);
    void apply_view(const ViewDistance& view);
    void enforce_multiplayer_rules();
    void show_chosen_weather(bool is_paused);

    Sandbox& sandbox_;
    Screens screens_;
    std::string budget_notice_;                  ///< the previous frame's notice, so that each is shown once
    std::optional<WeatherKind> chosen_weather_;  ///< in the previous frame
};

}  // namespace fieldstone::sandbox
