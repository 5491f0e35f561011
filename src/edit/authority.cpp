#include "edit/authority.h"

#include <utility>

#include "base/process.h"
#include "base/text.h"

namespace fieldstone::edit {
namespace {

/// When its listener leaves, an order that takes longer than this is cancelled.
constexpr std::chrono::seconds patience{2};

constexpr double slow_seconds = 0.1;
constexpr std::size_t most_editors_kept = 512;

std::vector<SetBlocks::Cell> cells_of(const Command& command) {
    if (const auto* const fill = std::get_if<Fill>(&command); fill != nullptr && fill->box.min == fill->box.max) {
        return {{fill->box.min, fill->block}};
    }
    const auto* const change = std::get_if<SetBlocks>(&command);
    return change != nullptr ? change->cells : std::vector<SetBlocks::Cell>();
}

}  // namespace

Authority::Authority(std::shared_ptr<store::Save> save, EditorOptions options)
    : save_(std::move(save)),
      options_(std::move(options)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

int Authority::listen(Listener listener) {
    const std::lock_guard lock(mutex_);
    listeners_[++last_listener_] = std::move(listener);
    return last_listener_;
}

void Authority::leave(int listener) {
    const auto is_its = [&](const Order& order) { return order.origin.listener == listener; };
    std::unique_lock lock(mutex_);
    while (std::ranges::any_of(orders_, is_its)) {
        if (changed_.wait_for(lock, patience) == std::cv_status::timeout && !orders_.empty() &&
            is_its(orders_.front())) {
            progress_.cancel();
        }
    }
    listeners_.erase(listener);
}

void Authority::submit(Order order) {
    const std::lock_guard lock(mutex_);
    if (orders_.empty()) {
        started_at_ = seconds_since_start();
        changed_.notify_all();
    }
    orders_.push_back(std::move(order));
}

std::optional<double> Authority::progress(int listener) const {
    const std::lock_guard lock(mutex_);
    const bool is_running = !orders_.empty() && orders_.front().origin.listener == listener &&
                            std::holds_alternative<Command>(orders_.front().work);
    return is_running ? std::optional(progress_.fraction()) : std::nullopt;
}

void Authority::cancel_if(const std::function<bool(const Order&, double)>& test) {
    const std::lock_guard lock(mutex_);
    if (!orders_.empty() && test(orders_.front(), seconds_since_start() - started_at_)) {
        progress_.cancel();
    }
}

void Authority::revoke_if(const std::function<bool(const Order&)>& test) {
    const std::lock_guard lock(mutex_);
    for (Order& order : orders_) {
        if (test(order) && &order == &orders_.front()) {
            progress_.cancel();
        } else if (test(order)) {
            order.licence.may_build = false;
        }
    }
}

void Authority::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !orders_.empty(); })) {
        const Order& order = orders_.front();
        std::shared_ptr<const Ending> ending;
        lock.unlock();
        if (const auto* const batch = std::get_if<store::Batch>(&order.work)) {
            save_->write(*batch);
        } else {
            ending = std::make_shared<const Ending>(carry_out(order));
        }
        lock.lock();
        for (const auto& [number, listener] : listeners_) {
            if (ending) {
                listener(ending);
            }
        }
        const std::string player = order.player;
        orders_.pop_front();
        if (seconds_since_start() - started_at_ > slow_seconds) {
            std::stable_partition(orders_.begin(), orders_.end(),
                                  [&](const Order& other) { return other.player != player; });
        }
        progress_.reset();
        started_at_ = seconds_since_start();
        changed_.notify_all();
    }
}

Ending Authority::carry_out(const Order& order) {
    Ending ending{order.origin, order.player, {.is_by_hand = order.is_by_hand}};
    try {
        const auto* const command = std::get_if<Command>(&order.work);
        const auto* const change = command != nullptr ? std::get_if<SetRecipe>(command) : nullptr;
        if (order.is_by_hand && change != nullptr &&
            store::RecipeRecord::of(change->recipe) == save_->recipe_record()) {
            return ending;
        }
        Outcome outcome = command != nullptr ? editor_of(order.player).apply(*command, progress_, order.licence)
                                             : editor_of(std::get<RollBack>(order.work).player).roll_back(progress_);
        ending.report.text = outcome.text;
        ending.report.recipe = outcome.recipe;
        ending.changed = stacks_of(std::move(outcome.changed));
        ending.cells = command != nullptr && !ending.changed.empty() ? cells_of(*command) : ending.cells;
    } catch (const std::exception& error) {
        ending.report.text = error.what();
        ending.report.has_failed = true;
    }
    return ending;
}

Editor& Authority::editor_of(const std::string& player) {
    if (editors_.size() > most_editors_kept) {
        editors_.clear();
    }
    return editors_.try_emplace(player, save_, player, options_).first->second;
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
