#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "base/logging.h"
#include "base/text.h"
#include "cli/progress_watcher.h"
#include "cli/script.h"
#include "edit/clock.h"
#include "edit/command_text.h"
#include "edit/editor.h"
#include "store/origins.h"

namespace fieldstone::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Commands that are at hand are made durable together, since waiting for the disk takes far longer than most do.
constexpr std::chrono::milliseconds longest_group{50};

/// Whether a command may take long or fill the disk, so that the answers to those before it should not wait for it.
bool may_be_large(const edit::Command& command) {
    constexpr double many_blocks = 1e6;
    return std::visit(
        [](const auto& which) {
            if constexpr (requires { which.box; }) {
                return volume_of(which.box) > many_blocks;
            } else if constexpr (requires { which.radius; }) {
                return 8 * which.radius * which.radius * which.radius > many_blocks;
            } else {
                return false;
            }
        },
        command);
}

/// As a shell takes it.
std::string as_argument(const std::filesystem::path& file) {
    const std::string path = printable(file.string());
    return path.find_first_of(" &;()'") == std::string::npos ? path : '"' + path + '"';
}

class SaveScript final : public Script {
public:
    explicit SaveScript(const WorldArguments& world)
        : world_(world), open_(world.open_to_write()), editor_(save_, world.player(), {world.simd(), world.threads()}) {
        if (!has_file_) {
            std::ignore = world.compile(open_.recipe);
            earlier_save_ = world.earlier_save(open_.recipe);
        } else if (store::RecipeRecord::of(open_.recipe) != save_->recipe_record()) {
            save_->hold_back();
            apply(edit::SetRecipe{open_.recipe});
        }
    }

    void run(std::string_view line, const std::string& place) override {
        if (edit::command_name(line) == "help") {
            answers_ += at_place(place, [&] { return edit::help_text(line, edit::building_usages()); }) + "\nok help\n";
        } else if (edit::is_clock_command(line)) {
            answers_ += "ok " + at_place(place, [&] { return set_clock(line); }) + '\n';
        } else {
            run(at_place(place, [&] { return edit::parse_command(line); }), place);
        }
        keep_options();
    }

    void run(const edit::Command& command, const std::string& place) override {
        if (may_be_large(command)) {
            answer();
        }
        group_start_ = answers_.empty() ? Clock::now() : group_start_;
        answers_ += "ok " + at_place(place, [&] { return apply(command); }) + '\n';
        save_->keep();
    }

    [[nodiscard]] bool is_due() const override { return Clock::now() - group_start_ > longest_group; }

    void answer() override {
        const std::string answers = std::exchange(answers_, {});
        save_->flush();
        if (const auto file = save_->status().file; file && !std::exchange(has_file_, true)) {
            store::remember_origin(*save_, open_.recipe, world_.file());
            log(LogLevel::info, "this world now has a save; to go on with it, run: fieldstone edit {}",
                as_argument(*file));
            if (earlier_save_) {
                log(LogLevel::info, "what was built in it before is in another; for that, run: fieldstone edit {}",
                    as_argument(*earlier_save_));
            }
        }
        print_answers(answers);
    }

    void finish() override {
        keep_options();
        answer();
    }

private:
    /// Returns what it did.
    std::string apply(const edit::Command& command) {
        return watcher_.watch([&](Progress& progress) { return editor_.apply(command, progress).text; });
    }

    void keep_options() {
        if (has_file_) {
            save_->keep();
        }
    }

    /// A line that only asks for the time or the season writes nothing.
    std::string set_clock(std::string_view line) {
        edit::Clock clock = edit::saved_clock(*save_);
        const store::Batch before = clock.record();
        std::string text = edit::run_clock_command(line, clock);
        if (clock.record().settings != before.settings) {
            save_->write(clock.record());
            save_->keep();
        }
        return text;
    }

    const WorldArguments& world_;
    OpenWorld open_;
    std::shared_ptr<store::Save> save_ = open_.save;
    edit::Editor editor_;
    ProgressWatcher watcher_;
    bool has_file_ = save_->status().file.has_value();
    std::optional<std::filesystem::path> earlier_save_;
    std::string answers_;
    Clock::time_point group_start_;
};

}  // namespace

std::unique_ptr<Script> make_save_script(const WorldArguments& world) {
    return std::make_unique<SaveScript>(world);
}

void print_answers(const std::string& answers) {
    if (std::fputs(answers.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
        throw Error(fmt::format("cannot write the answers: {}; the commands so far are saved", std::strerror(errno)));
    }
}

}  // namespace fieldstone::cli
