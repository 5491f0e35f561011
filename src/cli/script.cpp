#include "cli/script.h"

#include <cstring>
#include <utility>

#include "base/interruption.h"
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

/// So many lines keep a distant server busy. They wait in memory, so a long line is not sent ahead.
constexpr std::size_t most_lines_ahead = 2048;
constexpr std::size_t longest_line_ahead = 4096;

/// A wait looks this often for more input, and for an interruption.
constexpr double seconds_between_looks = 0.01;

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
    const bool is_large = Site::blocks_covered_by(line) > many_blocks;
    if (!is_large && line.size() <= longest_line_ahead && Site::only_builds(line)) {
        send_ahead(line, place);
    } else {
        wait();
        if (is_large) {
            answer();
        }
        if (interruption() == 0) {
            run_alone(line, place);
        }
    }
    site_.update();
    wait([this] { return places_ahead_.size() < most_lines_ahead; });
}

void Script::run_alone(std::string_view line, const std::string& place) {
    const WorldClock before = site_.clock();
    const std::string text =
        at_place(place, [&] { return watcher_.watch([&](Progress& progress) { return site_.run(line, &progress); }); });
    const CommandEntry& command = *site_.commands().find(line);
    const bool is_list = command.name == "help" || command.name == "history";
    add_answer(is_list ? text + "\nok " + command.name : "ok " + text);
    keep(command.role > PlayerRole::visitor || site_.clock() != before);
}

void Script::send_ahead(std::string_view line, const std::string& place) {
    const auto listener = [this](const CommandResult& result) { take_result(result); };
    at_place(place,
             [&] { places_ahead_.empty() ? site_.submit(line, listener) : site_.submit_dependent(line, listener); });
    places_ahead_.push_back(place);
}

/// A lost connection or a failing disk makes the lines that are under way fail, though they may have been carried out.
/// After any other failure they are cancelled.
void Script::take_result(const CommandResult& result) {
    if (failure_) {
        ++failure_->later_lines;
        if (result.status != CommandResult::Status::cancelled) {
            failure_->uncertain_lines = failure_->later_lines;
        }
    } else if (result.has_failed()) {
        failure_ = {places_ahead_.front(), result.text};
    } else {
        add_answer("ok " + result.text);
        keep(/*has_changed=*/true);
    }
    places_ahead_.pop_front();
}

void Script::wait(const std::function<bool()>& may_go_on) {
    const auto must_wait = [&] { return !places_ahead_.empty() && (failure_ || !may_go_on()); };
    while (true) {
        if (is_due()) {
            answer();
        }
        if (!must_wait()) {
            return throw_failure();
        }
        watcher_.watch([&](Progress& progress) {  // once for each line, which has a bar of its own
            const std::size_t lines = places_ahead_.size();
            while (places_ahead_.size() == lines && must_wait() && !is_due()) {
                await_results(progress);
            }
        });
    }
}

void Script::await_results(Progress& progress) {
    if (interruption() != 0) {
        site_.cancel();
    }
    site_.update(seconds_between_looks);
    if (const std::optional<double> fraction = site_.progress()) {
        progress.report(*fraction);
    }
}

void Script::throw_failure() {
    if (const std::optional<Failure> failure = std::exchange(failure_, {})) {
        const std::string remark = fmt::format("; it and the next {} may have been carried out, in order",
                                               counted(failure->uncertain_lines, "command"));
        throw Error(failure->place + failure->cause + (failure->uncertain_lines > 0 ? remark : ""));
    }
}

void Script::abandon_lines() {
    while (!places_ahead_.empty()) {
        site_.cancel();
        site_.update(seconds_between_looks);
    }
    failure_.reset();
    answers_.clear();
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
    return !answers_.empty() && (!save_ || std::chrono::steady_clock::now() - group_start_ > longest_group);
}

void Script::answer() {
    try {
        save_and_print();
    } catch (const Error&) {
        has_failed_to_answer_ = true;
        abandon_lines();
        throw;
    }
}

void Script::save_and_print() {
    const std::string answers = std::exchange(answers_, {});
    if (places_ahead_.empty()) {
        site_.flush();
    } else if (save_) {
        save_->flush();  // the site would wait for the lines ahead
    }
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
