#include "edit/site/clock_predictor.h"

#include <utility>

#include "edit/authority.h"
#include "edit/site/site_state.h"
#include "recipe/climate.h"

namespace fieldstone::edit {

WorldClock ClockPredictor::now() const {
    WorldClock clock = predicted_ ? *predicted_ : site_.channel().clock();
    clock.moment.seconds = animation_seconds_;
    return clock;
}

void ClockPredictor::set(const WorldClock& clock) {
    site_.require_writable();
    require_may_set_clock(site_.channel().role());
    is_unsent_ = std::exchange(predicted_, clock).has_value();
    if (!is_unsent_) {
        send();
    }
}

void ClockPredictor::submit(const SetClock& change, ResultListener on_result) {
    require_may_set_clock(site_.channel().role(), change);
    site_.submit(change, std::move(on_result));
    if (predicted_) {  // or a setting that has yet to be sent would take the change back
        predicted_ = changed_by(change, *predicted_);
    }
}

void ClockPredictor::send() {
    seconds_since_sent_ = 0;
    const WorldClock clock = now();
    site_.submit(SetClock{clock.moment.hours, clock.is_running, clock.moment.season, clock.moment.day,
                          WeatherChoice{clock.weather}, clock.moment.weather},
                 [this](const CommandResult& result) {
                     if (std::exchange(is_unsent_, false) && !result.has_failed()) {
                         return send();
                     }
                     predicted_.reset();
                     run_local_clock(seconds_since_sent_);
                     if (result.has_failed()) {
                         site_.refuse(result, "the clock was not set");
                     }
                 });
}

void ClockPredictor::pass_time(double seconds) {
    animation_seconds_ += seconds;
    if (predicted_) {
        predicted_->advance(seconds, recipe::climate_of(site_.recipe()));
        seconds_since_sent_ += seconds;
    } else {
        run_local_clock(seconds);
    }
}

void ClockPredictor::run_local_clock(double seconds) const {
    if (const std::shared_ptr<Authority> authority = site_.channel().authority()) {
        authority->clock().pass_time(seconds);
    }
}

}  // namespace fieldstone::edit
