#pragma once

// What the page's panels show. web/src/protocol.ts has the same shapes.

#include "web/json_input.h"

namespace fieldstone::web {

/// Reports the parts of a visit's `State` that have changed.
class StateReporter {
public:
    /// `edit` is the number of the last text from the Studio, so that the page can tell an echo from news.
    [[nodiscard]] Json changes(Visit& visit, const Screen& screen, int edit, bool shows_history);

private:
    Json reported_ = Json::object();
    std::optional<std::uint64_t> clipboards_revision_;
};

/// Where the player is, and when, as `launch_from` reads it.
[[nodiscard]] Json place_of(sandbox::Sandbox& sandbox);

/// A recipe's text as pairs of a piece and its style, which together are the whole text.
[[nodiscard]] Json highlighted(std::string_view text);

/// The name, title and description of each, in the order of the menu.
[[nodiscard]] Json built_in_worlds();

}  // namespace fieldstone::web
