#include "net/server/connections.h"

#include <utility>

#include "base/logging.h"
#include "base/process.h"
#include "base/text.h"

namespace fieldstone::net {
namespace {

double seconds_in(std::chrono::milliseconds time) {
    return std::chrono::duration<double>(time).count();
}

std::size_t most_bytes_from(const ClientConnection& client) {
    if (!client.is_admitted()) {
        return limits::hello_bytes;
    }
    return limits::bytes_from(client.person.role);
}

}  // namespace

ClientConnection* Connections::find(ConnectionId id) {
    const auto found = clients_.find(id);
    return found == clients_.end() ? nullptr : &found->second;
}

/// When too many wait to be let in, the one that has been silent longest makes room.
void Connections::accept(const std::shared_ptr<Link>& link) {
    int from_there = 0;
    int outside = 0;
    ClientConnection* oldest_silent = nullptr;
    for (auto& [id, client] : clients_) {
        from_there +=
            client.stage != ClientConnection::Stage::gone && client.link->peer_network() == link->peer_network() ? 1
                                                                                                                 : 0;
        outside += client.stage < ClientConnection::Stage::admitted ? 1 : 0;
        oldest_silent =
            oldest_silent == nullptr && client.stage == ClientConnection::Stage::connected ? &client : oldest_silent;
    }
    const bool is_crowded = outside >= limits::strangers;
    if ((from_there >= limits::connections_per_address && !link->is_peer_local()) ||
        (is_crowded && oldest_silent == nullptr)) {
        return link->close();
    }
    if (is_crowded) {
        dismiss(*oldest_silent, "too many are connecting; try again");
    }
    ClientConnection& client = clients_[++last_id_];
    client.id = last_id_;
    client.link = link;
    client.heard_at = client.drained_at = seconds_since_start();
    link->on = {[] {},
                [this, &client](std::string_view bytes) {
                    client.reader.add(bytes);
                    client.heard_at =
                        client.is_admitted() ? seconds_since_start() : client.heard_at;  // a model takes long
                    serve(client);
                },
                [this, &client](const std::string& reason) { part(client, reason); }};
}

void Connections::serve(ClientConnection& client) {
    const double now = seconds_since_start();
    try {
        while (may_go_on(client, now)) {
            std::optional<ToServer> message = client.reader.next<ToServer>(most_bytes_from(client));
            if (!message) {
                client.is_paused = false;
                return client.link->set_paused(false);
            }
            if (std::holds_alternative<Hello>(*message) == client.is_admitted()) {
                throw Error("hello must come first, and only once");
            }
            client.heard_at = now;
            const Build* const build = std::get_if<Build>(&*message);
            client.messages.spend(build != nullptr ? weight_of(build->operation, client.person.role) : 1);
            client.bytes.spend(std::min(static_cast<double>(client.reader.last_size()), limits::bytes_per_second));
            on_.message(client, std::move(*message));
        }
    } catch (const Refusal& refusal) {
        dismiss(client, refusal.what(), refusal.cause);
    } catch (const std::exception& error) {
        dismiss(client, fmt::format("a message was not understood: {}", shortened(error.what(), 200)));
    }
    if (client.stage != ClientConnection::Stage::gone) {
        client.is_paused = true;
        client.link->set_paused(true);
    }
}

bool Connections::may_go_on(ClientConnection& client, double now) {
    return (client.stage == ClientConnection::Stage::connected || client.is_admitted()) &&
           client.messages.left(now) >= 1 && client.bytes.left(now) > 0 &&
           client.open_commands < limits::open_commands && client.open_reads < limits::open_reads &&
           client.link->unsent_bytes() < limits::unsent_bytes_before_pause;
}

void Connections::tick(double now) {
    for (auto& [id, client] : clients_) {
        watch(client, now);
    }
    std::erase_if(clients_, [](const auto& entry) { return entry.second.stage == ClientConnection::Stage::gone; });
}

void Connections::watch(ClientConnection& client, double now) {
    const std::size_t unsent = client.link->unsent_bytes();
    if (unsent > 0) {
        client.link->send({});
    }
    if (std::exchange(client.last_unsent, unsent) > unsent || unsent < limits::unsent_bytes_before_pause) {
        client.drained_at = now;
    }
    if (client.is_paused && client.is_admitted()) {
        client.heard_at = now;  // it is the server that does not listen
        serve(client);
    }
    if (unsent > limits::unsent_bytes || now - client.drained_at > seconds_in(options_.silent_time)) {
        dismiss(client, "the connection is too slow to keep up");
    } else if (now - client.heard_at >
               seconds_in(client.is_admitted() ? options_.silent_time : options_.handshake_time)) {
        dismiss(client, "nothing was heard for too long");
    }
}

void Connections::dismiss(ClientConnection& client, const std::string& reason, Cause cause) {
    if (client.stage != ClientConnection::Stage::gone) {
        on_.dismissed(client.id);
        client.send(Goodbye{cause, reason});
        if (!client.plays()) {
            log(cause == Cause::other ? LogLevel::debug : LogLevel::info, "refused {}: {}", client.link->peer_network(),
                reason);
        }
        part(client, reason);
    }
}

void Connections::part(ClientConnection& client, std::string_view reason) {
    const bool was_playing = client.plays();
    client.stage = ClientConnection::Stage::gone;
    client.link->close();
    client.stop_custom_commands();
    client.sequence.stop();
    if (was_playing) {
        send_to_all(Gone{client.person.id});
        announce(reason.empty() ? client.person.name + " left"
                                : fmt::format("{} left: {}", client.person.name, reason));
    }
}

void Connections::announce(const std::string& text) {
    log_line(LogLevel::info, text);
    send_to_all(Chat{"", text});
}

void Connections::send_to_all(ToClient message) {
    const std::string bytes = encode(std::move(message));
    for (const auto& [id, client] : clients_) {
        if (client.is_admitted()) {
            are_few() ? client.link->send(bytes) : client.link->queue(bytes);
        }
    }
}

void Connections::post_for(ConnectionId id, std::function<void(ClientConnection&)> task) {
    loop_.post([this, id, task = std::move(task)] {
        if (const auto found = clients_.find(id);
            found != clients_.end() && found->second.stage != ClientConnection::Stage::gone) {
            task(found->second);
            serve(found->second);
        }
    });
}

void Connections::close_all() {
    for (auto& [id, client] : clients_) {
        client.send(Goodbye{Cause::other, "the server has shut down"});
        client.link->close();
    }
    clients_.clear();
}

}  // namespace fieldstone::net
