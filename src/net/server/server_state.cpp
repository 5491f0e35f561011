#include "net/server/server_state.h"

#include "base/process.h"

namespace fieldstone::net {
namespace {

constexpr std::uint64_t ticks_between_saving_clock = 60 * limits::ticks_per_second;

template <typename Part, typename Message>
concept Handles = requires(Part& part, ClientConnection& client, Message message) {
    part.handle(client, std::move(message));
};

}  // namespace

ServerState::ServerState(Loop& loop, std::shared_ptr<edit::Authority> authority, ServerOptions options)
    : loop_(loop),
      authority_(std::move(authority)),
      options_(std::move(options)),
      clients_(loop_, options_,
               {[this](ClientConnection& client, ToServer message) { route(client, std::move(message)); },
                [this](ConnectionId id) { relay_.revoke(id); }}) {
    administration_.add_commands_to(administration_commands_);
    if (command_infos().size() > limits::server_commands) {
        throw Error("a server can have at most " + std::to_string(limits::server_commands) + " commands");
    }
    save_.keep();
    authority_->clock().follow_real_time(true);
}

ServerState::~ServerState() {
    authority_->clock().follow_real_time(false);
}

/// A message goes to the part that has a `handle` for it.
void ServerState::route(ClientConnection& client, ToServer message) {
    std::visit(
        [&]<typename Message>(Message& which) {
            if constexpr (Handles<Admission, Message>) {
                admission_.handle(client, std::move(which));
            } else if constexpr (Handles<Presence, Message>) {
                presence_.handle(client, std::move(which));
            } else if constexpr (Handles<SaveReader, Message>) {
                reader_.handle(client, std::move(which));
            } else if constexpr (Handles<EditRelay, Message>) {
                relay_.handle(client, std::move(which));
            } else {
                this->handle(client, which);
            }
        },
        message);
}

void ServerState::welcome(ClientConnection& client) {
    const Replication& world = relay_.replication();
    world.welcome(client);
    client.link->send(world.encoded_assets());
    client.send(
        Welcome{client.person, world.recipe(), save_.codec().records(), authority_->clock().now(), command_infos()});
    presence_.introduce(client);
    reader_.send_overview(client, world.recipe());
}

std::vector<CommandInfo> ServerState::command_infos() const {
    std::vector<CommandInfo> infos = Administration::command_infos();
    for (const CommandEntry& command : custom_commands_.table().all()) {
        infos.push_back({command.name, command.arguments, command.help, command.role, /*may_build=*/true});
    }
    return infos;
}

/// The server has no building commands. Clients parse those themselves, since `recipe FILE` would read the server's
/// files.
void ServerState::handle(ClientConnection& client, const RunCommand& command) {
    ++client.open_commands;
    run(command.line, {client.person.name, client.person.role}, client.custom_commands.get_token(),
        [this, id = client.id, ticket = command.ticket](const CommandResult& result) {
            clients_.post_for(id, [this, answer = Answer{ticket, result}](ClientConnection& asker) {
                --asker.open_commands;
                relay_.replication().send_distant_changes(asker);
                asker.send(answer);
            });
        });
}

void ServerState::run(const std::string& line, const CommandCaller& caller, const std::stop_token& stop,
                      const ResultListener& reply) {
    if (custom_commands_.table().find(line) != nullptr) {
        return custom_commands_.start(line, caller, stop, reply);
    }
    try {
        administration_commands_.run(line, caller, reply);
    } catch (const Error& error) {
        reply(CommandResult::of(error));
    }
}

void ServerState::tick(double late) {
    const double now = seconds_since_start();
    relay_.tick(++ticks_);
    presence_.share_poses(ticks_);
    clients_.tick(now);
    if (ticks_ % ticks_between_saving_clock == 0) {
        authority_->save_clock();
    }

    // Sending is queued behind this task, and belongs to the tick.
    loop_.post([this, due = now - late] {
        administration_.record_tick(due);
        relay_.after_tick();
    });
}

void ServerState::finish() {
    custom_commands_.finish();
    relay_.finish();
}

void ServerState::close() {
    relay_.publish();
    authority_->save_clock();
    clients_.close_all();
}

}  // namespace fieldstone::net
