#pragma once

#include <map>

#include "net/server/client_connection.h"
#include "net/server/server.h"

namespace fieldstone::net {

/// The server's connections: it takes them on, reads their messages as fast as their limits allow, and ends them. All
/// of it belongs to the loop's thread, but for `post_for`.
class Connections {
public:
    struct Callbacks {
        /// What it throws ends the connection.
        std::function<void(ClientConnection&, ToServer)> message;
        std::function<void(ConnectionId)> dismissed;
    };

    /// The loop and the options must outlive this.
    Connections(Loop& loop, const ServerOptions& options, Callbacks on)
        : loop_(loop), options_(options), on_(std::move(on)) {}

    [[nodiscard]] auto begin() { return clients_.begin(); }
    [[nodiscard]] auto end() { return clients_.end(); }
    [[nodiscard]] std::size_t size() const { return clients_.size(); }

    /// With few clients, what all of them should hear goes out at once. Otherwise it goes with the next tick's
    /// messages, since a packet costs far more than its bytes.
    [[nodiscard]] bool are_few() const { return clients_.size() <= 16; }

    /// Null once the connection has been forgotten.
    [[nodiscard]] ClientConnection* find(ConnectionId id);

    void accept(const std::shared_ptr<Link>& link);

    /// Handles the messages that have come, as far as the client's limits go. The rest wait, and so does its socket.
    void serve(ClientConnection& client);

    /// Sends what has waited for the tick. Drops the clients that are silent or too slow, and forgets those that have
    /// gone.
    void tick(double now);

    /// Ends a connection from this side, and tells the client why.
    void dismiss(ClientConnection& client, const std::string& reason, Cause cause = Cause::other);

    /// Ends a connection that the client has left or lost.
    void part(ClientConnection& client, std::string_view reason);
    void close_all();

    void send_to_all(ToClient message);

    /// Logs a notice, and shows it to all.
    void announce(const std::string& text);

    /// From any thread: runs `task` on the loop's thread, if the client is still there.
    void post_for(ConnectionId id, std::function<void(ClientConnection&)> task);

private:
    [[nodiscard]] static bool may_go_on(ClientConnection& client, double now);
    void watch(ClientConnection& client, double now);

    Loop& loop_;
    const ServerOptions& options_;
    Callbacks on_;
    std::map<ConnectionId, ClientConnection> clients_;
    ConnectionId last_id_ = 0;
};

}  // namespace fieldstone::net
