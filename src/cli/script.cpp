#include "cli/script.h"

#include <cstring>
#include <utility>

#include "base/logging.h"
#include "base/text.h"
#include "store/clipboard_folder.h"
#include "store/origins.h"

namespace fieldstone::cli {
namespace {

/// Commands that are at hand are made durable together, since waiting for the disk takes far longer than most do.
constexpr std::chrono::milliseconds longest_group{50};

/// A command of more blocks may take long or fill the disk, so the answers to those before it do not wait for it.
constexpr double many_blocks = 1e6;

/// As a shell takes it.
std::string as_argument(const std::filesystem::path& file) {
    const std::string path = printable(file.string());
    return path.find_first_of(" &;()'") == std::string::npos ? path : '"' + path + '"';
}

void print_answers(const std::string& answers) {
    if (std::fputs(answers.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
        throw Error(fmt::format("cannot write the answers: {}; the commands so far are saved", std::strerror(errno)));
    }
}

}  // namespace

Script::Script(const WorldArguments& world) : world_(world), open_(world.open_to_edit()) {
    site_.add_clipboard_command(store::user_clipboards_folder());
    if (save_ && !has_file_) {
        earlier_save_ = world.earlier_save(open_.recipe);
    } else if (open_.has_other_recipe()) {
        save_->hold_back();
        site_.set_recipe(open_.recipe);
    }
}

void Script::run(std::string_view line, const std::string& place) {
    if (Site::blocks_covered_by(line) > many_blocks) {
        answer();
    }
    const WorldClock before = site_.clock();
    std::string text;
    try {
        text = watcher_.watch([&](Progress& progress) { return site_.run(line, &progress); });
    } catch (const Error& error) {
        throw Error(place + error.what());
    }
    const CommandEntry& command = *site_.commands().find(line);
    const bool is_list = command.name == "help" || command.name == "history";
    add_answer(is_list ? text + "\nok " + command.name : "ok " + text);
    keep(command.role > PlayerRole::visitor || site_.clock() != before);
}

BlockModel Script::read_model(const std::filesystem::path& file, const ModelOptions& options) {
    return watcher_.watch([&](Progress& progress) { return BlockModel(file, options, &progress); });
}

void Script::import_model(const BlockModel& model, BlockPos at, const ImportOptions& options) {
    add_answer("ok " +
               watcher_.watch([&](Progress& progress) { return site_.import_model(model, at, options, &progress); }));
    keep(/*has_changed=*/true);
}

void Script::add_answer(const std::string& text) {
    group_start_ = answers_.empty() ? std::chrono::steady_clock::now() : group_start_;
    answers_ += text + '\n';
}

void Script::keep(bool has_changed) {
    if (save_ && (has_changed || has_file_)) {
        save_->keep();
    }
}

/// A server has made each change durable before it answers.
bool Script::is_due() const {
    return !save_ || std::chrono::steady_clock::now() - group_start_ > longest_group;
}

void Script::answer() {
    const std::string answers = std::exchange(answers_, {});
    site_.flush();
    if (const auto file = site_.status().file; file && !std::exchange(has_file_, true)) {
        store::remember_origin(*save_, open_.recipe, world_.file());
        log(LogLevel::info, "this world now has a save; to go on with it, run: fieldstone edit {}", as_argument(*file));
        if (earlier_save_) {
            log(LogLevel::info, "what was built in it before is in another; for that, run: fieldstone edit {}",
                as_argument(*earlier_save_));
        }
    }
    print_answers(answers);
}

void Script::finish() {
    keep(/*has_changed=*/false);
    answer();
}

}  // namespace fieldstone::cli
