#include "edit/authority.h"

#include <utility>

#include "base/process.h"
#include "base/text.h"

namespace fieldstone::edit {
namespace {

/// When its listener leaves, an order that takes longer than this is cancelled.
constexpr double patience_seconds = 2;

constexpr std::chrono::milliseconds look_interval{50};
constexpr std::size_t most_orders_at_once = 64;  // besides those that wait for their areas
constexpr std::size_t most_lanes_kept = 512;

std::vector<SetBlocks::Cell> cells_of(const Command& command) {
    if (const auto* const fill = std::get_if<Fill>(&command); fill != nullptr && fill->box.min == fill->box.max) {
        return {{fill->box.min, fill->block}};
    }
    const auto* const change = std::get_if<SetBlocks>(&command);
    return change != nullptr ? change->cells : std::vector<SetBlocks::Cell>();
}

}  // namespace

Authority::Lane::Lane(const Authority& authority, const std::string& player)
    : editor(authority.save_, player, authority.options_, authority.locks_) {}

Authority::Authority(std::shared_ptr<store::Save> save, EditorOptions options)
    : save_(std::move(save)), options_(std::move(options)) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

int Authority::listen(Listener listener) {
    const std::lock_guard lock(mutex_);
    listeners_[++last_listener_] = std::move(listener);
    return last_listener_;
}

void Authority::leave(int listener) {
    const auto is_its = [&](const Order& order) { return order.origin.listener == listener; };
    const auto has_its = [&](const auto& entry) { return std::ranges::any_of(entry.second->orders, is_its); };
    const double asked_at = seconds_since_start();
    std::unique_lock lock(mutex_);
    while (std::ranges::any_of(lanes_, has_its)) {
        order_ended_.wait_for(lock, look_interval);
        for (const auto& [player, lane] : lanes_) {
            if (lane->is_running && is_its(lane->orders.front()) &&
                seconds_since_start() - std::max(asked_at, lane->started_at) > patience_seconds) {
                lane->progress.cancel();
            }
        }
    }
    listeners_.erase(listener);
}

void Authority::submit(Order order) {
    const std::lock_guard lock(mutex_);
    const std::shared_ptr<Lane> lane = lane_of(order.player);
    lane->orders.push_back({std::move(order), ++last_order_});
    if (lane->orders.size() > 1) {
        return;
    }
    ready_.push_back(lane);
    has_ready_lane_.notify_one();
    add_threads();
}

void Authority::add_threads() {
    try {
        while (busy_threads_ + ready_.size() > threads_.size() &&
               threads_.size() < most_orders_at_once + locks_->waiting()) {
            threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
        }
    } catch (const std::system_error&) {
        return;  // the order waits for one of the threads that there are
    }
}

std::optional<double> Authority::progress(int listener) const {
    const std::lock_guard lock(mutex_);
    for (const auto& [player, lane] : lanes_) {
        if (!lane->orders.empty() && lane->orders.front().origin.listener == listener &&
            std::holds_alternative<Command>(lane->orders.front().work)) {
            return lane->progress.fraction();
        }
    }
    return std::nullopt;
}

void Authority::cancel_if(const std::function<bool(const Order&, double)>& test) {
    const auto is_working = [](const auto& entry) { return entry.second->progress.steps() > 0; };
    const std::lock_guard lock(mutex_);
    const double now = seconds_since_start();
    const auto working = static_cast<double>(std::ranges::count_if(lanes_, is_working));
    for (const auto& entry : lanes_) {
        Lane& lane = *entry.second;
        if (is_working(entry)) {
            lane.worked_seconds += (now - std::max(counted_at_, lane.started_at)) / std::max(working, 1.0);
        }
        if (!lane.orders.empty() && test(lane.orders.front(), lane.worked_seconds)) {
            lane.progress.cancel();
        }
    }
    counted_at_ = now;
    add_threads();
}

void Authority::revoke_if(const std::function<bool(const Order&)>& test) {
    const std::lock_guard lock(mutex_);
    for (const auto& [player, lane] : lanes_) {
        for (Order& order : lane->orders) {
            if (test(order) && lane->is_running && &order == &lane->orders.front()) {
                lane->progress.cancel();
            } else if (test(order)) {
                order.licence.may_build = false;
            }
        }
    }
}

void Authority::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (has_ready_lane_.wait(lock, stop, [this] { return !ready_.empty(); })) {
        const std::shared_ptr<Lane> lane = ready_.front();
        ready_.pop_front();
        lane->is_running = true;
        lane->started_at = seconds_since_start();
        ++busy_threads_;
        lock.unlock();
        run_first_order(*lane);
        lock.lock();
        --busy_threads_;
        lane->is_running = false;
        lane->progress.reset();
        lane->worked_seconds = 0;
        lane->orders.pop_front();
        if (!lane->orders.empty()) {
            ready_.push_back(lane);
        }
        order_ended_.notify_all();
    }
}

void Authority::run_first_order(Lane& lane) {
    std::unique_lock lock(mutex_);
    const Numbered& order = lane.orders.front();
    lock.unlock();
    if (const auto* const batch = std::get_if<store::Batch>(&order.work)) {
        return save_->write(*batch);
    }
    const auto ending = std::make_shared<Ending>(Ending{order.origin, order.player, {.is_by_hand = order.is_by_hand}});
    Outcome outcome;
    try {
        outcome = carry_out(order, lane);
        ending->report.text = outcome.text;
        ending->report.recipe = outcome.recipe;
        ending->changed = stacks_of(std::move(outcome.changed));
        if (const auto* const command = std::get_if<Command>(&order.work); command && !ending->changed.empty()) {
            ending->cells = cells_of(*command);
        }
    } catch (const std::exception& error) {
        ending->report.text = error.what();
        ending->report.has_failed = true;
    }
    lock.lock();
    for (const auto& [number, listener] : listeners_) {
        listener(ending);
    }
    lock.unlock();
}

Outcome Authority::carry_out(const Numbered& order, Lane& lane) {
    const auto* const command = std::get_if<Command>(&order.work);
    if (command == nullptr) {
        return roll_back(order, lane.progress);
    }
    const auto* const change = std::get_if<SetRecipe>(command);
    if (order.is_by_hand && change != nullptr && store::RecipeRecord::of(change->recipe) == save_->recipe_record()) {
        return {};
    }
    const std::lock_guard lock(lane.editor_mutex);
    return lane.editor.apply(*command, lane.progress, order.licence);
}

/// The orders that the player gave before it are carried out first, and so taken back too.
Outcome Authority::roll_back(const Numbered& order, Progress& progress) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Lane> target = lane_of(std::get<RollBack>(order.work).player);
    while (!target->orders.empty() && target->orders.front().number < order.number) {
        progress.require_not_cancelled();
        order_ended_.wait_for(lock, look_interval);
    }
    lock.unlock();
    const std::lock_guard editor_lock(target->editor_mutex);
    return target->editor.roll_back(progress);
}

std::shared_ptr<Authority::Lane> Authority::lane_of(const std::string& player) {
    if (lanes_.size() > most_lanes_kept && !lanes_.contains(player)) {
        std::erase_if(lanes_, [](const auto& entry) { return entry.second.use_count() == 1; });
    }
    std::shared_ptr<Lane>& lane = lanes_[player];
    return lane ? lane : lane = std::make_shared<Lane>(*this, player);
}

LocalAgent::LocalAgent(std::shared_ptr<Authority> authority, std::string player)
    : authority_(std::move(authority)),
      player_(std::move(player)),
      listener_(authority_->listen([this](const std::shared_ptr<const Ending>& ending) {
          const std::lock_guard lock(mutex_);
          endings_.push_back(ending);
          has_news_.notify_all();
      })) {}

void LocalAgent::submit(Command command, bool is_by_hand) {
    authority_->submit(
        {.origin = {listener_}, .player = player_, .work = std::move(command), .is_by_hand = is_by_hand});
}

void LocalAgent::record(store::Batch batch) {
    authority_->submit({{listener_}, player_, std::move(batch)});
}

std::vector<News> LocalAgent::take_news() {
    std::unique_lock lock(mutex_);
    const auto endings = std::exchange(endings_, {});
    lock.unlock();
    std::vector<News> news;
    for (const auto& ending : endings) {
        News& item = news.emplace_back(News{ending->report, ending->origin.listener == listener_});
        item.add_edits(ending->changed, ending->cells);
        if (!item.is_answer) {
            const std::optional<Recipe>& recipe = ending->report.recipe;
            item.report = {.text = recipe ? printable(ending->player) + " changed the recipe" : "", .recipe = recipe};
        }
    }
    return news;
}

void LocalAgent::await_news(std::chrono::milliseconds most) {
    std::unique_lock lock(mutex_);
    has_news_.wait_for(lock, most, [this] { return !endings_.empty(); });
}

void LocalAgent::cancel() {
    authority_->cancel_if(
        [&](const Order& order, double) { return order.origin.listener == listener_ && !order.is_by_hand; });
}

}  // namespace fieldstone::edit
