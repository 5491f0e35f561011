#pragma once

#include "jobs/serial_queue.h"
#include "net/protocol/keys.h"
#include "net/server/connections.h"
#include "net/server/members.h"

namespace fieldstone::net {

/// Decides who gets in, under what name and with what role. It belongs to the loop's thread.
class Admission {
public:
    /// The references must outlive this. It takes the password out of the options, and keeps only a hash. `welcome` is
    /// called for each client that is admitted.
    Admission(Connections& clients, store::Save& save, ServerOptions& options,
              std::function<void(ClientConnection&)> welcome);

    void handle(ClientConnection& client, const Hello& hello);

    /// Whoever has the key of the server's user, and comes as a host under this name, is an admin.
    void expect_host(const std::string& name);
    [[nodiscard]] bool is_host(const std::string& key) const { return has_host_ && key == owner_key_; }

    [[nodiscard]] Members& members() { return members_; }
    [[nodiscard]] std::optional<Members::Member> member(std::string_view name) const {
        return members_.find(name, owner_key_);
    }

private:
    /// Why a password is refused, if it is. Only `password_checks_` calls it.
    [[nodiscard]] std::optional<Goodbye> check_password(const std::string& password, const std::string& network);

    void admit(ClientConnection& client, const std::string& name);
    [[nodiscard]] Person identify(const ClientConnection& client, const std::string& name);
    void require_room_for(const ClientConnection& client) const;

    Connections& clients_;
    const ServerOptions& options_;
    std::function<void(ClientConnection&)> welcome_;
    Members members_;
    std::string owner_key_;  ///< of the user who runs the server
    bool has_host_ = false;
    std::optional<PasswordHash> password_;
    std::map<std::string, TokenBucket> guesses_;  ///< the wrong passwords that each network may still try
    jobs::SerialQueue password_checks_;
};

}  // namespace fieldstone::net
