#include "net/client/client.h"

#include <utility>

#include <fmt/format.h>

#include "edit/site/site_state.h"
#include "net/client/client_session.h"
#include "net/protocol/limits.h"
#include "net/protocol/server_commands.h"

namespace fieldstone::net {

std::shared_ptr<Client> Client::join(const JoinOptions& options, const std::stop_token& stop) {
    const auto refusal = [&](Cause cause, const char* reason) {
        return Refusal(cause, fmt::format("cannot join {}: {}", options.address.text(), reason));
    };
    try {
        require_good_name(options.name);
        if (options.password.size() > limits::longest_password) {
            throw Refusal(Cause::password, fmt::format("a password has at most {} bytes", limits::longest_password));
        }
        auto session = std::make_unique<Session>(options);
        session->arrive(stop);
        return std::shared_ptr<Client>(new Client(std::move(session)));
    } catch (const Refusal& error) {
        throw refusal(error.cause, error.what());
    } catch (const Error& error) {
        throw refusal(Cause::other, error.what());
    }
}

Client::Client(std::unique_ptr<Session> session) : session_(std::move(session)) {}

Client::~Client() = default;

const JoinOptions& Client::options() const {
    return session_->options;
}

const Arrival& Client::arrival() const {
    return session_->arrival.value();
}

PlayerRole Client::role() const {
    return session_->with_inbox([](const Session::Inbox& inbox) { return inbox.role; });
}

Recipe Client::recipe() const {
    return session_->with_inbox([&](const Session::Inbox& inbox) { return inbox.recipe.value_or(arrival().recipe); });
}

std::vector<Person> Client::people() const {
    return session_->with_inbox([](const Session::Inbox& inbox) {
        std::vector<Person> all;
        std::ranges::for_each(inbox.people, [&](const auto& entry) { all.push_back(entry.second); });
        return all;
    });
}

std::optional<std::string> Client::loss() const {
    return session_->with_inbox(
        [](const Session::Inbox& inbox) { return inbox.loss ? std::optional(inbox.loss->reason) : std::nullopt; });
}

std::uint64_t Client::bytes_received() const {
    return session_->with_inbox([](const Session::Inbox& inbox) { return inbox.bytes; });
}

void Client::move(const Pose& pose) {
    session_->with_inbox([&](Session::Inbox& inbox) { inbox.pose = pose; });
}

void Client::say(std::string_view text) {
    if (text.size() > longest_chat) {
        throw Error(fmt::format("a line of chat may have at most {} bytes", longest_chat));
    }
    session_->send(Say{std::string(text)});
}

void Client::run_on_server(std::string_view line, ResultListener on_result) {
    session_->run_on_server(std::string(line), std::move(on_result));
}

void Client::submit_command(std::string_view line) {
    session_->submit_command(std::string(line));
}

WorldClock Client::clock() const {
    return session_->clock.now();
}

PresenceUpdate Client::take_presence() {
    return session_->with_inbox([](Session::Inbox& inbox) { return std::exchange(inbox.presence, {}); });
}

std::shared_ptr<const EditSource> Client::edits() const {
    return session_->edits;
}

std::function<edit::Import()> Client::clipboard_reader() const {
    return [edits = session_->edits] { return edits->fetch_clipboard(); };
}

void Client::submit(edit::Operation operation) {
    session_->submit(std::move(operation), /*is_dependent=*/false);
}

void Client::submit_dependent(edit::Operation operation) {
    session_->submit(std::move(operation), /*is_dependent=*/true);
}

void Client::remember_player(const PlayerRecord& record) {
    if (std::exchange(remembered_, record) != record) {
        Remember message{record};
        const auto is_missing = [&](Block block) { return !session_->edits->codec().was_given(block); };
        std::ranges::replace_if(message.record.hotbar, is_missing, blocks::stone);
        session_->send(std::move(message));
    }
}

std::vector<NamedPlace> Client::remembered_places() const {
    return session_->with_inbox([](const Session::Inbox& inbox) { return inbox.places; });
}

void Client::remember_places(const std::vector<NamedPlace>& places) {
    session_->with_inbox([&](Session::Inbox& inbox) { inbox.places = places; });
    session_->send(MarkedPlaces{places});
}

std::optional<double> Client::progress() const {
    return session_->with_inbox([](const Session::Inbox& inbox) { return inbox.progress; });
}

std::vector<edit::EditEvent> Client::take_events() {
    return session_->with_inbox([](Session::Inbox& inbox) { return std::exchange(inbox.events, {}); });
}

void Client::await_events(std::chrono::milliseconds most) {
    session_->await_events(most);
}

void Client::cancel() {
    session_->cancel();
}

Site site_of(const std::shared_ptr<Client>& client) {
    const SiteOptions options{.player = client->options().name, .simd = client->options().simd};
    Site site(std::make_shared<edit::SiteState>(client, options));
    site.state()->start_from(client->arrival().recipe, client->arrival().terrain);
    add_server_commands(site.commands(), client->arrival().commands,
                        [client](CommandCall& call, const CommandInfo& command) {
                            if (command.may_build) {
                                client->submit_command(call.line);
                                call.site().state()->expect_answer(call.defer());
                            } else {
                                client->run_on_server(call.line, call.defer());
                            }
                        });
    return site;
}

}  // namespace fieldstone::net
