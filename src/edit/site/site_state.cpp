#include "edit/site/site_state.h"

#include <utility>

#include "base/logging.h"
#include "base/process.h"
#include "edit/authority.h"
#include "edit/site/building_commands.h"
#include "edit/site/clock_commands.h"
#include "edit/site/edit_predictor.h"
#include "edit/site/history_commands.h"

namespace fieldstone::edit {
namespace {

/// A wait looks this often at its progress, and at whether it is cancelled.
constexpr std::chrono::milliseconds poll_interval{20};

/// Gives a variable a value until the end of a scope.
template <typename Value>
class ScopedValue {
public:
    ScopedValue(Value& variable, Value value) : variable_(variable), earlier_(std::exchange(variable, value)) {}
    ~ScopedValue() { variable_ = earlier_; }

    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;

private:
    Value& variable_;
    Value earlier_;
};

std::string run_help(CommandCall& call) {
    call.arguments.allow_comment();
    const std::string_view name = call.arguments.is_at_end() ? "" : call.arguments.rest("a command");
    call.arguments.finish();
    return call.table.help(name);
}

}  // namespace

SiteState::SiteState(std::shared_ptr<EditChannel> channel, SiteOptions options, Access access)
    : channel_(std::move(channel)), options_(std::move(options)), access_(access) {
    add_building_commands(commands_);
    add_history_commands(commands_);
    add_clock_commands(commands_);
    commands_.add({"help", "[COMMAND]", "Lists the commands, or explains one", PlayerRole::visitor, run_help});
}

SiteState::~SiteState() {
    try {
        catch_up(0);
        if (const auto authority = channel_->authority(); authority && is_writable()) {
            authority->save_clock();
        }
        if (refusal_) {
            log_line(LogLevel::warning, *refusal_);
        }
    } catch (const std::exception& error) {
        log_line(LogLevel::error, error.what());
    }
}

void SiteState::require_writable() const {
    if (!is_writable()) {
        throw Error("this save was opened to be read, so it cannot be changed");
    }
}

const Recipe& SiteState::recipe() {
    return recipe_ ? *recipe_ : recipe_.emplace(channel_->recipe());
}

const Terrain& SiteState::terrain() {
    return terrain_ ? *terrain_ : terrain_.emplace(recipe(), options_.simd);
}

void SiteState::start_from(Recipe recipe, Terrain terrain) {
    recipe_ = std::move(recipe);
    terrain_ = std::move(terrain);
}

void SiteState::submit(Operation operation, ResultListener on_result) {
    require_writable();
    if (std::holds_alternative<Copy>(operation) || std::holds_alternative<SetClipboard>(operation)) {
        ++clipboard_changes_;
    }
    submits_dependent_ ? channel_->submit_dependent(std::move(operation)) : channel_->submit(std::move(operation));
    expect_answer(std::move(on_result));
}

void SiteState::make_dependent(const std::function<void()>& start) {
    const ScopedValue dependent(submits_dependent_, true);
    start();
}

void SiteState::expect_answer(ResultListener on_result) {
    pending_.push_back({std::move(on_result)});
    has_submitted_ = true;
}

void SiteState::submit_predicted(std::span<const PlacedBlock> blocks) {
    submit(SetBlocks{{blocks.begin(), blocks.end()}});
    pending_.back().predicted.assign(blocks.begin(), blocks.end());
}

void SiteState::submit_shown_recipe(const Recipe& recipe) {
    submit(SetRecipe{recipe});
    pending_.back().is_shown_recipe = true;
}

std::string SiteState::await_result(const std::function<void(ResultListener)>& start, Progress* progress) {
    if (progress != nullptr) {
        progress->require_not_cancelled();
    }
    const ScopedValue wait(current_wait_, ++last_wait_);
    const std::shared_ptr<CallbackQueue> callbacks = callbacks_;
    const auto result = std::make_shared<std::optional<CommandResult>>();
    const std::size_t pending_before = pending_.size();
    start(at_update([result](const CommandResult& ended) { *result = ended; }));
    const bool is_operation = pending_.size() > pending_before;

    for (callbacks->run(current_wait_); !*result; callbacks->run(current_wait_)) {
        if (is_idle()) {  // a server or a handler has the command
            callbacks->await(poll_interval, current_wait_);
        } else {
            channel_->await_events(poll_interval);
        }
        catch_up();
        if (progress != nullptr && is_operation && pending_.size() == 1) {  // those before it have ended
            progress->report(channel_->progress().value_or(progress->fraction()));
            if (progress->is_cancelled()) {
                channel_->cancel();
            }
        }
    }
    if (progress != nullptr && !(*result)->has_failed()) {
        progress->report(1);
    }
    return (*result)->value();
}

std::string SiteState::run(Operation operation, Progress* progress) {
    return await_result([&](ResultListener listener) { submit(std::move(operation), std::move(listener)); }, progress);
}

void SiteState::catch_up(std::size_t most_unanswered) {
    while (true) {
        for (const EditEvent& event : channel_->take_events()) {
            take_in(event);
        }
        if (pending_.size() - given_up_ <= most_unanswered) {
            return;
        }
        channel_->await_events(std::chrono::seconds(1));
    }
}

void SiteState::take_in(const EditEvent& event) {
    Pending answered;
    if (event.is_answer) {
        answered = std::move(pending_.front());
        pending_.pop_front();
        given_up_ -= given_up_ > 0 ? 1 : 0;
    }
    event_count_ += event.is_answer || event.recipe || !event.changed.empty() ? 1 : 0;
    edit_feed.add(event.edits);
    if (predictor_ != nullptr) {
        predictor_->follow(event, answered.predicted);
    }
    if (answered.on_result) {
        answered.on_result(event.result);
    } else if (event.result.has_failed()) {
        refuse(event.result, answered.is_shown_recipe ? "the recipe was not set" : "a block was not set");
    } else if (!event.is_answer && !event.result.text.empty()) {
        notify(event.result);
    }
    follow_recipe(event, answered.is_shown_recipe);
}

/// The user shows their own recipe already. They hear of the site's only if theirs was refused, or if they have gone
/// over to another one since.
void SiteState::follow_recipe(const EditEvent& event, bool is_shown_recipe) {
    if (event.recipe) {
        recipe_ = *event.recipe;
        terrain_.reset();
    }
    const bool is_foreign = event.recipe && !is_shown_recipe;
    if (on_recipe && (is_foreign || (is_shown_recipe && (event.result.has_failed() || has_crossed_recipe_)))) {
        callbacks_->post([this, latest = recipe()] {
            if (const auto listener = on_recipe) {  // a copy, since it may replace itself
                listener(latest);
            }
        });
    }
    has_crossed_recipe_ = !is_idle() && (has_crossed_recipe_ || is_foreign);
}

bool SiteState::finish(double patience_seconds) {
    const double start = seconds_since_start();
    for (catch_up(); pending_.size() > given_up_; catch_up()) {
        const double waited = seconds_since_start() - start;
        if (waited > 2 * patience_seconds && !channel_->authority()) {
            given_up_ = pending_.size();
            return false;
        }
        if (waited > patience_seconds) {
            channel_->cancel();
        }
        channel_->await_events(poll_interval);
    }
    return true;
}

void SiteState::flush() {
    catch_up(0);
    if (is_writable()) {
        channel_->flush();
    }
    if (const std::optional<std::string> refusal = std::exchange(refusal_, std::nullopt)) {
        throw Error(*refusal);
    }
}

void SiteState::attach(EditPredictor& predictor) {
    if (predictor_ != nullptr) {
        throw Error("a site can have only one world at a time");
    }
    catch_up();
    predictor_ = &predictor;
}

void SiteState::detach() {
    predictor_ = nullptr;
    std::ranges::for_each(pending_, [](Pending& pending) { pending.predicted.clear(); });
}

void SiteState::report_damage(std::string damage) {
    on_notice ? notify({CommandResult::Status::failed, std::move(damage)}) : log_line(LogLevel::warning, damage);
}

void SiteState::notify(const CommandResult& notice) {
    if (on_notice) {
        callbacks_->post([listener = on_notice, notice] { listener(notice); });
    }
}

void SiteState::refuse(const CommandResult& refusal, std::string_view what) {
    if (on_notice) {
        notify(refusal);
    } else if (!refusal_) {
        refusal_ = fmt::format("{}: {}", what, refusal.text);
    }
}

ResultListener SiteState::at_update(ResultListener listener) const {
    if (!listener) {
        throw Error("a command that does not wait needs a listener for its result");
    }
    return [callbacks = std::weak_ptr(callbacks_), tag = current_wait_,
            listener = std::move(listener)](const CommandResult& result) {
        if (const std::shared_ptr<CallbackQueue> queue = callbacks.lock()) {
            queue->post([listener, result] { listener(result); }, tag);
        }
    };
}

void SiteState::await_anything(double most_seconds) {
    const double end = seconds_since_start() + most_seconds;
    for (catch_up(); seconds_since_start() < end && !callbacks_->await({}); catch_up()) {
        const auto left = std::chrono::duration<double>(std::min(end - seconds_since_start(), 1.0));
        const auto time = std::min(poll_interval, std::chrono::ceil<std::chrono::milliseconds>(left));
        if (is_idle()) {
            callbacks_->await(time);
        } else {
            channel_->await_events(time);
        }
    }
}

void SiteState::tell_listeners() {
    edit_feed.tell();
    std::shared_ptr(callbacks_)->run();  // a copy, since a listener may destroy the site
}

void SiteState::drop_listeners() {
    edit_feed.listen({});
    on_recipe = nullptr;
    on_notice = nullptr;
    callbacks_ = std::make_shared<CallbackQueue>();
}

}  // namespace fieldstone::edit
