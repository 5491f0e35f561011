#pragma once

// How a world's clock is shared between threads, saved, and guarded.

#include <mutex>

#include "edit/operation.h"
#include "fieldstone/command.h"
#include "fieldstone/moment.h"
#include "store/save.h"

namespace fieldstone::edit {

/// A clock that any thread may read and set. It moves either by `pass_time` or with real time.
class SharedClock {
public:
    SharedClock() = default;

    /// The weather has set in fully.
    SharedClock(const WorldClock& clock, const WeatherClimate& climate)
        : clock_(with_weather_settled(clock, climate)), climate_(climate) {}

    [[nodiscard]] WorldClock now() const;
    void set(const WorldClock& clock);

    /// The weather changes gradually to that of the new climate.
    void set_climate(const WeatherClimate& climate);

    /// Returns the answer to the command that asked for the change.
    std::string apply(const SetClock& change);

    /// Does nothing while the clock follows real time.
    void pass_time(double seconds);
    void follow_real_time(bool follows);

private:
    void catch_up() const;

    mutable std::mutex mutex_;
    mutable WorldClock clock_;
    WeatherClimate climate_;
    mutable std::optional<double> caught_up_at_;  ///< nothing unless it follows real time
};

[[nodiscard]] WorldClock changed_by(const SetClock& change, WorldClock clock);

/// The answers of the commands `time`, `season`, `moon` and `weather`.
[[nodiscard]] std::string time_answer(const WorldClock& clock);
[[nodiscard]] std::string season_answer(const WorldClock& clock);
[[nodiscard]] std::string moon_answer(const WorldClock& clock);
[[nodiscard]] std::string weather_answer(const WorldClock& clock, const WeatherClimate& climate);

/// What a save keeps of a clock, to the minute. A change of the weather counts as over.
[[nodiscard]] store::Batch record_of(const WorldClock& clock);

/// Whatever is missing or cannot be read has its default; the latter is logged.
[[nodiscard]] WorldClock saved_clock(const store::Save& save);

/// The climate of a save's recipe. It is clear if that cannot be read, which whoever needs the recipe reports.
[[nodiscard]] WeatherClimate saved_climate(const store::Save& save);

/// Throws `Error` unless a role may set the clock. The error names what `change` is about.
void require_may_set_clock(PlayerRole role, const SetClock& change = {});

}  // namespace fieldstone::edit
