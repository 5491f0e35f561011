#pragma once

#include "game/ui/overlay.h"
#include "sandbox/sandbox.h"

namespace fieldstone::game {

/// The player's marked places, with buttons to add, visit, rename and forget them.
class PlaceList {
public:
    /// Draws into the current window.
    void draw(Overlay& overlay, sandbox::Sandbox& sandbox);

private:
    void draw_row(Overlay& overlay, sandbox::Sandbox& sandbox, const std::string& name);
    void draw_editor(Overlay& overlay, sandbox::Sandbox& sandbox);

    /// Makes a change, which ends any editing, or else shows why it was refused.
    void attempt(const std::function<void()>& change);

    std::string edited_;  ///< the name of the place whose editor is open
    std::string new_name_;
    std::string fault_;
    bool wants_focus_ = false;
};

}  // namespace fieldstone::game
