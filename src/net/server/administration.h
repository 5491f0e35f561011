#pragma once

#include "net/server/admission.h"
#include "net/server/edit_relay.h"

namespace fieldstone::net {

/// The commands for running a server. Their handlers run on the loop's thread.
class Administration {
public:
    /// All must outlive this.
    Administration(Connections& clients, Admission& admission, EditRelay& relay, const store::Save& save)
        : clients_(clients), admission_(admission), relay_(relay), save_(save) {}

    /// The commands without their handlers.
    [[nodiscard]] static std::vector<CommandInfo> command_infos();

    /// The table must not outlive this.
    void add_commands_to(CommandTable& table);

    /// Notes for `status` that the tick which was due at a time has ended now. The ticks that were skipped before it
    /// count as ending now too.
    void record_tick(double due);

private:
    struct Entry {
        CommandInfo info;
        std::string (Administration::*handler)(CommandCall&);
    };

    [[nodiscard]] static std::vector<Entry> entries();

    std::string list_players(CommandCall& call);
    std::string kick(CommandCall& call);
    std::string ban(CommandCall& call);
    std::string unban(CommandCall& call);
    std::string change_role(CommandCall& call);
    std::string roll_back(CommandCall& call);
    std::string forget(CommandCall& call);
    std::string announce(CommandCall& call);
    std::string status(CommandCall& call);

    /// Logs a change, and answers with its text once it is durable.
    std::string confirm(CommandCall& call, const std::string& text);

    [[nodiscard]] Members::Member member_named(std::string_view name) const;

    /// The same for a player who is to be sent away, and so must have a key and not be the host.
    [[nodiscard]] Members::Member removable_member(CommandCall& call) const;

    /// Returns whether any client passed the test.
    bool dismiss_if(const std::function<bool(const ClientConnection&)>& test, const std::string& reason);

    Connections& clients_;
    Admission& admission_;
    EditRelay& relay_;
    const store::Save& save_;
    std::deque<float> tick_ms_;  ///< how long each tick of the last minute took
    std::optional<double> last_tick_due_;
};

}  // namespace fieldstone::net
