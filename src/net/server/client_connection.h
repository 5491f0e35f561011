#pragma once

#include <stop_token>
#include <utility>

#include "edit/sequence.h"
#include "net/protocol/limits.h"
#include "net/protocol/transport.h"
#include "net/protocol/wire.h"
#include "net/server/block_log.h"
#include "net/server/token_bucket.h"

namespace fieldstone::net {

/// What the server knows of one connection.
struct ClientConnection {
    enum class Stage : std::uint8_t {
        connected,       ///< has yet to say hello
        authenticating,  ///< its password is being checked
        admitted,
        gone,  ///< to be forgotten at the next tick
    };

    [[nodiscard]] bool is_admitted() const { return stage == Stage::admitted; }
    [[nodiscard]] bool plays() const { return is_admitted() && purpose >= Purpose::play; }
    [[nodiscard]] bool follows_edits() const { return is_admitted() && purpose != Purpose::host; }

    void send(ToClient message) const { link->send(encode(std::move(message))); }

    /// Stops the host's own commands that this client has given so far.
    void stop_custom_commands() { std::exchange(custom_commands, {}).request_stop(); }

    ConnectionId id = 0;
    std::shared_ptr<Link> link;
    MessageReader reader;
    Stage stage = Stage::connected;
    Purpose purpose = Purpose::look;
    Person person;
    bool has_password = false;

    double heard_at = 0;  ///< or, for a client that is not admitted yet, came at
    double drained_at = 0;
    std::size_t last_unsent = 0;
    TokenBucket messages{limits::messages_per_second, limits::messages_per_second};
    TokenBucket bytes{limits::bytes_per_second, limits::bytes_per_second};
    TokenBucket chat{limits::chat_lines_per_second, limits::chat_burst};
    double open_commands = 0;  ///< by their weights
    int open_reads = 0;
    bool is_paused = false;
    std::stop_source custom_commands;
    edit::Sequence sequence;

    recipe::Assets offered_assets;  ///< the files for the client's next recipe

    std::optional<Pose> pose;
    bool sees_anyone = false;
    std::optional<BlockLog::Cursor> blocks_told;  ///< from its welcome on, if it follows edits
};

}  // namespace fieldstone::net
