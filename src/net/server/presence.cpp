#include "net/server/presence.h"

#include <utility>

#include <glm/geometric.hpp>

#include "base/logging.h"
#include "base/process.h"
#include "edit/places.h"
#include "net/server/crowds.h"

namespace fieldstone::net {
namespace {

/// A player who has a pose.
struct Walker {
    glm::dvec3 feet;
    ClientConnection* client = nullptr;
    std::string entry;  ///< of `Sightings`
};

double x_of(const Walker& walker) {
    return walker.feet.x;
}

/// `all` is sorted by x, and has the viewer too.
void find_in_sight(const Walker& viewer, std::span<const Walker> all, std::vector<Seen>& seen) {
    seen.clear();
    for (auto other = std::ranges::lower_bound(all, viewer.feet.x - limits::sight, {}, x_of);
         other != all.end() && other->feet.x <= viewer.feet.x + limits::sight; ++other) {
        const glm::dvec3 away = other->feet - viewer.feet;
        if (other->client != viewer.client && glm::dot(away, away) <= limits::sight * limits::sight) {
            seen.push_back({glm::dot(away, away), other->entry});
        }
    }
}

}  // namespace

void Presence::handle(ClientConnection& client, const Leave& /*leave*/) {
    clients_.part(client, "");
}

void Presence::handle(ClientConnection& /*client*/, const Ping& /*ping*/) {}

void Presence::handle(ClientConnection& client, const Move& move) {
    client.pose = move.pose;
}

void Presence::handle(ClientConnection& client, const Say& say) {
    if (!client.plays() || say.text.size() > longest_chat) {
        throw Error(fmt::format("only players may chat, and at most {} bytes a line", longest_chat));
    }
    if (client.chat.left(seconds_since_start()) < 1) {
        return client.send(Chat{"", "that line was not sent: you are writing too fast"});
    }
    client.chat.spend(1);
    log(LogLevel::info, "<{}> {}", client.person.name, plain_text(say.text));
    clients_.send_to_all(Chat{client.person.name, plain_text(say.text)});
}

void Presence::handle(ClientConnection& client, const Remember& remember) {
    if (client.plays() && client.has_password) {
        save_.write({.players = {{client.person.name, remember.record}}});
    }
}

void Presence::handle(ClientConnection& client, const MarkedPlaces& places) {
    edit::require_sound(places.all);
    if (client.plays() && client.has_password) {
        edit::write_places(save_, client.person.name, places.all);
    } else {
        client.send(Chat{"", "this server keeps your places only until you leave"});
    }
}

void Presence::introduce(ClientConnection& client) {
    for (const auto& [id, other] : clients_) {
        if (other.plays() && id != client.id) {
            client.send(Present{other.person});
        }
    }
    if (client.plays()) {
        clients_.send_to_all(Present{client.person});
        clients_.announce(client.person.name + " joined");
    }
}

void Presence::share_poses(std::uint64_t ticks) {
    std::vector<Walker> walkers;
    for (auto& [id, client] : clients_) {
        if (client.plays() && client.pose) {
            walkers.push_back({client.pose->feet, &client, encode_entry({client.person.id, *client.pose})});
        }
    }
    std::ranges::sort(walkers, {}, x_of);
    std::vector<Seen> seen;
    std::vector<std::string_view> entries;
    for (const Walker& walker : walkers) {
        ClientConnection& client = *walker.client;
        if (client.link->unsent_bytes() > limits::unsent_bytes_before_pause) {
            continue;
        }
        find_in_sight(walker, walkers, seen);
        const bool is_whole = thin_out(seen, ticks + client.id);
        entries.resize(seen.size());
        std::ranges::transform(seen, entries.begin(), &Seen::entry);
        if (std::exchange(client.sees_anyone, !seen.empty()) || !seen.empty()) {
            client.link->send(encode_sightings(entries, is_whole));
        }
    }
}

}  // namespace fieldstone::net
