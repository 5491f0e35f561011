#include "sandbox/multiplayer/multiplayer.h"

#include <algorithm>

#include "base/logging.h"
#include "base/system.h"
#include "base/text.h"
#include "net/client/client.h"
#include "net/protocol/server_commands.h"
#include "net/server/server.h"

namespace fieldstone::sandbox {

Multiplayer::Multiplayer(std::shared_ptr<net::Client> client, Transcript& transcript)
    : transcript_(transcript), client_(std::move(client)) {}

void Multiplayer::open(const Site& site, const std::optional<net::Address>& listen) {
    auto hosting = std::make_shared<Hosting>(site, listen);
    client_ = hosting->join_as_host(site.player());
    hosting_ = std::move(hosting);
    log(LogLevel::info, "listening for friends at {}", hosting_->invitation().addresses.front().url());
}

void Multiplayer::close() {
    if (hosting_) {
        client_.reset();
        hosting_.reset();
        people_.clear();
        avatars_ = {};
        transcript_.add(Transcript::Kind::notice, "the world is closed to friends");
    }
}

void Multiplayer::update(const Player& player, double seconds) {
    if (is_in_browser || is_alone() || loss_) {
        return;
    }
    client_->move({player.body.feet, player.look, player.is_flying});
    take_presence();
    avatars_.advance(seconds);
    check_connection();
}

void Multiplayer::take_presence() {
    const net::PresenceUpdate presence = client_->take_presence();
    people_ = client_->people();
    std::ranges::sort(people_, {}, &net::Person::name);
    for (const auto& [speaker, text] : presence.said) {
        transcript_.add(speaker.empty() ? Transcript::Kind::notice : Transcript::Kind::chat, text, speaker);
    }
    if (presence.sightings) {
        avatars_.sight(*presence.sightings, people_);
    }
}

/// A host who is cut off from their own server still has the world, and plays on alone.
void Multiplayer::check_connection() {
    const std::optional<std::string> reason = client_->loss();
    if (reason && hosting_) {
        transcript_.add(Transcript::Kind::failure, *reason);
        close();
    } else if (reason) {
        loss_ = printable(*reason);
        log(LogLevel::warning, "the connection is lost: {}", printable(*reason));
        people_.clear();
        avatars_ = {};
    }
}

void Multiplayer::say(std::string_view text) {
    required_client().say(text);
}

void Multiplayer::add_commands_to(CommandTable& table) {
    if (is_in_browser) {
        return;
    }
    net::add_server_commands(table, net::administration_commands(), [this](CommandCall& call, const net::CommandInfo&) {
        net::Client& connection = required_client();
        connection.run_on_server(call.line, call.defer());
    });
}

net::Client& Multiplayer::required_client() const {
    if (is_alone()) {
        throw Error("nobody else is here; choose Open to friends in the menu");
    }
    return *client_;
}

}  // namespace fieldstone::sandbox
