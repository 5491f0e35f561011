#pragma once

#include <chrono>

#include "fieldstone/site.h"
#include "net/protocol/address.h"
#include "net/protocol/credentials.h"
#include "net/protocol/messages.h"

namespace fieldstone::net {

struct ServerOptions {
    static constexpr int limit_of_players = 900;

    Address address;
    std::string password;          ///< empty for none; only a hash of it is kept
    bool is_open_to_all = false;   ///< allows listening beyond loopback with no password
    bool admits_visitors = false;  ///< those who give no password may come and look
    int most_players = 300;
    std::filesystem::path keys_folder = user_keys_folder();
    std::vector<CommandEntry> commands;  ///< see `HostOptions::commands`
    std::chrono::milliseconds handshake_time{10'000};
    std::chrono::milliseconds silent_time{30'000};
};

/// The commands that every server has.
[[nodiscard]] std::vector<CommandInfo> administration_commands();

/// Waits until a site's changes are durable. Throws `Error`, which says that they were made all the same.
void make_durable(Site& site);

/// Shares a site, from threads of its own. Any thread may call it.
class Server {
public:
    /// Throws `Error` if it cannot listen, or may not without a password, and for a site that is no save opened for
    /// writing.
    Server(const Site& site, ServerOptions options);

    /// Answers what is under way, and says goodbye to all.
    ~Server();

    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// With the port that it got, if it asked for 0.
    [[nodiscard]] const Address& address() const;
    [[nodiscard]] const std::string& fingerprint() const;

    /// From now on, the user who runs the server can join under this name with `Purpose::host`, and is an admin.
    void expect_host(const std::string& name);

    /// A site for the server's console, with the server's commands. It must not outlive the server, and should not live
    /// long, since everybody's changes pile up in it.
    [[nodiscard]] Site console();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace fieldstone::net
