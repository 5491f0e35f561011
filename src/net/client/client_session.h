#pragma once

#include "edit/clock.h"
#include "net/client/client.h"
#include "net/client/remote_edits.h"
#include "net/client/request_queue.h"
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

    void submit(edit::Operation operation, bool is_dependent);
    void submit_command(std::string line);
    void run_on_server(std::string line, ResultListener on_result);
    void cancel();

    const JoinOptions options;
    std::optional<Arrival> arrival;
    edit::SharedClock clock;
    std::shared_ptr<RemoteEdits> edits;  ///< null until the welcome has come

private:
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
    void handle(Sightings sightings);
    void handle(const Chat& chat);
    void handle(const Present& present);
    void handle(const Gone& gone) { inbox_.people.erase(gone.id); }
    void handle(const NewRecipe& change);
    void handle(RecipeFiles files);
    [[nodiscard]] std::string encoded_files_of(const edit::SetRecipe& change) const;
    void handle(const Time& time) { clock.set(time.clock); }
    void handle(const Working& working) { inbox_.progress = std::min(working.percent / 100.0, 1.0); }

    /// Sends the requests whose turn has come, and reports the results that are known.
    void send_in_turn();

    /// Why a request cannot be sent, as when the server would drop the connection for it; empty if it can.
    [[nodiscard]] std::string refusal_of(std::string_view bytes) const;
    [[nodiscard]] std::string refusal_of(edit::Operation& operation) const;
    void note_changes(std::span<const Stack> stacks, std::span<const PlacedBlock> cells);

    Identity identity_{options.keys_folder / client_key_file};
    Loop loop_{identity_};
    std::shared_ptr<Link> link_;
    MessageReader reader_;
    double heard_at_;
    double pinged_at_ = 0;
    Ticket last_ticket_ = 0;
    RequestQueue requests_;
    edit::Sequence sequence_;
    bool follows_command_ = false;  ///< the latest of the requests was a command
    std::vector<Sighting> in_sight_;
    std::map<Ticket, ResultListener> running_commands_;
    bool has_own_recipe_ = false;
    recipe::Assets assets_;  ///< of the server's recipe

    std::mutex mutex_;
    std::condition_variable_any changed_;
    Inbox inbox_;
};

}  // namespace fieldstone::net
