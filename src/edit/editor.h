#pragma once

#include "edit/block_steps.h"
#include "edit/drawing/stroke_context.h"
#include "edit/history/history.h"
#include "edit/history/step_replay.h"
#include "edit/latest_terrain.h"
#include "edit/painting.h"
#include "fieldstone/command.h"

namespace fieldstone::edit {

struct EditorOptions {
    std::string simd = "auto";
    int threads = 0;  ///< for large commands; 0 for one on each processor
    std::size_t undo_steps = History::most_steps;
};

/// What a player may do.
struct Permissions {
    PlayerRole role = PlayerRole::admin;
    std::uint64_t most_chunks = edit::most_chunks;  ///< the most that one operation may touch
};

/// What a command did.
struct Outcome {
    std::string text;  ///< "fill: 4,096 blocks"
    std::vector<ChunkPos> changed;
    /// The blocks that have joined or opened; nothing if there are too many to list.
    std::optional<std::vector<PlacedBlock>> restated{std::in_place};
    std::optional<Recipe> recipe;   ///< the new recipe, if it has changed
    std::optional<SetClock> clock;  ///< a change that the authority makes and answers
    AreaLocks::Lock lock;           ///< keep it until others have been told, so that they hear in the right order
};

/// Carries out one player's commands on a save. Each is worked out in full and then written as one batch, together
/// with its step of the history, so it happens whole or not at all. Editors of one save may work at the same time if
/// they share their locks, and each is another player's.
class Editor {
public:
    Editor(std::shared_ptr<store::Save> save, std::string player, EditorOptions options = {},
           std::shared_ptr<AreaLocks> locks = std::make_shared<AreaLocks>(),
           std::shared_ptr<LatestTerrain> latest_terrain = std::make_shared<LatestTerrain>());

    /// Does not wait for the save to make it durable. Throws `Error`, and then has changed nothing.
    Outcome apply(const Operation& operation, Progress& progress, const Permissions& permissions = {});

    /// Sets single blocks for a builder, each as a step of its own, but reads and writes each chunk once. It never
    /// waits for others. If a block needs more, as beside a fence or in a chunk that is locked or damaged, or if a
    /// large old step would settle, it changes nothing and returns no outcomes, and `apply` has to set them.
    [[nodiscard]] std::vector<Outcome> set_each(std::span<const PlacedBlock> blocks);

    /// Leaves the world as if this player had never built. It cannot be undone. Throws as `apply` does.
    Outcome roll_back(Progress& progress);

private:
    // All other operations are drawn as `drawing_of` says.
    Outcome carry_out(const Copy& copy, Progress& progress);
    Outcome carry_out(const Paste& paste, Progress& progress);
    Outcome carry_out(const Import& import, Progress& progress);
    Outcome carry_out(const SetRecipe& change, Progress& progress);
    Outcome carry_out(const SetSeed& change, Progress& progress);
    Outcome carry_out(const SetParameter& change, Progress& progress);
    Outcome carry_out(const ListSteps& /*list*/, Progress& /*progress*/) { return {history().listing()}; }
    Outcome carry_out(const Undo& undo, Progress& progress);
    Outcome carry_out(const Redo& redo, Progress& progress);
    Outcome carry_out(const SetClock& change, Progress& progress) const;
    Outcome carry_out(const Use& use, Progress& progress);
    Outcome carry_out(const SetClipboard& change, Progress& progress);

    /// A stroke that is worked out and not yet written.
    struct Draft {
        store::StepId step = 0;
        Painting painting;
        std::optional<std::vector<PlacedBlock>> restated{std::in_place};
    };

    Outcome draw(const std::string& label, const Stroke& stroke, Progress& progress);
    [[nodiscard]] Draft draft_of(const Stroke& stroke, Progress& progress) const;

    /// Drafts a stroke with the joints that it changes. For those, the lock widens to the stroke's border.
    [[nodiscard]] Draft joined_draft_of(const Stroke& stroke, AreaLocks::Lock& lock, Progress& progress) const;

    /// The steps for `set_each`, and the lock on their chunks. It returns no steps where that method declines.
    [[nodiscard]] std::vector<BlockStep> steps_for(std::span<const PlacedBlock> blocks, AreaLocks::Lock& lock);
    void commit(const std::string& label, Draft draft, Outcome& outcome);

    /// `change` turns the present recipe into the new one. The step sets `field` even if that has the value already.
    Outcome change_recipe(const std::string& label, const std::string& text, std::string_view field,
                          const std::function<void(Recipe&)>& change, Progress& progress);
    Outcome set_undone(store::StepId id, bool is_undone, Progress& progress);
    void put_recipe(const Recipe& recipe, store::Batch& batch, Outcome& outcome) const;
    void write(store::Batch batch, Outcome& outcome);
    void settle_old_steps(const AreaLocks::Lock& own);

    /// Returns false if the steps stay: their area is in use, or they are several that must settle one at a time.
    [[nodiscard]] bool settle(std::span<const store::StepId> steps, const AreaLocks::Lock& own);

    void require_permissions(double chunks, bool changes_recipe) const;
    [[nodiscard]] StrokeContext stroke_context() const;
    [[nodiscard]] Terrain terrain() const;
    [[nodiscard]] std::optional<Terrain> kept_terrain() const { return latest_terrain_->of(*save_, options_.simd); }
    [[nodiscard]] History& history();

    std::shared_ptr<store::Save> save_;
    std::string player_;
    EditorOptions options_;
    std::shared_ptr<AreaLocks> locks_;
    std::shared_ptr<LatestTerrain> latest_terrain_;
    Permissions permissions_;         ///< for the command that runs
    std::optional<History> history_;  ///< read when first needed, so that damage to it does not keep a save shut
};

}  // namespace fieldstone::edit
