// The command `clipboard`, which keeps clipboards by name.

#include <array>

#include <fmt/format.h>

#include "base/text.h"
#include "commands/roles.h"
#include "fieldstone/site.h"
#include "store/clipboard_folder.h"

namespace fieldstone {
namespace {

enum class ClipboardVerb : std::uint8_t { save, load, remove, rename, list };
constexpr std::array<std::string_view, 5> clipboard_verbs{"save", "load", "delete", "rename", "list"};

/// A name may have "to" in it as well, so the first split that gives a kept name counts.
std::string rename_kept(const store::ClipboardFolder& folder, std::string_view names) {
    constexpr std::string_view separator = " to ";
    const std::vector<std::string> kept = folder.names();
    std::size_t split = names.find(separator);
    if (split == std::string_view::npos) {
        throw Error("the new name is missing; write clipboard rename NAME to NEW");
    }
    while (std::ranges::count(kept, lower_case(trimmed(names.substr(0, split))), lower_case) == 0 &&
           names.find(separator, split + 1) != std::string_view::npos) {
        split = names.find(separator, split + 1);
    }
    const std::string_view new_name = trimmed(names.substr(split + separator.size()));
    folder.rename(names.substr(0, split), new_name);
    return "clipboard: renamed to " + in_quotes(new_name);
}

std::string list_kept(const store::ClipboardFolder& folder) {
    const std::vector<std::string> names = folder.names();
    return names.empty() ? "clipboard: none is kept" : "clipboard: " + comma_separated(names);
}

std::string run_clipboard_command(const store::ClipboardFolder& folder, CommandCall& call) {
    const auto verb =
        static_cast<ClipboardVerb>(index_of_name("word", call.arguments.word("what to do"), clipboard_verbs));
    const bool has_name = verb != ClipboardVerb::list && (verb != ClipboardVerb::save || !call.arguments.is_at_end());
    const std::string name = has_name ? std::string(call.arguments.rest("a name")) : folder.unused_name();
    call.arguments.finish();
    Progress* const progress = call.caller.progress;
    switch (verb) {
        case ClipboardVerb::save:
            call.site().clipboard(progress).save(folder.new_file_for(name), progress);
            return "clipboard: kept as " + in_quotes(name);
        case ClipboardVerb::load:
            commands::require_role(call.caller.role, PlayerRole::builder);
            call.site().set_clipboard(BlockModel(folder.file_of(name), {}, progress), progress);
            return "clipboard: loaded " + in_quotes(name);
        case ClipboardVerb::remove: folder.remove(name); return "clipboard: deleted " + in_quotes(name);
        case ClipboardVerb::rename: return rename_kept(folder, name);
        default: return list_kept(folder);
    }
}

}  // namespace

void Site::add_clipboard_command(const std::filesystem::path& folder) {
    const store::ClipboardFolder kept(folder);
    const auto completions = [kept] {
        std::vector<std::string> words = kept.names();
        words.insert(words.end(), clipboard_verbs.begin(), clipboard_verbs.end());
        return words;
    };
    commands().remove("clipboard");  // a server may offer one of that name
    commands().add({"clipboard", "save [NAME]|load NAME|delete NAME|rename NAME to NEW|list",
                    "Keeps clipboards by name, for all your worlds", PlayerRole::visitor,
                    std::bind_front(run_clipboard_command, kept), completions});
}

}  // namespace fieldstone
