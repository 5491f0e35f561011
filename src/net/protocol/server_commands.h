#pragma once

#include "net/protocol/messages.h"

namespace fieldstone::net {

/// Gives a table an entry for each of a server's commands, unless the name is taken. `forward` must send the call's
/// line to the server and defer the call, or else throw `Error`. Throws `Error` for a malformed name.
inline void add_server_commands(CommandTable& table, std::span<const CommandInfo> commands,
                                const std::function<void(CommandCall&, const CommandInfo&)>& forward) {
    for (const CommandInfo& command : commands) {
        const auto handler = [forward, command](CommandCall& call) {
            call.arguments = CommandArguments("");  // they are the server's to judge
            call.arguments.finish();
            forward(call, command);
            return std::string();
        };
        if (const CommandEntry* const own = table.find(command.name); own == nullptr || own->gives_way) {
            table.add({command.name, command.arguments, command.help, command.role, handler});
        }
    }
}

}  // namespace fieldstone::net
