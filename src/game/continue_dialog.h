#pragma once

#include "game/launch.h"
#include "game/overlay.h"
#include "game/save_shelf.h"

namespace fieldstone::game {

/// Offers to go on with an earlier save of the world that was asked for, before another is begun.
class ContinueDialog {
public:
    ContinueDialog(Launch fresh, EarlierSave earlier);

    /// Enter takes the offer.
    void handle(const Event& event);

    /// Returns what to play, once that is chosen.
    [[nodiscard]] std::optional<Launch> draw(Overlay& overlay);

private:
    Launch fresh_;
    EarlierSave earlier_;
    ShelvedSave save_;
    bool is_entered_ = false;
};

}  // namespace fieldstone::game
