#include "net/client/client_session.h"

#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "base/process.h"
#include "base/text.h"
#include "commands/parsing.h"
#include "edit/places.h"
#include "net/protocol/keys.h"
#include "net/protocol/limits.h"
#include "net/protocol/probes.h"
#include "recipe/climate.h"

namespace fieldstone::net {
namespace {

constexpr double seconds_between_pings = 1;
constexpr double seconds_to_join = 30;
constexpr std::size_t bytes_to_wait_on = 512 << 10;  ///< within that time, as a recipe's files may take longer
constexpr std::size_t longest_answer = 16 << 10;

// What the owner has not taken is bounded, whatever the server sends.
constexpr std::size_t most_stacks_kept = 2 * limits::edited_columns;

std::string cleaned(std::string_view text, std::size_t most) {
    return plain_text(shortened(text, most));
}

/// A fault in a formula has several.
std::string lines_from(std::string_view text) {
    std::string lines;
    std::istringstream stream{std::string(text.substr(0, longest_answer))};
    for (std::string line; std::getline(stream, line);) {
        lines += (lines.empty() ? "" : "\n") + plain_text(line);
    }
    return lines;
}

/// A player who is not known yet comes with the next whole list.
void update_sightings(std::vector<Sighting>& known, std::span<const Sighting> newer) {
    for (const Sighting& sighting : newer.first(std::min(newer.size(), limits::poses_per_tick))) {
        if (const auto found = std::ranges::find(known, sighting.id, &Sighting::id); found != known.end()) {
            *found = sighting;
        }
    }
}

}  // namespace

Client::Session::Session(JoinOptions wanted)
    : options(std::move(wanted)), link_(loop_.connect(options.address)), heard_at_(seconds_since_start()) {
    link_->on = {[this] { greet(); }, [this](std::string_view bytes) { receive(bytes); },
                 [this](const std::string& reason) {
                     const std::lock_guard lock(mutex_);
                     lose({Cause::other, reason});
                 }};
    loop_.repeat(limits::tick, [this](double) { tick(); });
    loop_.start();
}

Client::Session::~Session() {
    loop_.stop([this] {
        const std::lock_guard lock(mutex_);
        if (inbox_.welcome) {
            link_->send(encode(ToServer(Leave())));
        }
        lose({Cause::other, "you have left"});
    });
}

void Client::Session::arrive(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    for (std::uint64_t expected = 0; inbox_.bytes >= expected && expected < 2 * limits::server_bytes;) {
        expected = inbox_.bytes + bytes_to_wait_on;
        changed_.wait_for(lock, stop, std::chrono::duration<double>(seconds_to_join),
                          [&] { return inbox_.ready || inbox_.loss; });
    }
    if (!inbox_.ready || !inbox_.welcome) {
        const auto [cause, reason] = inbox_.loss.value_or(Goodbye{Cause::other, "it does not answer"});
        throw Refusal(cause, reason);
    }
    const Welcome welcome = *inbox_.welcome;
    const Ready ready = *inbox_.ready;
    lock.unlock();

    const Recipe recipe = welcome.recipe.read("the server's recipe");
    const Terrain terrain(recipe, options.simd);
    if (options.purpose != Purpose::host && probe_hashes(terrain) != ready.probe_hashes) {
        throw Refusal(
            Cause::version,
            "this program makes other blocks from its recipe than the server does, so you would not see the same "
            "world; use the same version of Fieldstone on both");
    }
    arrival.emplace(Arrival{recipe, terrain, ready.record, welcome.you.id, welcome.commands});
}

void Client::Session::await_events(std::chrono::milliseconds most) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, most, [this] { return !inbox_.events.empty(); });
}

void Client::Session::send(ToServer message) {
    loop_.post([this, bytes = encode(std::move(message))] { link_->send(bytes); });
}

/// The server knows nothing of a dependence on a command. That is settled here, before the operation's turn comes.
void Client::Session::submit(edit::Operation operation, bool is_dependent) {
    loop_.post([this, operation = std::move(operation), is_dependent]() mutable {
        const std::lock_guard lock(mutex_);
        RequestQueue::Request request{.ticket = ++last_ticket_, .weight = weight_of(operation, inbox_.role)};
        request.place = sequence_.next(is_dependent);
        request.refusal = refusal_of(operation);
        if (request.refusal.empty()) {
            const auto* const change = std::get_if<edit::SetRecipe>(&operation);
            request.bytes = change != nullptr ? encoded_files_of(*change) : "";
            request.bytes +=
                encode(ToServer(Build{request.ticket, std::move(operation), is_dependent && !follows_command_}));
        }
        follows_command_ = false;
        requests_.add(std::move(request));
        send_in_turn();
    });
}

void Client::Session::submit_command(std::string line) {
    loop_.post([this, line = std::move(line)] {
        const std::lock_guard lock(mutex_);
        RequestQueue::Request request{.ticket = ++last_ticket_, .is_command = true};
        request.place = sequence_.next(/*is_dependent=*/false);
        request.bytes = encode(ToServer(RunCommand{request.ticket, line}));
        follows_command_ = true;
        requests_.add(std::move(request));
        send_in_turn();
    });
}

void Client::Session::send_in_turn() {
    while (const std::optional<RequestQueue::Request> next = requests_.take_to_send()) {
        const std::string refusal = next->refusal.empty() ? refusal_of(next->bytes) : next->refusal;
        if (next->place.is_skipped()) {
            requests_.answer(next->ticket, CommandResult::of(Cancelled()));
        } else if (!refusal.empty()) {
            requests_.answer(next->ticket, {CommandResult::Status::failed, refusal});
        } else {
            link_->send(next->bytes);
        }
    }
    while (std::optional<CommandResult> result = requests_.take_result()) {
        inbox_.events.push_back({std::move(*result), /*is_answer=*/true,
                                 std::exchange(has_own_recipe_, false) ? inbox_.recipe : std::nullopt});
        inbox_.progress.reset();
        changed_.notify_all();
    }
}

void Client::Session::run_on_server(std::string line, ResultListener on_result) {
    loop_.post([this, line = std::move(line), on_result = std::move(on_result)] {
        const std::lock_guard lock(mutex_);
        const std::string bytes = encode(ToServer(RunCommand{++last_ticket_, line}));
        if (const std::string refusal = refusal_of(bytes); !refusal.empty()) {
            return on_result({CommandResult::Status::failed, refusal});
        }
        running_commands_[last_ticket_] = on_result;
        link_->send(bytes);
    });
}

void Client::Session::cancel() {
    loop_.post([this] {
        sequence_.stop();
        link_->send(encode(ToServer(Cancel())));
    });
}

std::string Client::Session::refusal_of(std::string_view bytes) const {
    if (inbox_.loss) {
        return fmt::format("the connection is lost: {}", inbox_.loss->reason);
    }
    if (bytes.size() > limits::bytes_from(inbox_.role)) {
        return fmt::format(
            "that command is too long for the server: it has {} KiB, and your role may send {} "
            "KiB. Split it, or ask an admin",
            bytes.size() >> 10, limits::bytes_from(inbox_.role) >> 10);
    }
    return "";
}

std::string Client::Session::refusal_of(edit::Operation& operation) const {
    for (const Block block : blocks_named_in(operation)) {
        if (!edits->codec().was_given(block)) {
            return store::missing_block_message(block);
        }
    }
    if (const auto* const change = std::get_if<edit::SetBlocks>(&operation);
        change != nullptr && change->cells.size() > limits::cells_per_command) {
        return fmt::format("a server takes at most {} single blocks at once; use write_blocks",
                           limits::cells_per_command);
    }
    return "";
}

std::string Client::Session::encoded_files_of(const edit::SetRecipe& change) const {
    const recipe::Assets& assets = change.recipe.assets();
    return assets.empty() ? "" : encode(ToServer(RecipeFiles{assets.leaving_out(assets_)}));
}

/// Nothing is sent, least of all the password, until the server's key is known to be the right one.
void Client::Session::greet() {
    try {
        if (!options.fingerprint) {
            require_known_server(options.keys_folder, options.address, link_->peer_fingerprint());
        } else if (*options.fingerprint != link_->peer_fingerprint()) {
            throw Error("it has another key than was expected");
        }
        link_->send(encode(ToServer(Hello{protocol_version, options.purpose, options.name, options.password})));
    } catch (const Error& error) {
        const std::lock_guard lock(mutex_);
        lose({Cause::other, error.what()});
    }
}

void Client::Session::receive(std::string_view bytes) {
    heard_at_ = seconds_since_start();
    reader_.add(bytes);
    const std::lock_guard lock(mutex_);
    inbox_.bytes += bytes.size();
    try {
        while (std::optional<ToClient> message =
                   inbox_.loss ? std::nullopt : reader_.next<ToClient>(limits::server_bytes)) {
            if (!std::holds_alternative<Goodbye>(*message) && !std::holds_alternative<RecipeFiles>(*message) &&
                std::holds_alternative<Welcome>(*message) == inbox_.welcome.has_value()) {
                throw Error("its welcome must come first, and only once");
            }
            std::visit([&](auto& which) { this->handle(std::move(which)); }, *message);
        }
    } catch (const std::exception& error) {
        lose({Cause::other, fmt::format("the server was not understood: {}", cleaned(error.what(), 300))});
    }
}

void Client::Session::tick() {
    const double now = seconds_since_start();
    const std::lock_guard lock(mutex_);
    if (now - heard_at_ > std::chrono::duration<double>(limits::server_silence).count()) {
        return lose({Cause::other, "the server has stopped answering"});
    }
    if (const std::optional<Pose> pose = inbox_.welcome ? std::exchange(inbox_.pose, {}) : std::nullopt) {
        link_->send(encode(ToServer(Move{*pose})));
        pinged_at_ = now;
    } else if (inbox_.welcome && now - pinged_at_ > seconds_between_pings) {
        link_->send(encode(ToServer(Ping())));
        pinged_at_ = now;
    }
}

void Client::Session::lose(const Goodbye& loss) {
    if (inbox_.loss) {
        return;
    }
    inbox_.loss = loss;
    link_->close();
    if (edits) {
        edits->lose(loss.reason);
    }
    const CommandResult unanswered{CommandResult::Status::failed,
                                   "the connection was lost before the answer came: " + loss.reason};
    requests_.answer_all(unanswered);
    for (const auto& [ticket, on_result] : std::exchange(running_commands_, {})) {
        on_result(unanswered);
    }
    send_in_turn();
    changed_.notify_all();
}

void Client::Session::handle(const Goodbye& goodbye) {
    lose({goodbye.cause, cleaned(goodbye.reason, 500)});
}

void Client::Session::handle(Welcome welcome) {
    edits = std::make_shared<RemoteEdits>(store::adopt_blocks(welcome.blocks),
                                          [this](ToServer message) { send(std::move(message)); });
    inbox_.role = welcome.you.role;
    clock.set(welcome.clock);
    clock.follow_real_time(true);
    if (welcome.commands.size() > limits::server_commands) {
        throw Error("it has too many commands");
    }
    for (CommandInfo& command : welcome.commands) {
        commands::require_command_name(command.name);
        command.arguments = cleaned(command.arguments, longest_chat);
        command.help = cleaned(command.help, longest_chat);
    }
    welcome.recipe.assets = assets_;
    inbox_.recipe = welcome.recipe.read("the server's recipe");
    clock.set_climate(recipe::climate_of(*inbox_.recipe));
    inbox_.welcome = std::move(welcome);
}

void Client::Session::handle(Ready ready) {
    inbox_.ready = std::move(ready);
    changed_.notify_all();
}

void Client::Session::handle(MarkedPlaces places) {
    edit::require_sound(places.all);
    inbox_.places = std::move(places.all);
}

void Client::Session::handle(const Changed& changed) {
    edits->take(changed);
    note_changes(changed.stacks, {});
}

void Client::Session::handle(const Built& built) {
    edits->take(built);
    std::vector<Stack> stacks;
    std::ranges::for_each(built.cells, [&](const auto& cell) { stacks.push_back({chunk_of(cell.position)}); });
    note_changes(stacks, built.cells);
}

/// Only a player has a world on screen to keep up to date.
void Client::Session::note_changes(std::span<const Stack> stacks, std::span<const PlacedBlock> cells) {
    if (!inbox_.ready || options.purpose != Purpose::play) {
        return;
    }
    std::vector<edit::EditEvent>& events = inbox_.events;
    edit::EditEvent& event = events.empty() || events.back().is_answer ? events.emplace_back() : events.back();
    event.add_edits(stacks, cells);
    if (event.changed.size() > most_stacks_kept) {
        throw Error("it reports changes faster than they can be shown");
    }
}

void Client::Session::handle(const Answer& answer) {
    const CommandResult result{answer.result.status, lines_from(answer.result.text)};
    if (const auto command = running_commands_.extract(answer.ticket)) {
        command.mapped()(result);
    } else {
        requests_.answer(answer.ticket, result);
        send_in_turn();
    }
}

void Client::Session::handle(Sightings sightings) {
    if (sightings.is_whole) {
        in_sight_ = std::move(sightings.all);
    } else {
        update_sightings(in_sight_, sightings.all);
    }
    inbox_.presence.sightings = in_sight_;
}

void Client::Session::handle(const Chat& chat) {
    std::vector<ChatLine>& said = inbox_.presence.said;
    said.erase(said.begin(), said.begin() + (said.size() == most_lines_kept ? 1 : 0));
    said.push_back({cleaned(chat.speaker, longest_name),
                    cleaned(chat.text, chat.speaker.empty() ? longest_answer : longest_chat)});
}

void Client::Session::handle(const Present& present) {
    const bool is_me = inbox_.welcome && present.person.id == inbox_.welcome->you.id;
    inbox_.role = is_me ? present.person.role : inbox_.role;
    if (!is_me || options.purpose >= Purpose::play) {
        inbox_.people[present.person.id] = {present.person.id, cleaned(present.person.name, longest_name),
                                            present.person.role};
    }
}

void Client::Session::handle(RecipeFiles files) {
    files.assets.fill_in(assets_);
    assets_ = std::move(files.assets);
}

/// It has only the files that the server sent: none is read from the disk.
void Client::Session::handle(const NewRecipe& change) {
    inbox_.recipe = change.recipe.read("the server's recipe").with_assets(assets_);
    clock.set_climate(recipe::climate_of(*inbox_.recipe));
    has_own_recipe_ = change.is_yours;
    if (change.is_yours || options.purpose != Purpose::play) {
        return;
    }
    std::vector<edit::EditEvent>& events = inbox_.events;
    edit::EditEvent& event = events.empty() || events.back().is_answer ? events.emplace_back() : events.back();
    event.result.text = cleaned(change.author, longest_name) + " changed the recipe";
    event.recipe = inbox_.recipe;
}

}  // namespace fieldstone::net
