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

class SaveScript final : public Script {
public:
    SaveScript(std::shared_ptr<store::Save> save, const WorldArguments& world)
        : save_(std::move(save)),
          editor_(save_, world.player(), {world.simd(), world.threads()}),
          has_file_(save_->status().file.has_value()) {}

    /// Returns what it did.
    std::string apply(const edit::Command& command) {
        std::string text = watcher_.watch([&](Progress& progress) { return editor_.apply(command, progress).text; });
        save_->keep();
        return text;
    }

    void run(std::string_view line, const std::string& place) override {
        if (edit::command_name(line) == "help") {
            answers_ += at_place(place, [&] { return edit::help_text(line, edit::building_usages()); }) + "\nok help\n";
            return;
        }
        if (edit::is_clock_command(line)) {
            answers_ += "ok " + at_place(place, [&] { return set_clock(line); }) + '\n';
            return;
        }
        run(at_place(place, [&] { return edit::parse_command(line); }), place);
    }

    void run(const edit::Command& command, const std::string& place) override {
        if (may_be_large(command)) {
            answer();
        }
        group_start_ = answers_.empty() ? Clock::now() : group_start_;
        answers_ += "ok " + at_place(place, [&] { return apply(command); }) + '\n';
    }

    [[nodiscard]] bool is_due() const override { return Clock::now() - group_start_ > longest_group; }

    void answer() override {
        const std::string answers = std::exchange(answers_, {});
        save_->flush();
        if (const auto file = save_->status().file; file && !std::exchange(has_file_, true)) {
            log(LogLevel::info, "this world had no save, so it now has one: {}", printable(file->string()));
        }
        print_answers(answers);
    }

private:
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

    std::shared_ptr<store::Save> save_;
    edit::Editor editor_;
    ProgressWatcher watcher_;
    bool has_file_;
    std::string answers_;
    Clock::time_point group_start_;
};

}  // namespace

std::unique_ptr<Script> make_save_script(const WorldArguments& world) {
    const OpenWorld open = world.open_to_write();
    auto script = std::make_unique<SaveScript>(open.save, world);
    if (!world.is_save()) {
        std::ignore = world.compile(open.recipe);
    } else if (store::RecipeRecord::of(open.recipe) != open.save->recipe_record()) {
        script->apply(edit::SetRecipe{open.recipe});
    }
    return script;
}

void print_answers(const std::string& answers) {
    if (std::fputs(answers.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
        throw Error(fmt::format("cannot write the answers: {}; the commands so far are saved", std::strerror(errno)));
    }
}

}  // namespace fieldstone::cli
