#pragma once

#include <filesystem>
#include <stop_token>

#include "edit/edit_channel.h"
#include "fieldstone/net.h"
#include "net/protocol/address.h"
#include "net/protocol/credentials.h"
#include "net/protocol/messages.h"

namespace fieldstone::net {

struct JoinOptions {
    Address address;
    Purpose purpose = Purpose::play;
    std::string name{store::default_player};
    std::string password;
    std::string simd = "auto";
    std::filesystem::path keys_folder = user_keys_folder();
    std::optional<std::string> fingerprint;  ///< the server's key, instead of the key of the first contact
};

/// The world as it was on joining.
struct Arrival {
    Recipe recipe;
    Terrain terrain;
    std::optional<PlayerRecord> player;  ///< where this player left off
    PlayerId id = 0;
    std::vector<CommandInfo> commands;  ///< the server's own
};

/// Of what is said, only so many lines wait to be taken.
inline constexpr std::size_t most_lines_kept = 200;

/// What has happened, besides building.
struct PresenceUpdate {
    std::vector<ChatLine> said;                      ///< this player's own lines too
    std::optional<std::vector<Sighting>> sightings;  ///< all other players in range, if that list is new
};

/// A connection to a server, which it does not trust. It has a thread of its own; only `join` and the destructor wait.
class Client final : public edit::EditChannel {
public:
    /// Throws `Refusal` with the reason.
    [[nodiscard]] static std::shared_ptr<Client> join(const JoinOptions& options, const std::stop_token& stop = {});

    /// Tells the server that this client is leaving.
    ~Client() override;

    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;

    [[nodiscard]] const JoinOptions& options() const;
    [[nodiscard]] const Arrival& arrival() const;

    /// These three are as the server last reported them.
    [[nodiscard]] PlayerRole role() const override;
    [[nodiscard]] Recipe recipe() const override;
    [[nodiscard]] WorldClock clock() const override;

    /// All the players, including this client's.
    [[nodiscard]] std::vector<Person> people() const;

    /// Why the connection has ended, once it has.
    [[nodiscard]] std::optional<std::string> loss() const;

    [[nodiscard]] std::uint64_t bytes_received() const;

    /// The latest goes to the server 20 times a second.
    void move(const Pose& pose);

    /// Throws `Error` for more than `longest_chat` bytes.
    void say(std::string_view text);

    /// Runs one of the server's own commands. `on_result` is called once, on the connection's thread, and must not call
    /// this client.
    void run_on_server(std::string_view line, ResultListener on_result);

    /// Runs one of the server's commands that may build. It takes its turn among the operations, and is answered as
    /// they are.
    void submit_command(std::string_view line);

    [[nodiscard]] PresenceUpdate take_presence();

    /// The source waits for the server where it must. After a loss, it reports chunks that it lacks as damaged.
    [[nodiscard]] std::shared_ptr<const EditSource> edits() const override;
    [[nodiscard]] std::function<edit::Import()> clipboard_reader() const override;

    /// An answer without a failure means that the change is durable.
    void submit(edit::Operation operation) override;
    void submit_dependent(edit::Operation operation) override;
    [[nodiscard]] std::vector<edit::EditEvent> take_events() override;
    void await_events(std::chrono::milliseconds most) override;
    [[nodiscard]] std::optional<double> progress() const override;
    void cancel() override;

    [[nodiscard]] std::optional<PlayerRecord> remembered_player() const override { return remembered_; }
    void remember_player(const PlayerRecord& record) override;
    [[nodiscard]] std::vector<NamedPlace> remembered_places() const override;
    void remember_places(const std::vector<NamedPlace>& places) override;

    [[nodiscard]] std::shared_ptr<edit::Authority> authority() const override { return nullptr; }
    void flush() override {}  // a server answers only what is durable

private:
    class Session;
    explicit Client(std::unique_ptr<Session> session);

    std::unique_ptr<Session> session_;
    std::optional<PlayerRecord> remembered_ = arrival().player;
};

/// The server's world as a site, with the server's commands. Make at most one for a client.
[[nodiscard]] Site site_of(const std::shared_ptr<Client>& client);

}  // namespace fieldstone::net
