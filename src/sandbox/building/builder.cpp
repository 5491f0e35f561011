#include "sandbox/building/builder.h"

#include <fmt/format.h>

#include "base/boxes.h"
#include "base/files/files.h"
#include "base/text.h"
#include "commands/parsing.h"
#include "formats/file_formats.h"

namespace fieldstone::sandbox {
namespace {

constexpr double seconds_before_progress = 0.25;

/// Whether the numbers before a file's name are meant as a box, rather than as the start of that name.
bool is_box(std::string_view numbers) {
    const std::size_t first_corner = commands::spaced_position_length(numbers);
    return numbers.find(':') != std::string_view::npos ||
           (first_corner > 0 && commands::spaced_position_length(numbers.substr(first_corner)) > 0);
}

/// Leaves the file's name in `arguments`.
ModelOptions take_model_options(std::string_view& arguments) {
    ModelOptions options;
    while (true) {
        const std::string word = lower_case(arguments.substr(0, arguments.find_first_of(" \t")));
        const std::string_view numbers = arguments.substr(0, arguments.find_first_not_of("0123456789+-,: \t"));
        if (word == "skip-damaged") {
            options.skips_damage = true;
            arguments = commands::arguments_in(arguments);
        } else if (is_box(numbers)) {
            CommandArguments words(arguments);
            options.box = words.box();
            arguments = words.unread();
        } else {
            return options;
        }
    }
}

}  // namespace

Builder::Builder(Site& site, const World& world, Gameplay& gameplay, LiveRecipe& recipe, RecipeFile& file,
                 Multiplayer& multiplayer, Transcript& transcript)
    : site_(site),
      world_(world),
      gameplay_(gameplay),
      recipe_(recipe),
      file_(file),
      multiplayer_(multiplayer),
      transcript_(transcript),
      recipe_steps_(recipe, site) {
    site_.on_notice(transcript_.listener());
    site_.on_recipe([this](const Recipe& latest) { follow(latest); });
    add_commands();
}

/// The game's commands take the place of any that a server offers under the same names.
void Builder::add_commands() {
    CommandTable& table = site_.commands();
    const auto add = [&](std::string name, std::string arguments, std::string help, auto handler,
                         std::function<std::vector<std::string>()> completions = {}) {
        table.remove(name);
        table.add({std::move(name), std::move(arguments), std::move(help), PlayerRole::visitor,
                   std::bind_front(handler, this), std::move(completions)});
    };
    add("select", "[BOX|none]", "Selects a box for commands that leave theirs out", &Builder::select);
    add("import", "[BOX] [skip-damaged] FILE",
        "Shows a " + formats::readable_extensions() + " model, or a box of a Minecraft world, to be placed",
        &Builder::import_model);
    add("export", "[BOX] [OPTION...] FILE",
        fmt::format("Writes a box, the selection or a whole shape as {}. The options are {}",
                    formats::writable_extensions(), comma_separated(export_words(/*with_values=*/true))),
        &Builder::export_box, export_completions);
    multiplayer_.add_commands_to(table);
}

void Builder::update(const Actions& actions, double seconds) {
    transcript_.pass(seconds);
    busy_seconds_ = site_.is_idle() && !exporter_.is_busy() && !placer_.is_loading() ? 0 : busy_seconds_ + seconds;
    for (const Action& action : actions.events) {
        obey(action.kind);
    }
    for (const BlockPos position : gameplay_.take_used()) {
        use(position);
    }
    site_.update();
    placer_.update(seconds);
    clipboards_.update();
    exporter_.report_to(transcript_);
    recipe_steps_.update(actions.gesture, seconds);
}

void Builder::obey(Action::Kind action) {
    switch (action) {
        case Action::Kind::undo: submit("undo"); return;
        case Action::Kind::redo: submit("redo"); return;
        case Action::Kind::mark_first_corner: selection_.first = aimed_block(); return;
        case Action::Kind::mark_second_corner: selection_.second = aimed_block(); return;
        case Action::Kind::clear_selection: selection_ = {}; return;
        case Action::Kind::paste: placer_.load_clipboard(); return;
        default: return;
    }
}

void Builder::use(BlockPos position) {
    const auto on_result = [this](const CommandResult& result) {
        if (result.has_failed()) {
            transcript_.listener()(result);
        }
    };
    try {
        site_.submit("use " + to_text(position), on_result);
    } catch (const Error& error) {
        transcript_.add(Transcript::Kind::failure, error.what());
    }
}

bool Builder::run(std::string_view line) {
    line = trimmed(line);
    line.remove_prefix(std::min(line.find_first_not_of('/'), line.size()));  // the transcript shows its own
    transcript_.add(Transcript::Kind::command, line);
    return submit(line);
}

bool Builder::submit(std::string_view line, std::function<void()> on_done) {
    end_gesture();
    const auto on_result = [this, on_done = std::move(on_done)](const CommandResult& result) {
        if (!result.text.empty()) {  // `import` and `export` report by themselves
            transcript_.listener()(result);
        }
        if (on_done && !result.has_failed()) {
            on_done();
        }
    };
    try {
        site_.submit(line, on_result, surroundings());
        site_.update();
        return true;
    } catch (const Error& error) {
        transcript_.add(Transcript::Kind::failure, error.what());
        return false;
    }
}

bool Builder::chat(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with('/')) {
        return run(line);
    }
    try {
        multiplayer_.say(line);
        return true;
    } catch (const Error& error) {
        transcript_.add(Transcript::Kind::failure, error.what());
        return false;
    }
}

std::string Builder::select(CommandCall& call) {
    CommandArguments words(commands::arguments_in(call.line), {.here = call.caller.surroundings.here});
    words.allow_comment();
    if (lower_case(words.peek()) == "none") {
        std::ignore = words.word("none");
        words.finish();
        selection_ = {};
    } else if (!words.is_at_end()) {
        if (!words.has_position_next()) {
            throw Error(in_quotes(words.peek()) + " is not a box; write select 0,0,0:9,9,9 or select none");
        }
        const auto [first, second] = words.two_positions();
        words.finish();
        selection_ = {first, second};
    }
    const std::optional<Box> box = selection_.box();
    return box ? fmt::format("select: {}, {}", to_text(*box), size_text(*box)) : "select: nothing";
}

std::string Builder::import_model(CommandCall& call) {
    std::string_view file = commands::arguments_in(call.line);
    std::error_code ignored;
    const ModelOptions options = std::filesystem::exists(file, ignored) ? ModelOptions() : take_model_options(file);
    if (file.empty()) {
        throw Error("a file is missing; you can also drop one on the window");
    }
    placer_.load(std::filesystem::exists(file, ignored) ? file : typed_path(file, user_exports_folder(), ""), options);
    return "";
}

std::string Builder::export_box(CommandCall& call) {
    const ExportOrder order =
        parse_export(commands::arguments_in(call.line), {call.caller.surroundings.here, selection_.box()});
    exporter_.start(site_.region({}, world_.terrain()), order);
    return "";
}

/// A text in the Studio that does not compile is in no step of the history, so it goes to a file first.
void Builder::follow(const Recipe& recipe) {
    try {
        if (const auto kept = recipe_.text() != recipe_.recipe().text() ? file_.keep_unsaved_text() : std::nullopt) {
            transcript_.add(Transcript::Kind::answer, "what you typed in the Studio is kept in " + kept->string());
        }
    } catch (const Error& error) {
        transcript_.add(Transcript::Kind::failure, error.what());
    }
    recipe_steps_.follow(recipe);
}

std::optional<double> Builder::progress() const {
    if (busy_seconds_ <= seconds_before_progress) {
        return std::nullopt;
    }
    if (placer_.is_loading()) {
        return placer_.loading_progress();
    }
    return exporter_.is_busy() ? exporter_.progress() : site_.progress();
}

/// It stops the work whose progress shows.
void Builder::cancel() {
    if (placer_.is_loading()) {
        placer_.cancel_loading();
    } else if (exporter_.is_busy()) {
        exporter_.cancel();
    } else {
        site_.cancel();
    }
}

void Builder::finish() {
    end_gesture();
    const bool is_answered = site_.finish(patience_seconds);
    site_.update();
    clipboards_.finish();
    if (!is_answered) {
        transcript_.add(Transcript::Kind::failure, "the server has not confirmed the latest changes");
    }
}

BlockPos Builder::aimed_block() const {
    const Player& player = gameplay_.player();
    const std::optional<RayHit> hit = cast_ray(world_, {gameplay_.eye(), gameplay_.aim()}, world_.view());
    return hit ? hit->position : block_containing(player.body.feet);
}

Surroundings Builder::surroundings() const {
    return {block_containing(gameplay_.player().body.feet), selection_.box()};
}

}  // namespace fieldstone::sandbox
