#pragma once

#include <deque>
#include <limits>

#include "edit/edit_channel.h"
#include "edit/site/callback_queue.h"
#include "edit/site/clock_predictor.h"
#include "fieldstone/site.h"
#include "voxel/edit_feed.h"

namespace fieldstone::edit {

class EditPredictor;

/// The inside of a `Site`, which its `World` shares. Every change that one player makes is submitted here, and waits
/// here for its answer from the channel.
class SiteState {
public:
    enum class Access : std::uint8_t { read, write };

    SiteState(std::shared_ptr<EditChannel> channel, SiteOptions options, Access access = Access::write);

    /// Waits for the operations that are under way, which a server would otherwise never read.
    ~SiteState();

    SiteState(const SiteState&) = delete;
    SiteState& operator=(const SiteState&) = delete;

    [[nodiscard]] EditChannel& channel() const { return *channel_; }
    [[nodiscard]] const SiteOptions& options() const { return options_; }
    [[nodiscard]] CommandTable& commands() { return commands_; }
    [[nodiscard]] bool is_writable() const { return access_ == Access::write; }

    /// Throws `Error` if the site is only read.
    void require_writable() const;

    [[nodiscard]] const Recipe& recipe();
    [[nodiscard]] const Terrain& terrain();

    /// Spares compiling a recipe again, which must be the channel's or one that an event still has to replace.
    void start_from(Recipe recipe, Terrain terrain);

    // Submitting. `on_result` is called within `catch_up`, so it must not be the user's own: see `at_update`. Without
    // it, a refusal becomes a notice.
    void submit(Operation operation, ResultListener on_result = {});

    /// Calls `start`, and makes what that submits depend on the request before; see `Sequence`.
    void make_dependent(const std::function<void()>& start);

    /// The same as `submit` for a request that the caller has given to the channel itself.
    void expect_answer(ResultListener on_result);

    void submit_predicted(std::span<const PlacedBlock> blocks);
    void submit_shown_recipe(const Recipe& recipe);

    /// Calls `start` with a listener, which any thread may call, and waits for that. Returns the answer, or throws.
    std::string await_result(const std::function<void(ResultListener)>& start, Progress* progress);
    std::string run(Operation operation, Progress* progress = nullptr);

    /// Takes in the channel's events, and waits while more than `most_unanswered` operations are under way.
    void catch_up(std::size_t most_unanswered = std::numeric_limits<std::size_t>::max());

    [[nodiscard]] bool is_idle() const { return pending_.empty(); }
    [[nodiscard]] bool has_submitted() const { return has_submitted_; }
    [[nodiscard]] std::uint64_t event_count() const { return event_count_; }
    [[nodiscard]] std::uint64_t clipboard_changes() const { return clipboard_changes_; }
    bool finish(double patience_seconds);
    void flush();

    /// Throws `Error` for a second predictor.
    void attach(EditPredictor& predictor);
    void detach();
    [[nodiscard]] EditPredictor* predictor() const { return predictor_; }
    void report_damage(std::string damage);

    /// Gives a refusal to `on_notice`, or else keeps it for `flush`, which says `what` did not happen.
    void refuse(const CommandResult& refusal, std::string_view what);

    /// A listener for any thread, which has `tell_listeners` call the user's. One that is made during `await_result`
    /// belongs to the command that is awaited, whose answer may depend on it, so that wait calls it too.
    [[nodiscard]] ResultListener at_update(ResultListener listener) const;
    void await_anything(double most_seconds);
    void tell_listeners();

    /// For when the site goes and its world stays.
    void drop_listeners();

    ClockPredictor clock{*this};

    // The user's listeners.
    EditFeed edit_feed;
    std::function<void(const Recipe&)> on_recipe;
    ResultListener on_notice;

private:
    /// An operation that awaits its answer.
    struct Pending {
        ResultListener on_result;
        std::vector<PlacedBlock> predicted;
        bool is_shown_recipe = false;
    };

    void take_in(const EditEvent& event);
    void follow_recipe(const EditEvent& event, bool is_shown_recipe);
    void notify(const CommandResult& notice);

    std::shared_ptr<EditChannel> channel_;
    SiteOptions options_;
    Access access_;
    CommandTable commands_;
    std::optional<Recipe> recipe_;
    std::optional<Terrain> terrain_;
    bool has_crossed_recipe_ = false;  ///< another recipe has come while a shown one was on its way

    std::deque<Pending> pending_;
    bool has_submitted_ = false;
    bool submits_dependent_ = false;
    std::uint64_t event_count_ = 0;
    std::uint64_t clipboard_changes_ = 0;
    std::size_t given_up_ = 0;            ///< how many at the front of `pending_` nobody waits for
    std::optional<std::string> refusal_;  ///< the first that the user has not heard of

    CallbackQueue::Tag last_wait_ = CallbackQueue::untagged;
    CallbackQueue::Tag current_wait_ = CallbackQueue::untagged;

    EditPredictor* predictor_ = nullptr;
    std::shared_ptr<CallbackQueue> callbacks_ = std::make_shared<CallbackQueue>();
};

}  // namespace fieldstone::edit
