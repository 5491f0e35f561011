#include "edit/authority.h"

#include <utility>

#include "base/process.h"
#include "base/text.h"
#include "edit/edit_channel.h"
#include "jobs/wait.h"
#include "recipe/climate.h"
#include "voxel/shapes/joining.h"

namespace fieldstone::edit {
namespace {

/// While its listener waits to leave, a request that takes longer than this is cancelled.
constexpr double patience_seconds = 2;

constexpr std::chrono::milliseconds look_interval{50};

/// More than a server has players, since a queue that is dropped must read its history again.
constexpr std::size_t most_queues_kept = 1024;

/// More than one, since a run may wait for the disk as it reads its chunks.
constexpr int runs_at_once = 2;

std::vector<PlacedBlock> cells_set_by(const Operation& operation) {
    if (const std::optional<PlacedBlock> single = single_block_of(operation)) {
        return {*single};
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

EditResult result_of(const EditRequest& request, const Outcome& outcome) {
    EditResult ended{request.origin, request.player};
    ended.result.text = outcome.text;
    ended.recipe = outcome.recipe;
    ended.changed = stacks_of(outcome.changed);
    if (const auto* const operation = std::get_if<Operation>(&request.work); operation && !ended.changed.empty()) {
        ended.cells = cells_of(*operation, outcome);
    }
    return ended;
}

}  // namespace

Authority::PlayerQueue::PlayerQueue(const Authority& authority, const std::string& player)
    : editor(authority.save_, player, authority.options_, authority.locks_, authority.latest_terrain_) {}

Authority::Authority(std::shared_ptr<store::Save> save, EditorOptions options)
    : save_(std::move(save)),
      options_(std::move(options)),
      clock_(saved_clock(*save_), saved_climate(*save_)),
      saved_clock_(record_of(clock_.now())),
      run_jobs_(jobs::Lane::blocking, runs_at_once, [this](int) { return set_next_run(with_runs_); }) {}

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
    if (queue->requests.size() > 1) {
        return;
    }
    if (queue->requests.front().is_gathered && !run_at_front_of(*queue, 1).blocks.empty()) {
        gathered_.push_back(queue.get());
    } else {
        schedule(*queue);
    }
}

void Authority::set_gathered_blocks() {
    std::unique_lock lock(mutex_);
    std::size_t left = gathered_.size();
    lock.unlock();
    const auto burst = save_->burst();
    while (left > 0 && set_next_run(gathered_)) {
        --left;
    }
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

Authority::Run Authority::run_at_front_of(const PlayerQueue& queue, std::size_t longest) {
    Run run;
    for (const Numbered& request : queue.requests) {
        const auto* const operation = std::get_if<Operation>(&request.work);
        const std::optional<PlacedBlock> block = operation != nullptr ? single_block_of(*operation) : std::nullopt;
        if (!block || shapes::follows_neighbours(block->block) || request.permissions.role < PlayerRole::builder ||
            request.place.is_skipped() || request.number <= queue.declined_up_to || run.blocks.size() == longest) {
            break;
        }
        run.requests.push_back(&request);
        run.blocks.push_back(*block);
    }
    return run;
}

void Authority::schedule(PlayerQueue& queue) {
    if (!run_at_front_of(queue, 1).blocks.empty()) {
        with_runs_.push_back(&queue);
        run_jobs_.wake();
    } else if (!queue.requests.empty()) {
        queue.jobs.post([this, &queue] { run_first_request(queue); });
    }
}

void Authority::end_requests(PlayerQueue& queue, std::size_t count) {
    queue.is_running = false;
    if (count > 0) {
        queue.progress.reset();
        queue.worked_seconds = 0;
        queue.requests.erase(queue.requests.begin(), std::next(queue.requests.begin(), static_cast<int>(count)));
        request_ended_.notify_all();
    }
    schedule(queue);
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
    end_requests(queue, 1);
}

bool Authority::set_next_run(std::deque<PlayerQueue*>& waiting) {
    std::unique_lock lock(mutex_);
    if (waiting.empty()) {
        return false;
    }
    PlayerQueue& queue = *waiting.front();
    waiting.pop_front();
    const Run run = run_at_front_of(queue, queue.run_length);  // empty if it has been revoked or skipped meanwhile
    queue.is_running = true;
    queue.started_at = seconds_since_start();
    lock.unlock();

    const bool is_answered = !run.blocks.empty() && answer_together(run, queue);

    lock.lock();
    if (is_answered) {
        queue.run_length = std::min(2 * queue.run_length, longest_run);
    } else if (run.blocks.size() > 1) {
        queue.run_length = run.blocks.size() / 2;
    } else if (!run.blocks.empty()) {
        queue.declined_up_to = run.requests.front()->number;
    }
    end_requests(queue, is_answered ? run.blocks.size() : 0);
    return true;
}

bool Authority::answer_together(const Run& run, PlayerQueue& queue) {
    std::vector<Outcome> outcomes;
    CommandResult fault;
    try {
        const std::unique_lock editor_lock(queue.editor_mutex, std::try_to_lock);
        if (editor_lock && !queue.progress.is_cancelled()) {
            outcomes = queue.editor.set_each(run.blocks);
        }
        if (outcomes.empty()) {
            return false;
        }
    } catch (const std::exception& error) {
        fault = CommandResult::of(error);
    }
    const std::lock_guard lock(mutex_);
    for (std::size_t i = 0; i < run.requests.size(); ++i) {
        const Numbered& request = *run.requests[i];
        if (fault.has_failed()) {
            request.place.fail();
        }
        tell_listeners(std::make_shared<EditResult>(
            fault.has_failed() ? EditResult{request.origin, request.player, fault} : result_of(request, outcomes[i])));
    }
    return true;
}

void Authority::answer(const Numbered& request, PlayerQueue& queue) {
    const auto ended = std::make_shared<EditResult>(EditResult{request.origin, request.player});
    Outcome outcome;
    try {
        outcome = carry_out(request, queue);
        *ended = result_of(request, outcome);
        if (outcome.clock) {
            ended->result.text = clock_.apply(*outcome.clock);
            save_clock();
            ended->has_set_clock = true;
        }
    } catch (const std::exception& error) {
        ended->result = CommandResult::of(error);
        request.place.fail();
    }
    const std::lock_guard lock(mutex_);
    if (ended->recipe) {
        clock_.set_climate(recipe::climate_of(*ended->recipe));
    }
    tell_listeners(ended);
}

void Authority::tell_listeners(const std::shared_ptr<const EditResult>& ended) const {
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
    if (request.place.is_skipped()) {
        throw Cancelled();
    }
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
