#pragma once

#include <deque>

#include "edit/clock.h"
#include "net/client/client.h"
#include "net/client/remote_edits.h"
#include "net/protocol/transport.h"
#include "net/protocol/wire.h"

namespace fieldstone::net {

/// The inside of a `Client`: its connection, and what has come over it.
class Client::Session {
public:
    /// What the loop's thread hands to the client's.
    struct Inbox {
        std::optional<Welcome> welcome;
        std::optional<Ready> ready;
        std::vector<NamedPlace> places;
        std::optional<Goodbye> loss;
        std::optional<Recipe> recipe;  ///< the latest
        PlayerRole role = PlayerRole::visitor;
        std::map<PlayerId, Person> people;
        std::vector<edit::EditEvent> events;
        std::optional<double> progress;
        PresenceUpdate presence;
        std::uint64_t bytes = 0;

        // This member goes the other way, to the loop's thread.
        std::optional<Pose> pose;
    };

    /// Starts connecting.
    explicit Session(JoinOptions wanted);
    ~Session();

    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// Waits until it is in, and checks the generator. Throws `Error`.
    void arrive(const std::stop_token& stop);

    /// Returns what `use(inbox)` does, under the lock.
    template <typename Use>
    auto with_inbox(Use use) {
        const std::lock_guard lock(mutex_);
        return use(inbox_);
    }

    void await_events(std::chrono::milliseconds most);
    void send(ToServer message);

    void submit(edit::Operation operation);
    void submit_command(std::string line);
    void run_on_server(std::string line, ResultListener on_result);

    const JoinOptions options;
    std::optional<Arrival> arrival;
    edit::SharedClock clock;
    std::shared_ptr<RemoteEdits> edits;  ///< null until the welcome has come

private:
    struct Request {
        Ticket ticket = 0;
        std::optional<CommandResult> result;  ///< which waits for those before it
        bool is_command = false;
    };

    /// A request that waits for its turn.
    struct Unsent {
        Ticket ticket = 0;
        std::string bytes;
        bool is_command = false;
    };

    // These run on the loop's thread. From `lose` on, they need the lock.
    void greet();
    void receive(std::string_view bytes);
    void tick();
    void lose(const Goodbye& loss);
    void handle(const Goodbye& goodbye);
    void handle(Welcome welcome);
    void handle(Ready ready);
    void handle(MarkedPlaces places);
    void handle(const Changed& changed);
    void handle(const Built& built);
    void handle(const Answer& answer);
    void handle(const ColumnPage& page) const { edits->take(page); }
    void handle(Summaries summaries) const { edits->take(std::move(summaries)); }
    void handle(ClipboardRecord record) const { edits->take(std::move(record)); }
    void handle(Sightings sightings) { inbox_.presence.sightings = std::move(sightings.all); }
    void handle(const Chat& chat);
    void handle(const Present& present);
    void handle(const Gone& gone) { inbox_.people.erase(gone.id); }
    void handle(const NewRecipe& change);
    void handle(RecipeFiles files);
    [[nodiscard]] std::string encoded_files_of(const edit::SetRecipe& change) const;
    void handle(const Time& time) { clock.set(time.clock); }
    void handle(const Working& working) { inbox_.progress = std::min(working.percent / 100.0, 1.0); }

    void send_in_turn();

    /// Sends a request, unless the server would drop the connection for it: then it is answered here.
    void send_request(Ticket ticket, const std::string& bytes);
    void refuse(Ticket ticket, std::string cause) {
        handle(Answer{ticket, {CommandResult::Status::failed, std::move(cause)}});
    }
    void note_changes(std::span<const Stack> stacks, std::span<const PlacedBlock> cells);
    void report_answers();

    Identity identity_{options.keys_folder / client_key_file};
    Loop loop_{identity_};
    std::shared_ptr<Link> link_;
    MessageReader reader_;
    double heard_at_;
    double pinged_at_ = 0;
    Ticket last_ticket_ = 0;
    std::deque<Request> requests_;  ///< the operations that await their answers
    std::deque<Unsent> unsent_;
    std::map<Ticket, ResultListener> running_commands_;
    bool has_own_recipe_ = false;
    recipe::Assets assets_;  ///< of the server's recipe

    std::mutex mutex_;
    std::condition_variable_any changed_;
    Inbox inbox_;
};

}  // namespace fieldstone::net
