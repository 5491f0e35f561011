#include "net/server/administration.h"

#include <cmath>

#include "base/logging.h"
#include "base/system.h"
#include "base/text.h"
#include "commands/parsing.h"
#include "commands/roles.h"

namespace fieldstone::net {
namespace {

/// All the arguments as they were typed, since a name may have spaces and quotes in it.
std::string_view whole_argument(CommandCall& call, std::string_view what) {
    std::ignore = call.arguments.rest(what);
    call.arguments.finish();
    return commands::arguments_in(call.line);
}

}  // namespace

std::vector<Administration::Entry> Administration::entries() {
    using enum PlayerRole;
    return {
        {{"players", "", "Lists who is here", visitor}, &Administration::list_players},
        {{"kick", "NAME", "Disconnects a player", admin}, &Administration::kick},
        {{"ban", "NAME", "Disconnects a player, and refuses their key from now on", admin}, &Administration::ban},
        {{"unban", "NAME", "Lets them in again", admin}, &Administration::unban},
        {{"role", "NAME visitor|builder|admin", "Sets what a player may do", admin}, &Administration::change_role},
        {{"rollback", "NAME", "Leaves the world as if a player had never built", admin}, &Administration::roll_back},
        {{"forget", "NAME", "Frees a name for another key, as when its player has lost theirs", admin},
         &Administration::forget},
        {{"announce", "TEXT", "Shows a notice to all", admin}, &Administration::announce},
        {{"status", "[SECONDS]", "Shows the load on the server", admin}, &Administration::status},
    };
}

std::vector<CommandInfo> Administration::command_infos() {
    std::vector<CommandInfo> infos;
    std::ranges::transform(entries(), std::back_inserter(infos), &Entry::info);
    return infos;
}

void Administration::add_commands_to(CommandTable& table) {
    for (const auto& [info, handler] : entries()) {
        table.add({info.name, info.arguments, info.help, info.role, std::bind_front(handler, this)});
    }
}

void Administration::record_tick(double due) {
    constexpr long most_kept = 60L * limits::ticks_per_second;
    const double seconds = seconds_since_start() - due;
    const long ticks = std::lround((due - last_tick_due_.value_or(due)) * limits::ticks_per_second);
    last_tick_due_ = due;
    for (long earlier = std::clamp(ticks, 1L, most_kept) - 1; earlier >= 0; --earlier) {
        tick_ms_.push_back(
            static_cast<float>(1000 * (seconds + static_cast<double>(earlier) / limits::ticks_per_second)));
    }
    while (std::ssize(tick_ms_) > most_kept) {
        tick_ms_.pop_front();
    }
}

std::string Administration::list_players(CommandCall& call) {
    call.arguments.finish();
    std::vector<std::string> names;
    for (const auto& [id, client] : clients_) {
        if (client.is_admitted() && client.purpose != Purpose::look) {
            names.push_back(fmt::format("{} ({}{})", client.person.name, commands::name_of(client.person.role),
                                        client.plays() ? "" : ", editing"));
        }
    }
    return "players: " + (names.empty() ? "none" : comma_separated(names));
}

std::string Administration::kick(CommandCall& call) {
    const std::string name = removable_member(call).name;
    if (!dismiss_if([&](const ClientConnection& client) { return client.person.name == name; }, "kicked by an admin")) {
        throw Error(name + " is not here");
    }
    return confirm(call, "kick: " + name);
}

std::string Administration::ban(CommandCall& call) {
    const Members::Member member = removable_member(call);
    admission_.members().set_ban(member.name, member.key);
    dismiss_if([&](const ClientConnection& client) { return client.link->peer_fingerprint() == member.key; },
               "banned by an admin");
    return confirm(call, "ban: " + member.name);
}

std::string Administration::unban(CommandCall& call) {
    const std::string_view name = whole_argument(call, "a name");
    if (admission_.members().key_banned_as(name).empty()) {
        throw Error(fmt::format("nobody is banned as {}", in_quotes(name)));
    }
    admission_.members().set_ban(name, "");
    return confirm(call, "unban: " + printable(name));
}

std::string Administration::change_role(CommandCall& call) {
    const std::string_view arguments = commands::arguments_in(call.line);
    const std::size_t space = arguments.find_last_of(" \t");
    if (space == std::string_view::npos) {
        throw Error("a name or a role is missing");
    }
    std::ignore = whole_argument(call, "a name");
    Members& members = admission_.members();
    Members::Member member = member_named(trimmed(arguments.substr(0, space)));
    member.role = static_cast<PlayerRole>(index_of_name("role", arguments.substr(space + 1), role_names));
    Members::Standing standing = members.standing_of(member.key);
    standing.is_demoted = member.role == PlayerRole::visitor;
    members.keep(member.key, standing);
    members.keep(member);

    std::string_view caveat;
    for (auto& [id, client] : clients_) {
        if (client.is_admitted() && client.purpose != Purpose::host &&
            (client.person.name == member.name ||
             (standing.is_demoted && client.link->peer_fingerprint() == member.key))) {
            caveat = client.has_password || standing.is_demoted ? caveat : "; next time they will need the password";
            if (member.role < client.person.role) {
                relay_.revoke(id);
                client.stop_custom_commands();
            }
            client.person.role = member.role;
            client.plays() ? clients_.send_to_all(Present{client.person}) : client.send(Present{client.person});
            client.send(Chat{"", "your role is now " + commands::name_of(member.role)});
        }
    }
    return confirm(call, fmt::format("role: {} is now {}{}", member.name, commands::name_of(member.role), caveat));
}

/// Outside a server, names that differ only in case are different players.
std::string Administration::roll_back(CommandCall& call) {
    const std::string name(whole_argument(call, "a name"));
    const edit::RollBack work{save_.history(name).empty() ? member_named(name).name : name};
    relay_.submit({.player = call.caller.player, .work = work}, 0, call.defer());
    return "";
}

std::string Administration::forget(CommandCall& call) {
    const std::string name = removable_member(call).name;
    admission_.members().keep({name});
    dismiss_if([&](const ClientConnection& client) { return client.person.name == name; }, "kicked by an admin");
    return confirm(call, "forget: " + name);
}

std::string Administration::announce(CommandCall& call) {
    clients_.announce(plain_text(shortened(whole_argument(call, "a text"), longest_chat)));
    return confirm(call, "announce: sent");
}

std::string Administration::status(CommandCall& call) {
    const double seconds = call.arguments.is_at_end() ? 60 : call.arguments.number("a number of seconds");
    if (seconds < 1 || seconds > 60) {
        throw Error("the number of seconds must be from 1 to 60");
    }
    call.arguments.finish();
    const auto count = static_cast<std::ptrdiff_t>(seconds * limits::ticks_per_second);
    std::vector<float> ticks(tick_ms_.end() - std::min(count, std::ssize(tick_ms_)), tick_ms_.end());
    ticks.resize(std::max<std::size_t>(ticks.size(), 1));
    std::ranges::sort(ticks);
    return fmt::format("status: {}; ticks of the last {}: median {:.1f} ms, 99th percentile {:.1f} ms; {} MiB",
                       counted(clients_.size(), "connection"), seconds == 60 ? "minute" : fmt::format("{} s", seconds),
                       ticks[ticks.size() / 2], ticks[ticks.size() * 99 / 100], resident_bytes() >> 20);
}

std::string Administration::confirm(CommandCall& call, const std::string& text) {
    log(LogLevel::info, "{}: {}", call.caller.player, text);
    relay_.confirm(text, call.defer());
    return "";
}

/// A visitor who keeps no name counts while they are here.
Members::Member Administration::member_named(std::string_view name) const {
    if (const std::optional<Members::Member> member = admission_.member(name)) {
        return *member;
    }
    for (const auto& [id, client] : clients_) {
        if (client.is_admitted() && lower_case(client.person.name) == lower_case(name)) {
            return {client.person.name, client.link->peer_fingerprint(), client.person.role};
        }
    }
    throw Error(fmt::format("nobody called {} has been here", in_quotes(name)));
}

Members::Member Administration::removable_member(CommandCall& call) const {
    Members::Member member = member_named(whole_argument(call, "a name"));
    if (member.key.empty() || admission_.is_host(member.key)) {
        throw Error(member.key.empty() ? "that name belongs to nobody now" : "that is the host");
    }
    return member;
}

bool Administration::dismiss_if(const std::function<bool(const ClientConnection&)>& test, const std::string& reason) {
    bool has_found = false;
    for (auto& [id, client] : clients_) {
        if (client.is_admitted() && test(client)) {
            clients_.dismiss(client, reason);
            has_found = true;
        }
    }
    return has_found;
}

}  // namespace fieldstone::net
