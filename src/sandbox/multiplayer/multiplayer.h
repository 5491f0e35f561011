#pragma once

#include "sandbox/multiplayer/avatars.h"
#include "sandbox/multiplayer/hosting.h"
#include "sandbox/transcript.h"

namespace fieldstone::sandbox {

/// The other players in a world, for its host and its guests alike: who they are, where, and what they say. Blocks,
/// recipes and the clock pass through the `Site` instead. It knows nothing of windows or drawing.
class Multiplayer {
public:
    /// `client` is a guest's connection, or null. What is said goes to the transcript, which must outlive this.
    Multiplayer(std::shared_ptr<net::Client> client, Transcript& transcript);

    /// Lets friends into the site, as `Hosting` does. Call it only while alone. Throws `Error`.
    void open(const Site& site, const std::optional<net::Address>& listen);

    /// Sends a host's guests away.
    void close();

    /// Tells the others where the player is, and takes in what they have done.
    void update(const Player& player, double seconds);

    /// Throws `Error` when alone.
    void say(std::string_view text);

    /// Adds the commands of a server, which are refused while the player is alone. They must not run after this has
    /// gone.
    void add_commands_to(CommandTable& table);

    [[nodiscard]] bool is_alone() const { return !client_; }
    [[nodiscard]] bool is_guest() const { return !is_alone() && !hosting_; }

    /// The connection; null when the player is alone.
    [[nodiscard]] const net::Client* client() const { return client_.get(); }

    /// What friends need in order to join; null unless the player is hosting.
    [[nodiscard]] const Invitation* invitation() const { return hosting_ ? &hosting_->invitation() : nullptr; }

    /// Why a guest's connection has ended, once it has.
    [[nodiscard]] const std::optional<std::string>& loss() const { return loss_; }

    /// The players by name, including this player; none when alone.
    [[nodiscard]] const std::vector<net::Person>& people() const { return people_; }

    [[nodiscard]] Avatars& avatars() { return avatars_; }

private:
    void take_presence();
    void check_connection();
    [[nodiscard]] net::Client& required_client() const;

    Transcript& transcript_;
    std::shared_ptr<Hosting> hosting_;  ///< of this kind so that the page links without a server
    std::shared_ptr<net::Client> client_;
    std::vector<net::Person> people_;
    Avatars avatars_;
    std::optional<std::string> loss_;
};

}  // namespace fieldstone::sandbox
