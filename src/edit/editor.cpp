#include "edit/editor.h"

#include <utility>

#include <fmt/format.h>

#include "base/logging.h"
#include "base/text.h"
#include "commands/roles.h"
#include "edit/clipboard.h"
#include "edit/clock.h"
#include "edit/drawing/drawing.h"
#include "edit/history/recipe_layers.h"
#include "edit/import.h"
#include "store/recipe_fields.h"

namespace fieldstone::edit {

Editor::Editor(std::shared_ptr<store::Save> save, std::string player, EditorOptions options,
               std::shared_ptr<AreaLocks> locks, std::shared_ptr<LatestTerrain> latest_terrain)
    : save_(std::move(save)),
      player_(std::move(player)),
      options_(std::move(options)),
      locks_(std::move(locks)),
      latest_terrain_(std::move(latest_terrain)) {}

Outcome Editor::apply(const Operation& operation, Progress& progress, const Permissions& permissions) {
    commands::require_role(permissions.role,
                           std::holds_alternative<Use>(operation) ? PlayerRole::visitor : PlayerRole::builder);
    permissions_ = permissions;
    return std::visit(
        [&](const auto& which) {
            if constexpr (requires { this->carry_out(which, progress); }) {
                return this->carry_out(which, progress);
            } else {
                const Drawing drawing = drawing_of(operation, stroke_context()).value();
                return draw(std::string(drawing.label), drawing.stroke, progress);
            }
        },
        operation);
}

Outcome Editor::roll_back(Progress& progress) {
    const Footprint footprint = Footprint::of(save_->subjects_of(player_));
    Outcome outcome{.lock = locks_->lock(footprint.area(), progress)};
    Replay replay = replay_without(*save_, footprint, player_, options_.threads, progress);
    std::string remarks;
    try {
        if (replay.recipe) {
            put_recipe(*replay.recipe, replay.batch, outcome);
        }
    } catch (const Error&) {
        remarks = "; the recipe stays, since it would have a fault without their changes";
    }
    if (replay.damaged_chunks > 0) {
        remarks += fmt::format("; left {}, see 'fieldstone check'", counted(replay.damaged_chunks, "damaged chunk"));
    }
    const std::uint64_t steps = history().clear(replay.batch);
    outcome.text = fmt::format("rollback: {} of {}{}", counted(steps, "step"), printable(player_), remarks);
    write(std::move(replay.batch), outcome);
    return outcome;
}

void Editor::require_permissions(double chunks, bool changes_recipe) const {
    if (changes_recipe) {
        commands::require_role(permissions_.role, PlayerRole::admin, "change the recipe");
    }
    if (permissions_.most_chunks < most_chunks && chunks > static_cast<double>(permissions_.most_chunks)) {
        throw Error(fmt::format("that is too large: here a builder's command may touch {} of 32 x 32 x 32 blocks",
                                counted(permissions_.most_chunks, "chunk")));
    }
}

StrokeContext Editor::stroke_context() const {
    return {
        .edits = save_,
        .terrain = [this] { return terrain(); },
        .shape = [this](std::string_view formula) { return Terrain(save_->recipe().shape(formula), options_.simd); },
        .clipboard = [this] { return clipboard_import(*save_, player_); },
        .threads = options_.threads};
}

/// Compiling again names the fault of a recipe that does not compile.
Terrain Editor::terrain() const {
    const std::optional<Terrain> kept = kept_terrain();
    return kept ? *kept : Terrain(save_->recipe(), options_.simd);
}

Outcome Editor::carry_out(const Copy& copy, Progress& progress) {
    require_permissions(Stacks(copy.box).chunks(), /*changes_recipe=*/false);
    const AreaLocks::Lock lock = locks_->lock({checked_stacks(copy.box)}, progress);
    store::Batch batch;
    batch.clipboards[player_] =
        Clipboard::copy(copy.box, terrain(), *save_, save_->codec(), options_.threads, progress).stored();
    save_->write(std::move(batch));
    return {"copy: " + counted(static_cast<std::uint64_t>(volume_of(copy.box)), "block")};
}

Outcome Editor::carry_out(const SetClipboard& change, Progress& progress) {
    require_permissions(Stacks(change.model.box).chunks(), /*changes_recipe=*/false);
    store::Batch batch;
    batch.clipboards[player_] = Clipboard::of(change.model, save_->codec(), options_.threads, progress).stored();
    save_->write(std::move(batch));
    return {"clipboard: " + counted(static_cast<std::uint64_t>(volume_of(change.model.box)), "block")};
}

Outcome Editor::carry_out(const Paste& paste, Progress& progress) {
    Clipboard clipboard = read_clipboard(save_->clipboard(player_));
    return draw("paste", stroke_of(paste, std::move(clipboard), save_->codec()), progress);
}

Outcome Editor::carry_out(const Import& import, Progress& progress) {
    Outcome outcome = draw(import.is_bulk_write ? "write" : "import", stroke_of(import), progress);
    outcome.text += " in " + to_text(placed_box(import));
    return outcome;
}

Outcome Editor::carry_out(const SetRecipe& change, Progress& progress) {
    const Recipe& next = change.recipe;
    std::string remark;
    const auto set = [&](Recipe& recipe) {
        const Recipe before = std::exchange(recipe, change.keeps_values ? next.with_values_of(recipe) : next);
        if (change.keeps_values && recipe.seed() != before.seed() &&
            before.seed() != Recipe::parse(before.text()).seed()) {
            remark = fmt::format("; its text has the seed {}, which replaces {}", recipe.seed(), before.seed());
        }
    };
    Outcome outcome = change_recipe("recipe", shortened(next.name(), 80), change.keeps_values ? store::text_field : "",
                                    set, progress);
    outcome.text += remark;
    return outcome;
}

Outcome Editor::carry_out(const SetSeed& change, Progress& progress) {
    const auto set = [&](Recipe& recipe) { recipe.set_seed(change.seed); };
    return change_recipe("seed", std::to_string(change.seed), store::seed_field, set, progress);
}

Outcome Editor::carry_out(const SetParameter& change, Progress& progress) {
    const auto set = [&](Recipe& recipe) { recipe.set(change.name, change.value); };
    return change_recipe("param", printable(change.name + " = " + change.value), store::parameter_field(change.name),
                         set, progress);
}

Outcome Editor::carry_out(const Undo& /*undo*/, Progress& progress) {
    if (const std::optional<store::StepId> id = history().next_to_undo()) {
        return set_undone(*id, /*is_undone=*/true, progress);
    }
    throw Error("there is nothing to undo");
}

Outcome Editor::carry_out(const Redo& /*redo*/, Progress& progress) {
    if (const std::optional<store::StepId> id = history().next_to_redo()) {
        return set_undone(*id, /*is_undone=*/false, progress);
    }
    throw Error("there is nothing to redo");
}

Outcome Editor::carry_out(const SetClock& change, Progress& /*progress*/) const {
    require_may_set_clock(permissions_.role, change);
    return {.clock = change};
}

Outcome Editor::change_recipe(const std::string& label, const std::string& text, std::string_view field,
                              const std::function<void(Recipe&)>& change, Progress& progress) {
    require_permissions(0, /*changes_recipe=*/true);
    Outcome outcome{.text = fmt::format("{}: {}", label, text), .lock = locks_->lock({.has_recipe = true}, progress)};
    Recipe recipe = save_->recipe();
    change(recipe);
    store::Batch batch;
    put_recipe(recipe, batch, outcome);
    const store::StoredLayer row{save_->new_step(), player_};
    add_recipe_layers(*save_, store::RecipeRecord::of(recipe), field, row, batch);
    history().add(row.step, label, batch);
    write(std::move(batch), outcome);
    settle_old_steps(outcome.lock);
    return outcome;
}

Outcome Editor::set_undone(store::StepId id, bool is_undone, Progress& progress) {
    const Footprint footprint = Footprint::of(history().subjects(id));
    require_permissions(static_cast<double>(footprint.chunks.size()), !footprint.fields.empty());
    Outcome outcome{.text = fmt::format("{}: {}", is_undone ? "undo" : "redo", printable(history().label(id))),
                    .lock = locks_->lock(footprint.area(), progress)};
    Replay replay = replay_with_undone(*save_, footprint, id, is_undone, options_.threads, progress);
    if (replay.recipe) {
        put_recipe(*replay.recipe, replay.batch, outcome);
    }
    history().mark(id, is_undone, replay.batch);
    write(std::move(replay.batch), outcome);
    return outcome;
}

/// A save never holds a recipe that does not compile.
void Editor::put_recipe(const Recipe& recipe, store::Batch& batch, Outcome& outcome) const {
    std::ignore = Terrain(recipe, options_.simd);
    batch.recipe = store::RecipeRecord::of(recipe);
    outcome.recipe = recipe;
}

void Editor::write(store::Batch batch, Outcome& outcome) {
    for (const auto& [position, edits] : batch.chunks) {
        outcome.changed.push_back(position);
    }
    save_->write(std::move(batch));
}

/// Settling waits for nobody: a step whose area is in use settles another time.
void Editor::settle_old_steps(const AreaLocks::Lock& own) {
    const std::vector<store::StepId> steps = history().steps_to_settle();
    if (steps.size() > 1 && settle(steps, own)) {
        return;
    }
    for (const store::StepId& id : steps) {
        if (!settle({&id, 1}, own)) {
            return;
        }
    }
}

bool Editor::settle(std::span<const store::StepId> steps, const AreaLocks::Lock& own) {
    store::Batch batch;
    AreaLocks::Lock lock;
    try {
        const auto burst = save_->burst();
        std::set<store::Subject> subjects;
        for (const store::StepId id : steps) {
            std::ranges::move(history().subjects(id), std::inserter(subjects, subjects.end()));
        }
        const Footprint footprint = Footprint::of(subjects);
        lock = steps.size() == 1 || footprint.fields.empty() ? locks_->try_lock(footprint.area(), own) : nullptr;
        if (!lock) {
            return false;
        }
        batch = settle_steps(*save_, footprint, steps, options_.threads);
    } catch (const Error& error) {
        if (steps.size() > 1) {
            return false;
        }
        log_line(LogLevel::warning, error.what());  // its layers stay as they are, which only takes more room
    }
    std::ranges::for_each(steps, [&](store::StepId id) { history().remove(id, batch); });
    save_->write(std::move(batch));
    return true;
}

History& Editor::history() {
    return history_ ? *history_ : history_.emplace(*save_, player_, options_.undo_steps);
}

}  // namespace fieldstone::edit
