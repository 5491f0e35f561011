#pragma once

#include <condition_variable>
#include <deque>
#include <list>
#include <map>

#include "edit/clock.h"
#include "edit/editor.h"
#include "edit/sequence.h"
#include "jobs/serial_queue.h"

namespace fieldstone::edit {

/// Takes back all that one player has ever built, for good.
struct RollBack {
    std::string player;
};

/// Writes the player's place and the clock. It has no result.
struct Remember {
    std::optional<PlayerRecord> record;
};

/// Who has made a request: a listener, and its own number for the request.
struct Origin {
    int listener = 0;
    std::uint64_t ticket = 0;
};

struct EditRequest {
    Origin origin;
    std::string player;
    std::variant<Operation, RollBack, Remember> work;
    Permissions permissions;
    Sequence::Place place;

    /// If this is a single block and its player has no other request, it waits for `set_gathered_blocks`. A crowd's
    /// blocks cost far less that way.
    bool is_gathered = false;
};

struct EditResult {
    Origin origin;
    std::string player;
    CommandResult result;
    std::optional<Recipe> recipe;  ///< the new recipe, if that has changed
    bool has_set_clock = false;
    std::vector<Stack> changed;
    std::vector<PlacedBlock> cells;  ///< all that was set, if those were single blocks
};

/// The one writer of a save, for a lone player and a server alike. It carries out each player's requests in turn, and
/// different players' side by side unless they touch the same chunks. It tells every listener how each request ended.
/// Any thread may call it.
class Authority {
public:
    /// Listeners are called from jobs, one at a time. They must be quick, and must not call back.
    using Listener = std::function<void(const std::shared_ptr<const EditResult>&)>;

    Authority(std::shared_ptr<store::Save> save, EditorOptions options);
    ~Authority() { run_jobs_.stop(); }

    Authority(const Authority&) = delete;
    Authority& operator=(const Authority&) = delete;

    [[nodiscard]] const std::shared_ptr<store::Save>& save() const { return save_; }
    [[nodiscard]] const EditorOptions& options() const { return options_; }

    /// The world's clock. To set it, submit a `SetClock`.
    [[nodiscard]] SharedClock& clock() { return clock_; }

    /// Writes the clock to the save, if it has moved.
    void save_clock();

    /// Returns the listener's number, for `Origin`.
    [[nodiscard]] int listen(Listener listener);

    /// Waits for a listener's requests, but cancels any that takes seconds.
    void finish(int listener);

    /// The same, after which the listener hears no more.
    void leave(int listener);

    void submit(EditRequest request);

    /// Sets the single blocks that wait now, on the caller's thread. It does not wait for other requests.
    void set_gathered_blocks();

    /// How far each of a listener's operations that are running has come, from 0 to 1.
    [[nodiscard]] std::vector<std::pair<Origin, double>> progress_of(int listener) const;

    /// Stops the running requests that pass a test. The test is told for how many seconds each has worked, where time
    /// that several share counts for each in part. Time is counted from call to call.
    void cancel_if(const std::function<bool(const EditRequest&, double seconds)>& test);

    /// Stops the requests that pass a test, or if they have not begun, makes them fail as a visitor's do.
    void revoke_if(const std::function<bool(const EditRequest&)>& test);

private:
    /// A run's chunks stay locked until all its blocks are set, which takes some milliseconds.
    static constexpr std::size_t longest_run = 512;

    struct Numbered : EditRequest {
        std::uint64_t number = 0;  ///< in the order in which they were submitted
    };

    /// What belongs to one player.
    struct PlayerQueue {
        PlayerQueue(const Authority& authority, const std::string& player);

        std::list<Numbered> requests;  ///< the first is being carried out, or is about to be
        bool is_running = false;
        std::uint64_t declined_up_to = 0;      ///< the last request that the editor would not set in a run
        std::size_t run_length = longest_run;  ///< the most blocks of the next run; it halves while the editor declines
        Progress progress;
        double started_at = 0;
        double worked_seconds = 0;

        std::mutex editor_mutex;  ///< since another player's request may roll this one back
        Editor editor;
        jobs::SerialQueue jobs;  ///< for the requests that may wait or take long
    };

    /// Single blocks at the front of a queue.
    struct Run {
        std::vector<const Numbered*> requests;
        std::vector<PlacedBlock> blocks;
    };

    // These three need the lock. A queue that has requests is either scheduled or running, once.
    [[nodiscard]] static Run run_at_front_of(const PlayerQueue& queue, std::size_t longest);
    void schedule(PlayerQueue& queue);
    void end_requests(PlayerQueue& queue, std::size_t count);

    void run_first_request(PlayerQueue& queue);

    /// Sets the run of the first of some queues. Returns whether there was one.
    bool set_next_run(std::deque<PlayerQueue*>& waiting);

    /// Returns false if nothing was done, and the run must be split.
    [[nodiscard]] bool answer_together(const Run& run, PlayerQueue& queue);
    void answer(const Numbered& request, PlayerQueue& queue);
    void tell_listeners(const std::shared_ptr<const EditResult>& ended) const;  ///< needs the lock
    void remember(const std::string& player, const Remember& work);
    [[nodiscard]] Outcome carry_out(const Numbered& request, PlayerQueue& queue);
    [[nodiscard]] Outcome roll_back(const Numbered& request, Progress& progress);
    [[nodiscard]] std::shared_ptr<PlayerQueue> queue_of(const std::string& player);

    std::shared_ptr<store::Save> save_;
    EditorOptions options_;
    std::shared_ptr<AreaLocks> locks_ = std::make_shared<AreaLocks>();
    std::shared_ptr<LatestTerrain> latest_terrain_ = std::make_shared<LatestTerrain>();

    SharedClock clock_;
    std::mutex saved_clock_mutex_;
    store::Batch saved_clock_;

    mutable std::mutex mutex_;
    std::condition_variable request_ended_;
    std::uint64_t last_request_ = 0;
    double counted_at_ = 0;
    std::map<int, Listener> listeners_;
    int last_listener_ = 0;

    /// The queues that begin with a run. Runs wait for nobody, so a crowd's share a few threads.
    std::deque<PlayerQueue*> with_runs_;
    std::deque<PlayerQueue*> gathered_;
    jobs::JobGroup run_jobs_;

    std::map<std::string, std::shared_ptr<PlayerQueue>> queues_;  // last, so that their jobs end first
};

}  // namespace fieldstone::edit
