#pragma once

#include "jobs/serial_queue.h"
#include "net/server/replication.h"

namespace fieldstone::net {

/// Comes before the cause when a change has been made, and the disk then fails.
inline constexpr std::string_view unsaved_prefix = "that was done, but the server cannot save it yet: ";

/// What a role may do in one operation.
[[nodiscard]] edit::Permissions permissions_of(PlayerRole role);

/// Passes the clients' operations to the authority. Once a result is durable, it has that replicated and answered. It
/// belongs to the loop's thread, but for `finish`.
class EditRelay {
public:
    /// All must outlive this. Throws as `Replication` does.
    EditRelay(Loop& loop, Connections& clients, edit::Authority& authority);

    [[nodiscard]] Replication& replication() { return replication_; }

    void handle(ClientConnection& client, Build build);
    void handle(ClientConnection& client, const Cancel& cancel);
    void handle(ClientConnection& client, RecipeFiles files) const;

    /// `from` is 0 for the server's own. A request that comes after `finish` gets no reply.
    void submit(edit::EditRequest request, ConnectionId from, ResultListener reply);

    /// Stops a client's requests, and makes those that have not begun fail.
    void revoke(ConnectionId from);

    /// Replies with `text` once all that has been written so far is durable.
    void confirm(std::string text, ResultListener reply);

    /// Any thread may call this. `task` runs on the loop's thread, once the results so far have been replicated.
    void after_replication(std::function<void()> task);

    /// Replicates and answers the results that are durable.
    void publish();
    void tick(std::uint64_t ticks);

    /// Call it when a tick's messages have gone out.
    void after_tick();

    /// From another thread, while the loop runs: takes no more requests, and waits until those under way are durable.
    void finish();

private:
    struct Pending {
        ConnectionId from = 0;
        ResultListener reply;
    };

    struct Durable {
        std::shared_ptr<const edit::EditResult> change;
        std::string fault;  ///< why it is not durable after all
    };

    /// Leaves the authority when it goes, also if the constructor throws.
    struct Subscription {
        Subscription(edit::Authority& to, edit::Authority::Listener listener)
            : authority(to), number(to.listen(std::move(listener))) {}
        ~Subscription() { authority.leave(number); }

        Subscription(const Subscription&) = delete;
        Subscription& operator=(const Subscription&) = delete;

        edit::Authority& authority;
        int number;
    };

    [[nodiscard]] bool is_from(const edit::EditRequest& request, ConnectionId from) const;
    void take_result(const std::shared_ptr<const edit::EditResult>& result);
    void confirm_results();
    void answer(ConnectionId id, Ticket ticket, double weight, CommandResult result);
    void report_progress();

    Loop& loop_;
    Connections& clients_;
    edit::Authority& authority_;
    std::map<std::uint64_t, Pending> pending_;
    std::uint64_t last_ticket_ = 0;
    std::vector<Durable> to_publish_;
    bool takes_requests_ = true;

    std::mutex results_mutex_;
    std::vector<std::shared_ptr<const edit::EditResult>> results_;  ///< not known to be durable yet
    bool is_crowded_ = false;                                       ///< so `after_tick` starts the waits for the disk
    jobs::SerialQueue flushing_;

    // It listens before the replication reads the recipe, so that no change is missed.
    Subscription subscription_{authority_, [this](const auto& result) { take_result(result); }};
    Replication replication_{clients_, authority_};
};

}  // namespace fieldstone::net
