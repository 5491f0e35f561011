#include "edit/authority.h"

#include <utility>

#include "base/process.h"
#include "base/text.h"
#include "jobs/wait.h"
#include "recipe/climate.h"

namespace fieldstone::edit {
namespace {

/// While its listener waits to leave, a request that takes longer than this is cancelled.
constexpr double patience_seconds = 2;

constexpr std::chrono::milliseconds look_interval{50};
constexpr std::size_t most_queues_kept = 512;

std::vector<PlacedBlock> cells_set_by(const Operation& operation) {
    if (const auto* const fill = std::get_if<Fill>(&operation);
        fill != nullptr && fill->box.min == fill->box.max && fill->paint.is_plain()) {
        return {{fill->box.min, fill->paint.block()}};
    }
    const auto* const change = std::get_if<SetBlocks>(&operation);
    return change != nullptr ? change->cells : std::vector<PlacedBlock>();
}

/// All that an operation on single blocks has set, in the states that they have now. Empty for other operations.
std::vector<PlacedBlock> cells_of(const Operation& operation, const Outcome& outcome) {
    std::vector<PlacedBlock> cells = cells_set_by(operation);
    if (!outcome.restated || (cells.empty() && !std::holds_alternative<Use>(operation))) {
        return {};
    }
    for (const PlacedBlock& restated : *outcome.restated) {
        std::erase_if(cells, [&](const PlacedBlock& cell) { return cell.position == restated.position; });
        cells.push_back(restated);
    }
    return cells;
}

}  // namespace

Authority::PlayerQueue::PlayerQueue(const Authority& authority, const std::string& player)
    : editor(authority.save_, player, authority.options_, authority.locks_, authority.latest_terrain_) {}

Authority::Authority(std::shared_ptr<store::Save> save, EditorOptions options)
    : save_(std::move(save)),
      options_(std::move(options)),
      clock_(saved_clock(*save_), saved_climate(*save_)),
      saved_clock_(record_of(clock_.now())) {}

void Authority::save_clock() {
    const std::lock_guard lock(saved_clock_mutex_);
    if (store::Batch record = record_of(clock_.now()); record.settings != saved_clock_.settings) {
        saved_clock_ = record;
        save_->write(std::move(record));
    }
}

int Authority::listen(Listener listener) {
    const std::lock_guard lock(mutex_);
    listeners_[++last_listener_] = std::move(listener);
    return last_listener_;
}

void Authority::finish(int listener) {
    const auto is_its = [&](const EditRequest& request) { return request.origin.listener == listener; };
    const auto has_its = [&](const auto& entry) { return std::ranges::any_of(entry.second->requests, is_its); };
    const double asked_at = seconds_since_start();
    std::unique_lock lock(mutex_);
    while (std::ranges::any_of(queues_, has_its)) {
        jobs::wait_for(request_ended_, lock, look_interval, [&] { return std::ranges::none_of(queues_, has_its); });
        for (const auto& [player, queue] : queues_) {
            if (queue->is_running && is_its(queue->requests.front()) &&
                seconds_since_start() - std::max(asked_at, queue->started_at) > patience_seconds) {
                queue->progress.cancel();
            }
        }
    }
}

void Authority::leave(int listener) {
    finish(listener);
    const std::lock_guard lock(mutex_);
    listeners_.erase(listener);
}

void Authority::submit(EditRequest request) {
    const std::lock_guard lock(mutex_);
    const std::shared_ptr<PlayerQueue> queue = queue_of(request.player);
    queue->requests.push_back({std::move(request), ++last_request_});
    queue->jobs.post([this, &own = *queue] { run_first_request(own); });
}

std::vector<std::pair<Origin, double>> Authority::progress_of(int listener) const {
    std::vector<std::pair<Origin, double>> running;
    const std::lock_guard lock(mutex_);
    for (const auto& [player, queue] : queues_) {
        const Numbered* const first = queue->requests.empty() ? nullptr : &queue->requests.front();
        if (first != nullptr && first->origin.listener == listener && std::holds_alternative<Operation>(first->work)) {
            running.emplace_back(first->origin, queue->progress.fraction());
        }
    }
    return running;
}

void Authority::cancel_if(const std::function<bool(const EditRequest&, double)>& test) {
    const auto is_working = [](const auto& entry) { return entry.second->progress.steps() > 0; };
    const std::lock_guard lock(mutex_);
    const double now = seconds_since_start();
    const auto working = static_cast<double>(std::ranges::count_if(queues_, is_working));
    for (const auto& entry : queues_) {
        PlayerQueue& queue = *entry.second;
        if (is_working(entry)) {
            queue.worked_seconds += (now - std::max(counted_at_, queue.started_at)) / std::max(working, 1.0);
        }
        if (!queue.requests.empty() && test(queue.requests.front(), queue.worked_seconds)) {
            queue.progress.cancel();
        }
    }
    counted_at_ = now;
}

void Authority::revoke_if(const std::function<bool(const EditRequest&)>& test) {
    const std::lock_guard lock(mutex_);
    for (const auto& [player, queue] : queues_) {
        for (EditRequest& request : queue->requests) {
            if (test(request) && queue->is_running && &request == &queue->requests.front()) {
                queue->progress.cancel();
            } else if (test(request)) {
                request.permissions.role = PlayerRole::visitor;
            }
        }
    }
}

void Authority::run_first_request(PlayerQueue& queue) {
    std::unique_lock lock(mutex_);
    const Numbered& request = queue.requests.front();
    queue.is_running = true;
    queue.started_at = seconds_since_start();
    lock.unlock();

    if (const auto* const work = std::get_if<Remember>(&request.work)) {
        remember(request.player, *work);
    } else {
        answer(request, queue);
    }

    lock.lock();
    queue.is_running = false;
    queue.progress.reset();
    queue.worked_seconds = 0;
    queue.requests.pop_front();
    request_ended_.notify_all();
}

void Authority::answer(const Numbered& request, PlayerQueue& queue) {
    const auto ended = std::make_shared<EditResult>(EditResult{request.origin, request.player});
    Outcome outcome;
    try {
        outcome = carry_out(request, queue);
        ended->result.text = outcome.text;
        ended->recipe = outcome.recipe;
        ended->changed = stacks_of(std::move(outcome.changed));
        if (const auto* const operation = std::get_if<Operation>(&request.work); operation && !ended->changed.empty()) {
            ended->cells = cells_of(*operation, outcome);
        }
        if (outcome.clock) {
            ended->result.text = clock_.apply(*outcome.clock);
            save_clock();
            ended->has_set_clock = true;
        }
    } catch (const std::exception& error) {
        ended->result = CommandResult::of(error);
    }
    const std::lock_guard lock(mutex_);
    if (ended->recipe) {
        clock_.set_climate(recipe::climate_of(*ended->recipe));
    }
    for (const auto& [number, listener] : listeners_) {
        listener(ended);
    }
}

void Authority::remember(const std::string& player, const Remember& work) {
    if (work.record) {
        save_->write({.players = {{player, *work.record}}});
    }
    save_clock();
}

Outcome Authority::carry_out(const Numbered& request, PlayerQueue& queue) {
    const auto* const operation = std::get_if<Operation>(&request.work);
    if (operation == nullptr) {
        return roll_back(request, queue.progress);
    }
    const std::lock_guard lock(queue.editor_mutex);
    return queue.editor.apply(*operation, queue.progress, request.permissions);
}

/// The requests that the player made before the rollback are carried out first, and so taken back too.
Outcome Authority::roll_back(const Numbered& request, Progress& progress) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<PlayerQueue> target = queue_of(std::get<RollBack>(request.work).player);
    const auto is_its_turn = [&] {
        return target->requests.empty() || target->requests.front().number >= request.number;
    };
    while (!is_its_turn()) {
        progress.require_not_cancelled();
        jobs::wait_for(request_ended_, lock, look_interval, is_its_turn);
    }
    lock.unlock();
    const std::lock_guard editor_lock(target->editor_mutex);
    return target->editor.roll_back(progress);
}

std::shared_ptr<Authority::PlayerQueue> Authority::queue_of(const std::string& player) {
    if (queues_.size() > most_queues_kept && !queues_.contains(player)) {
        std::erase_if(
            queues_, [](const auto& entry) { return entry.second.use_count() == 1 && entry.second->requests.empty(); });
    }
    std::shared_ptr<PlayerQueue>& queue = queues_[player];
    return queue ? queue : queue = std::make_shared<PlayerQueue>(*this, player);
}

}  // namespace fieldstone::edit
