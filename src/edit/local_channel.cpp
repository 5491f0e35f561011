#include "edit/local_channel.h"

#include <utility>

#include "base/logging.h"
#include "base/text.h"
#include "edit/clipboard.h"
#include "edit/places.h"
#include "jobs/wait.h"

namespace fieldstone::edit {

LocalChannel::LocalChannel(std::shared_ptr<Authority> authority, std::string player, const Permissions& permissions,
                           std::stop_token stop)
    : authority_(std::move(authority)),
      player_(std::move(player)),
      permissions_(permissions),
      listener_(authority_->listen([this](const std::shared_ptr<const EditResult>& result) {
          const std::lock_guard lock(mutex_);
          results_.push_back(result);
          has_results_.notify_all();
      })),
      stop_(std::move(stop)) {}

std::function<Import()> LocalChannel::clipboard_reader() const {
    return [save = authority_->save(), player = player_] { return clipboard_import(*save, player); };
}

void LocalChannel::pass_on(Operation operation, bool is_dependent) {
    if (stop_.stop_requested()) {
        throw Cancelled();
    }
    authority_->submit({{listener_}, player_, std::move(operation), permissions_, sequence_.next(is_dependent)});
    if (stop_.stop_requested()) {  // in between
        revoke();
    }
}

void LocalChannel::revoke() const {
    authority_->revoke_if([this](const EditRequest& request) { return request.origin.listener == listener_; });
}

std::vector<EditEvent> LocalChannel::take_events() {
    std::unique_lock lock(mutex_);
    const auto results = std::exchange(results_, {});
    lock.unlock();

    std::vector<EditEvent> events;
    for (const auto& ended : results) {
        EditEvent& event =
            events.emplace_back(EditEvent{ended->result, ended->origin.listener == listener_, ended->recipe});
        event.add_edits(ended->changed, ended->cells);
        if (!event.is_answer) {
            event.result = {.text = ended->recipe ? printable(ended->player) + " changed the recipe" : ""};
        }
    }
    return events;
}

void LocalChannel::await_events(std::chrono::milliseconds most) {
    std::unique_lock lock(mutex_);
    jobs::wait_for(has_results_, lock, most, [this] { return !results_.empty(); });
}

std::optional<double> LocalChannel::progress() const {
    const auto running = authority_->progress_of(listener_);
    return running.empty() ? std::nullopt : std::optional(running.front().second);
}

void LocalChannel::cancel() {
    sequence_.stop();
    authority_->cancel_if([this](const EditRequest& request, double) {
        const auto* const operation = std::get_if<Operation>(&request.work);
        return request.origin.listener == listener_ && operation != nullptr && may_be_cancelled(*operation);
    });
}

std::optional<PlayerRecord> LocalChannel::remembered_player() const {
    try {
        remembered_ = remembered_ ? remembered_ : authority_->save()->player(player_);
    } catch (const Error& error) {
        log(LogLevel::warning, "{}; the player starts afresh", error.what());
    }
    return remembered_;
}

/// A job writes the record, so that a frame never waits behind a large batch.
void LocalChannel::remember_player(const PlayerRecord& record) {
    const bool has_changed = std::exchange(remembered_, record) != record;
    authority_->submit({{listener_}, player_, Remember{has_changed ? remembered_ : std::nullopt}});
}

std::vector<NamedPlace> LocalChannel::remembered_places() const {
    return read_places(*authority_->save(), player_);
}

void LocalChannel::remember_places(const std::vector<NamedPlace>& places) {
    write_places(*authority_->save(), player_, places);
    authority_->save()->keep();
}

void LocalChannel::flush() {
    authority_->finish(listener_);
    authority_->save_clock();
    authority_->save()->flush();
}

}  // namespace fieldstone::edit
