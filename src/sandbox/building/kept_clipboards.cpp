#include "sandbox/building/kept_clipboards.h"

#include "base/text.h"
#include "jobs/wait.h"

namespace fieldstone::sandbox {

KeptClipboards::KeptClipboards(Site& site, Placer& placer, Transcript& transcript, const std::filesystem::path& folder)
    : site_(site), placer_(placer), transcript_(transcript), folder_(folder) {
    add_command(folder);
}

/// The site's own command waits while it saves or loads, so the game takes those words over.
void KeptClipboards::add_command(const std::filesystem::path& folder) {
    site_.add_clipboard_command(folder);
    CommandEntry entry = *site_.commands().find("clipboard");
    entry.arguments = "paste|" + entry.arguments;
    entry.help = "Shows the clipboard to be placed, or keeps clipboards by name for all your worlds";
    entry.completions = [others = entry.completions] {
        std::vector<std::string> words = others();
        words.emplace_back("paste");
        return words;
    };
    entry.handler = [this, others = entry.handler](CommandCall& call) {
        const std::string verb = lower_case(call.arguments.peek());
        if (verb != "paste" && verb != "save" && verb != "load") {
            refresh();
            return others(call);
        }
        std::ignore = call.arguments.word("what to do");
        const bool has_name = verb == "load" || (verb == "save" && !call.arguments.is_at_end());
        const std::string name(has_name ? call.arguments.rest("a name") : "");
        call.arguments.finish();
        if (verb == "paste") {
            placer_.load_clipboard();
        } else if (verb == "save") {
            keep(name);
        } else {
            load(name);
        }
        return std::string();
    };
    site_.commands().remove(entry.name);
    site_.commands().add(std::move(entry));
}

void KeptClipboards::refresh() {
    if (requests_.empty()) {
        requests_.push_back({[] { return std::string(); }});
    }
}

void KeptClipboards::keep(std::string name) {
    const auto change = [folder = folder_, read = site_.clipboard_reader(), name = std::move(name)] {
        const std::string chosen = name.empty() ? folder.unused_name() : name;
        read(nullptr).save(folder.new_file_for(chosen));
        return "clipboard: kept as " + in_quotes(chosen);
    };
    requests_.push_back({change, /*needs_clipboard=*/true});
}

void KeptClipboards::rename(std::string name, std::string new_name) {
    requests_.push_back({[folder = folder_, name = std::move(name), new_name = std::move(new_name)] {
        folder.rename(name, new_name);
        return "clipboard: renamed to " + in_quotes(new_name);
    }});
}

void KeptClipboards::remove(std::string name) {
    requests_.push_back({[folder = folder_, name = std::move(name)] {
        folder.remove(name);
        return "clipboard: deleted " + in_quotes(name);
    }});
}

void KeptClipboards::load(std::string_view name) {
    try {
        placer_.load_kept_clipboard(folder_.file_of(name));
    } catch (const Error& error) {
        transcript_.add(Transcript::Kind::failure, error.what());
    }
}

void KeptClipboards::update() {
    if (std::optional<Outcome> outcome = task_.take()) {
        list_ = std::move(outcome->list);
        ++revision_;
        if (!outcome->result.text.empty()) {
            transcript_.listener()(outcome->result);
        }
    }
    if (!task_.is_busy() && !requests_.empty() && (site_.is_idle() || !requests_.front().needs_clipboard)) {
        start_next();
    }
}

void KeptClipboards::start_next() {
    task_.start([folder = folder_, change = std::move(requests_.front().change)](const std::stop_token&) {
        Outcome outcome;
        try {
            outcome.result.text = change();
        } catch (const std::exception& error) {
            outcome.result = CommandResult::of(error);
        }
        outcome.list = folder.list();
        return outcome;
    });
    requests_.pop_front();
}

void KeptClipboards::finish() {
    for (update(); task_.is_busy(); update()) {
        jobs::wait_for(std::chrono::milliseconds(2));
    }
}

}  // namespace fieldstone::sandbox
