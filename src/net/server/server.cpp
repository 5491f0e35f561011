#include "net/server/server.h"

#include <future>

#include <fmt/format.h>

#include "edit/site/site_state.h"
#include "net/protocol/keys.h"
#include "net/protocol/server_commands.h"
#include "net/server/server_state.h"

namespace fieldstone::net {

struct Server::Parts {
    explicit Parts(const std::filesystem::path& folder) : identity(folder / "server.pem") {}

    Identity identity;
    Loop loop{identity};
    Address address;
    std::shared_ptr<edit::Authority> authority;
    std::unique_ptr<ServerState> state;
};

Server::Server(const Site& site, ServerOptions options) : parts_(std::make_unique<Parts>(options.keys_folder)) {
    parts_->authority = site.state()->channel().authority();
    if (!parts_->authority || !site.state()->is_writable()) {
        throw Error("only a save that is open for writing can be hosted");
    }
    if (options.password.size() > limits::longest_password) {
        throw Error(fmt::format("a password may have at most {} bytes", limits::longest_password));
    }
    parts_->address = parts_->loop.listen(options.address, options.is_open_to_all || !options.password.empty(),
                                          [this](const std::shared_ptr<Link>& link) { parts_->state->accept(link); });
    parts_->state = std::make_unique<ServerState>(parts_->loop, parts_->authority, std::move(options));
    parts_->loop.repeat(limits::tick, [this](double late) { parts_->state->tick(late); });
    parts_->loop.start();
}

Server::~Server() {
    parts_->state->finish();
    parts_->loop.stop([this] { parts_->state->close(); });
}

const Address& Server::address() const {
    return parts_->address;
}

const std::string& Server::fingerprint() const {
    return parts_->identity.fingerprint();
}

void Server::expect_host(const std::string& name) {
    const auto expect =
        std::make_shared<std::packaged_task<void()>>([this, name] { parts_->state->expect_host(name); });
    std::future<void> is_expected = expect->get_future();
    parts_->loop.post([expect] { (*expect)(); });
    is_expected.get();
}

Site Server::console() {
    Site site = local_site(parts_->authority, std::string(console_name), PlayerRole::admin);
    add_server_commands(site.commands(), parts_->state->command_infos(), [this](CommandCall& call, const CommandInfo&) {
        parts_->loop.post([this, line = std::string(call.line), reply = call.defer()] {
            parts_->state->run(line, {std::string(console_name)}, {}, reply);
        });
    });
    return site;
}

void make_durable(Site& site) {
    try {
        if (site.state()->has_submitted()) {
            site.flush();
        }
    } catch (const Error& error) {
        throw Error((site.status().fault.empty() ? "" : std::string(unsaved_prefix)) + error.what());
    }
}

std::vector<CommandInfo> administration_commands() {
    return Administration::command_infos();
}

}  // namespace fieldstone::net
