#include "net/server/presence.h"

#include <utility>

#include <glm/geometric.hpp>

#include "base/logging.h"
#include "base/process.h"
#include "edit/places.h"

namespace fieldstone::net {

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

void Presence::share_poses() {
    std::vector<Sighting> all;
    for (const auto& [id, client] : clients_) {
        if (client.plays() && client.pose) {
            all.push_back({client.person.id, *client.pose});
        }
    }
    for (auto& [id, client] : clients_) {
        if (!client.plays() || !client.pose || client.link->unsent_bytes() > limits::unsent_bytes_before_pause) {
            continue;
        }
        Sightings seen;
        for (const Sighting& other : all) {
            const glm::dvec3 away = other.pose.feet - client.pose->feet;
            if (other.id != client.person.id && glm::dot(away, away) <= limits::sight * limits::sight) {
                seen.all.push_back(other);
            }
        }
        if (std::exchange(client.sees_anyone, !seen.all.empty()) || !seen.all.empty()) {
            client.send(std::move(seen));
        }
    }
}

}  // namespace fieldstone::net
