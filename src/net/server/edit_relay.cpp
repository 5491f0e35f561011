#include "net/server/edit_relay.h"

#include <future>
#include <utility>

#include "base/logging.h"

namespace fieldstone::net {
namespace {

/// With more clients than this, single blocks are set and committed together, after each tick. That costs far less,
/// and is over before the next tick is due.
constexpr std::size_t many_clients = 256;

constexpr std::uint64_t ticks_between_progress = 5;

/// The cause of a failure; empty if there was none.
std::string try_to_flush(store::Save& save) {
    try {
        save.flush();
        return "";
    } catch (const std::exception& error) {
        log_line(LogLevel::error, error.what());
        return error.what();
    }
}

}  // namespace

edit::Permissions permissions_of(PlayerRole role) {
    return {role, role == PlayerRole::admin ? edit::most_chunks : limits::builder_chunks};
}

EditRelay::EditRelay(Loop& loop, Connections& clients, edit::Authority& authority)
    : loop_(loop), clients_(clients), authority_(authority) {}

/// Even a refusal goes through the authority, so that answers keep the order of their operations.
void EditRelay::handle(ClientConnection& client, Build build) {
    if (const auto* const change = std::get_if<edit::SetBlocks>(&build.operation);
        change != nullptr && change->cells.size() > limits::cells_per_command) {
        throw Error(fmt::format("one command may set at most {} single blocks", limits::cells_per_command));
    }
    if (client.purpose == Purpose::look) {
        throw Error("a command needs a name");
    }
    const recipe::Assets offered = std::exchange(client.offered_assets, {});
    if (auto* const change = std::get_if<edit::SetRecipe>(&build.operation)) {
        change->recipe = change->recipe.with_assets(offered);
    }
    const double weight = weight_of(build.operation, client.person.role);
    const edit::Sequence::Place place = client.sequence.next(build.is_dependent);
    client.open_commands += weight;
    submit({{}, client.person.name, std::move(build.operation), permissions_of(client.person.role), place}, client.id,
           [this, id = client.id, ticket = build.ticket, weight, place](const CommandResult& result) {
               if (result.has_failed()) {
                   place.fail();  // the authority does not know of a failure to save
               }
               answer(id, ticket, weight, result);
           });
}

void EditRelay::answer(ConnectionId id, Ticket ticket, double weight, CommandResult result) {
    if (ClientConnection* const client = clients_.find(id)) {
        if (result.status == CommandResult::Status::cancelled && client->person.role != PlayerRole::admin) {
            result.text += fmt::format(". A builder's command may run for {} seconds", limits::builder_seconds);
        }
        client->open_commands -= weight;
        replication_.send_cells(*client);
        client->send(Answer{ticket, std::move(result)});
    }
}

void EditRelay::handle(ClientConnection& client, const Cancel& /*cancel*/) {
    client.stop_custom_commands();
    client.sequence.stop();
    authority_.cancel_if([&](const edit::EditRequest& request, double) {
        const auto* const operation = std::get_if<edit::Operation>(&request.work);
        return is_from(request, client.id) && operation != nullptr && edit::may_be_cancelled(*operation);
    });
}

void EditRelay::handle(ClientConnection& client, RecipeFiles files) const {
    replication_.fill_in(files.assets);
    client.offered_assets = std::move(files.assets);
}

void EditRelay::submit(edit::EditRequest request, ConnectionId from, ResultListener reply) {
    if (takes_requests_) {
        request.origin = {subscription_.number, ++last_ticket_};
        request.is_gathered = is_crowded_;
        pending_[last_ticket_] = {from, std::move(reply)};
        authority_.submit(std::move(request));
    }
}

void EditRelay::revoke(ConnectionId from) {
    authority_.revoke_if([&](const edit::EditRequest& request) { return is_from(request, from); });
}

bool EditRelay::is_from(const edit::EditRequest& request, ConnectionId from) const {
    const auto found = pending_.find(request.origin.ticket);
    return request.origin.listener == subscription_.number && found != pending_.end() && found->second.from == from;
}

void EditRelay::take_result(const std::shared_ptr<const edit::EditResult>& result) {
    const std::lock_guard lock(results_mutex_);
    if (results_.empty() && !is_crowded_) {
        flushing_.post([this] { confirm_results(); });
    }
    results_.push_back(result);
}

void EditRelay::after_tick() {
    const bool is_crowded = clients_.size() > many_clients && takes_requests_;
    const std::lock_guard lock(results_mutex_);
    if (std::exchange(is_crowded_, is_crowded)) {
        flushing_.post([this] {
            authority_.set_gathered_blocks();
            confirm_results();
        });
    }
}

/// One wait for the disk serves all the results that have come.
void EditRelay::confirm_results() {
    std::unique_lock lock(results_mutex_);
    const auto results = std::exchange(results_, {});
    lock.unlock();
    if (results.empty()) {
        return;
    }

    loop_.post([this, results, fault = try_to_flush(*authority_.save())] {
        std::ranges::for_each(results, [&](const auto& change) { to_publish_.push_back({change, fault}); });
        if (clients_.are_few()) {
            publish();
            std::ranges::for_each(clients_, [&](auto& entry) { clients_.serve(entry.second); });
        }
    });
}

void EditRelay::confirm(std::string text, ResultListener reply) {
    flushing_.post([this, text = std::move(text), reply = std::move(reply)] {
        const std::string fault = try_to_flush(*authority_.save());
        reply(fault.empty() ? CommandResult{.text = text} : CommandResult{CommandResult::Status::failed, fault});
    });
}

void EditRelay::after_replication(std::function<void()> task) {
    flushing_.post([this, task = std::move(task)] {
        confirm_results();
        loop_.post([this, task] {
            publish();
            task();
        });
    });
}

void EditRelay::publish() {
    for (const auto& [change, fault] : std::exchange(to_publish_, {})) {
        const auto pending = change->origin.listener == subscription_.number ? pending_.extract(change->origin.ticket)
                                                                             : decltype(pending_)::node_type();
        replication_.publish(*change, pending ? pending.mapped().from : 0);
        if (pending && !fault.empty() && !change->result.has_failed()) {
            pending.mapped().reply({CommandResult::Status::failed, std::string(unsaved_prefix) + fault});
        } else if (pending) {
            pending.mapped().reply(change->result);
        }
    }
    std::ranges::for_each(clients_, [this](auto& entry) { replication_.send_cells(entry.second); });
}

void EditRelay::tick(std::uint64_t ticks) {
    publish();
    replication_.tick(ticks);
    authority_.cancel_if([](const edit::EditRequest& request, double seconds) {
        return request.permissions.role != PlayerRole::admin && seconds > limits::builder_seconds;
    });
    if (ticks % ticks_between_progress == 0) {
        report_progress();
    }
}

void EditRelay::report_progress() {
    for (const auto& [origin, fraction] : authority_.progress_of(subscription_.number)) {
        const auto pending = pending_.find(origin.ticket);
        if (const ClientConnection* const client =
                pending == pending_.end() ? nullptr : clients_.find(pending->second.from)) {
            client->send(Working{static_cast<std::uint8_t>(100 * fraction)});
        }
    }
}

void EditRelay::finish() {
    std::promise<void> has_stopped;
    loop_.post([&] {
        takes_requests_ = false;
        after_tick();
        has_stopped.set_value();
    });
    has_stopped.get_future().wait();
    authority_.leave(subscription_.number);
    flushing_.post([this] { confirm_results(); });
    flushing_.finish();
}

}  // namespace fieldstone::net
