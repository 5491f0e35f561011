#pragma once

// A world's time of day and season: how they pass, are saved and are typed. They are no steps of the history.

#include <string>
#include <string_view>

#include "fieldstone/moment.h"
#include "store/save.h"

namespace fieldstone::edit {

struct Clock {
    static constexpr double seconds_in_hour = 60;

    Moment moment;
    bool is_running = true;  ///< whether the time of day passes; clouds and ripples move either way

    void advance(double seconds);

    /// Goes on to the next season, and from winter to spring.
    void turn_season();

    /// What a save keeps of it, to the minute.
    [[nodiscard]] store::Batch record() const;
};

/// Whatever is missing or cannot be read has its default; the latter is logged.
[[nodiscard]] Clock saved_clock(const store::Save& save);

/// Whether a typed line starts with `time` or `season`.
[[nodiscard]] bool is_clock_command(std::string_view line);

/// Obeys such a line and returns the answer, as in "time: 18:30, stopped". Throws `Error`, and then has changed
/// nothing.
std::string run_clock_command(std::string_view line, Clock& clock);

}  // namespace fieldstone::edit
