#pragma once

#include "game/ui/overlay.h"

namespace fieldstone::sandbox {
class Sandbox;
}

namespace fieldstone::game {

enum class MenuChoice : std::uint8_t {
    none,
    resume,
    return_to_start,
    open_to_friends,
    close_to_friends,
    copy_link,
    photo,
    export_box,
    settings,
    leave_world,
    open_picture,  ///< leaves the world for that of a dropped picture
    quit,
};

/// The buttons and where the world is saved, beside a list of the controls or of the players, above the time of day,
/// the season and the weather.
class PauseMenu {
public:
    [[nodiscard]] MenuChoice draw(Overlay& overlay, const Bindings& bindings, sandbox::Sandbox& sandbox);

    /// Shows the players, or else why the world could not be opened to them.
    void show_friends(std::string fault) {
        fault_ = std::move(fault);
        page_ = 0;
    }

private:
    std::size_t page_ = 0;
    std::string fault_;
};

}  // namespace fieldstone::game
