#pragma once

#include <memory>

#include "web/json_state.h"

namespace fieldstone::web {

/// The engine's side of the page. It answers the requests of web/src/protocol.ts, each by the method of its name.
class Page {
public:
    /// Takes a name and arguments, and gives `{"value": ...}` or `{"error": ...}`. It never throws.
    [[nodiscard]] std::string answer(std::string_view name, std::string_view arguments);

private:
    // The graphics.
    Json start_drawing(const Json& arguments);
    Json stop_drawing(const Json& arguments);
    Json choose_quality(const Json& arguments);
    Json canvas_size(const Json& arguments);
    Json frame(const Json& arguments);
    Json work(const Json& arguments);

    // Opening and keeping a world.
    Json open(const Json& arguments);
    Json flush(const Json& arguments);
    Json photograph(const Json& arguments);
    Json set_text(const Json& arguments);

    /// Throws `Error` until a world has been opened.
    [[nodiscard]] Visit& visit();
    [[nodiscard]] Screen& screen();

    std::optional<Screen> screen_;  ///< while there is a context
    std::optional<Quality> quality_;
    std::unique_ptr<Visit> visit_;
    StateReporter reporter_;
    int edit_ = 0;
};

}  // namespace fieldstone::web
