#pragma once

#include "sandbox/building/kept_clipboards.h"
#include "sandbox/building/placer.h"
#include "sandbox/building/selection.h"
#include "sandbox/exporting/exporter.h"
#include "sandbox/multiplayer/multiplayer.h"
#include "sandbox/recipe/recipe_file.h"
#include "sandbox/recipe/recipe_steps.h"

namespace fieldstone::sandbox {

/// A player's building tools: typed commands, the selection, undo and redo, import and export.
class Builder {
public:
    /// When the player leaves, a command that takes longer than this is cancelled.
    static constexpr double patience_seconds = 2;

    /// All of these must outlive it. It adds the game's commands to the site, and takes the site's listeners.
    Builder(Site& site, const World& world, Gameplay& gameplay, LiveRecipe& recipe, RecipeFile& file,
            Multiplayer& multiplayer, Transcript& transcript);

    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    /// Obeys the actions that are its own, and answers the commands that have ended. Call it every frame.
    void update(const Actions& actions, double seconds);

    /// Starts a typed command; its answer comes in the transcript. Returns false if the line was refused.
    bool run(std::string_view line);

    /// The same for a line that was not typed, and so is not shown. `on_done` is called if it succeeds.
    bool submit(std::string_view line, std::function<void()> on_done = {});

    /// Says a line to the other players, or runs it if it starts with a slash. Returns false if it was refused.
    bool chat(std::string_view line);

    /// Makes a step of any change of recipe so far, apart from those that follow.
    void end_gesture() { recipe_steps_.end_gesture(); }

    /// From 0 to 1, once a command has run for long enough to be worth showing.
    [[nodiscard]] std::optional<double> progress() const;
    void cancel();

    /// Waits until every command has ended, and cancels those that take long. A server gets only a few seconds.
    void finish();

    [[nodiscard]] const CommandTable& commands() const { return site_.commands(); }
    [[nodiscard]] Placer& placer() { return placer_; }
    [[nodiscard]] KeptClipboards& clipboards() { return clipboards_; }
    [[nodiscard]] Selection& selection() { return selection_; }
    [[nodiscard]] Exporter& exporter() { return exporter_; }
    [[nodiscard]] Transcript& transcript() const { return transcript_; }

private:
    void obey(Action::Kind action);

    /// Opens or closes a door, a gate or a trapdoor. Only a failure comes in the transcript.
    void use(BlockPos position);

    void follow(const Recipe& recipe);

    // The game's commands.
    void add_commands();
    std::string select(CommandCall& call);
    std::string import_model(CommandCall& call);
    std::string export_box(CommandCall& call);

    /// The solid block under the crosshair, among the loaded ones; failing that, where the player is.
    [[nodiscard]] BlockPos aimed_block() const;
    [[nodiscard]] Surroundings surroundings() const;

    Site& site_;
    const World& world_;
    Gameplay& gameplay_;
    LiveRecipe& recipe_;
    RecipeFile& file_;
    Multiplayer& multiplayer_;
    Transcript& transcript_;
    RecipeSteps recipe_steps_;
    Selection selection_;
    Placer placer_{site_, world_, gameplay_, transcript_};
    KeptClipboards clipboards_{site_, placer_, transcript_, store::user_clipboards_folder()};
    Exporter exporter_;
    double busy_seconds_ = 0;
};

}  // namespace fieldstone::sandbox
