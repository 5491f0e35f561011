#pragma once

#include "net/errands.h"
#include "net/guest.h"
#include "net/members.h"
#include "net/server.h"

namespace fieldstone::net {

/// The server's state and rules. All of it belongs to the loop's thread, which waits for no write, command or
/// password: those go to other threads, and their results are posted back.
class Hall {
public:
    using Reply = std::function<void(const edit::Report&)>;

    Hall(Loop& loop, std::shared_ptr<edit::Authority> authority, ServerOptions options, const edit::Clock& clock);

    Hall(const Hall&) = delete;
    Hall& operator=(const Hall&) = delete;

    void accept(const std::shared_ptr<Link>& link);
    void tick(double late);

    /// Whoever has this key and this name comes in as the host.
    void expect_host(const std::string& name, const std::string& key);

    /// A line for management or the clock, from the console or an admin.
    void run(const std::string& line, const std::string& author, const Reply& reply);

    /// `from` is 0 for the console.
    void order(edit::Order order, GuestId from, Reply reply);

    /// From another thread, while the loop runs: takes no more orders, and waits until those under way are durable.
    void finish_orders();
    void close();

private:
    // hall.cpp: connections.
    void serve(Guest& guest);
    [[nodiscard]] static bool may_go_on(Guest& guest, double now);
    void watch(Guest& guest, double now);
    void dismiss(Guest& guest, const std::string& reason, Cause cause = Cause::other);
    void part(Guest& guest, std::string_view reason);
    void announce(const std::string& text);
    void send_to_all(ToClient message);

    /// From any thread: runs `task` on the loop's, if the guest is still there.
    void post_for(GuestId id, std::function<void(Guest&)> task);

    // hall_door.cpp: who gets in.
    void handle(Guest& guest, const Hello& hello);
    void admit(Guest& guest, const std::string& name);
    [[nodiscard]] Person identify(const Guest& guest, const std::string& name);
    void require_room_for(const Guest& guest) const;
    void introduce(Guest& guest);

    // hall_company.cpp: chat, poses and the clock.
    void handle(Guest& guest, const Leave& leave);
    static void handle(Guest& guest, const Ping& ping);
    static void handle(Guest& guest, const Move& move);
    void handle(Guest& guest, const Say& say);
    void handle(Guest& guest, const Remember& remember);
    void handle(Guest& guest, const SetClock& change);
    void share_poses();
    void share_clock();

    // hall_building.cpp: commands, and what they change.
    void handle(Guest& guest, Build build);
    void handle(Guest& guest, const Cancel& cancel);
    void handle(Guest& guest, RecipeFiles files) const;
    void revoke_orders(GuestId from);
    void confirm();
    void publish();
    void publish(const edit::Ending& ending, GuestId author);
    void encode_assets(const terrain::Assets& assets);
    void share_assets(const terrain::Assets& assets);
    static void send_cells(Guest& guest);
    static void send_changes(Guest& guest, const std::string& encoded);
    static void send_far_changes(Guest& guest);

    // hall_reading.cpp: what clients ask of the save.
    void handle(Guest& guest, const FetchColumn& fetch);
    void handle(Guest& guest, const FetchSummaries& fetch);
    void send_overview(Guest& guest);

    /// `read` runs on another thread, and gives encoded messages.
    void read_for(Guest& guest, Errands& errands, std::function<std::string()> read);

    // hall_management.cpp: an admin's commands.
    void handle(Guest& guest, const Manage& manage);
    [[nodiscard]] std::string manage(const std::string& command, std::string_view arguments);
    [[nodiscard]] std::string remove(const std::string& command, const Members::Member& member);
    [[nodiscard]] std::string change_role(std::string_view arguments);
    [[nodiscard]] Members::Member member_named(std::string_view name) const;
    [[nodiscard]] std::string list_players() const;
    [[nodiscard]] std::string status() const;

    struct Pending {
        GuestId from = 0;
        Reply reply;
    };
    struct Durable {
        std::shared_ptr<const edit::Ending> ending;
        std::string fault;  ///< why it is not, after all
    };

    Loop& loop_;
    std::shared_ptr<edit::Authority> authority_;
    store::Save& save_ = *authority_->save();
    ServerOptions options_;
    std::optional<PasswordHash> password_;
    Members members_{save_};
    std::string owner_key_;  ///< of the user who runs the server
    std::string host_key_;
    std::map<std::string, Allowance> guesses_;  ///< by network; the doorkeeper's own

    std::map<GuestId, Guest> guests_;
    GuestId last_guest_ = 0;
    store::RecipeRecord recipe_;
    terrain::Assets earlier_assets_;  ///< which an admin who has yet to hear of the change may refer to
    std::string encoded_assets_;      ///< for each who joins
    edit::Clock clock_;
    double ticked_at_ = 0;
    std::uint64_t ticks_ = 0;
    std::vector<float> tick_ms_;  ///< of the last minute

    std::map<std::uint64_t, Pending> pending_;
    std::uint64_t last_ticket_ = 0;
    std::vector<Durable> to_publish_;
    bool takes_orders_ = true;

    std::mutex endings_mutex_;
    std::vector<std::shared_ptr<const edit::Ending>> endings_;  ///< not known to be durable yet

    std::optional<std::pair<store::RecipeRecord, std::vector<std::uint64_t>>> probed_;  ///< the greeter's own

    // Last, so that they end first.
    Errands doorkeeper_;
    Errands greeter_;
    Errands reader_;
    Errands confirmer_;
    int listener_ = 0;
};

}  // namespace fieldstone::net
