#include "edit/editor.h"

#include <fmt/format.h>

#include "base/text.h"
#include "edit/clipboard.h"
#include "edit/import.h"
#include "edit/painting.h"

namespace fieldstone::edit {

Editor::Editor(std::shared_ptr<store::Save> save, std::string player, EditorOptions options)
    : save_(std::move(save)), player_(std::move(player)), options_(std::move(options)) {}

Outcome Editor::apply(const Command& command, Progress& progress, const Licence& licence) {
    if (!licence.may_build) {
        throw Error("a visitor may look but not build");
    }
    licence_ = licence;
    return std::visit([&](const auto& which) { return this->carry_out(which, progress); }, command);
}

Outcome Editor::roll_back(Progress& progress) {
    licence_ = {};
    Outcome whole;
    std::uint64_t steps = 0;
    std::string hindrance;
    try {
        for (; history().next_to_undo(); ++steps) {
            const Outcome outcome = carry_out(Undo(), progress);
            whole.changed.insert(whole.changed.end(), outcome.changed.begin(), outcome.changed.end());
            whole.recipe = outcome.recipe ? outcome.recipe : whole.recipe;
        }
    } catch (const Error& error) {
        hindrance = fmt::format("; the one before those stays: {}", error.what());
    }
    store::Batch batch;
    history().forget_undone(batch);
    save_->write(std::move(batch));
    whole.text = fmt::format("rollback: {} of {}{}", counted(steps, "step"), printable(player_), hindrance);
    return whole;
}

void Editor::require_licence(double chunks, bool changes_recipe) const {
    if (changes_recipe && !licence_.may_change_recipe) {
        throw Error("only an admin may change the recipe");
    }
    if (licence_.most_chunks < most_chunks && chunks > static_cast<double>(licence_.most_chunks)) {
        throw Error(fmt::format("that is too large: here a builder's command may touch {} of 32 x 32 x 32 blocks",
                                counted(licence_.most_chunks, "chunk")));
    }
}

Outcome Editor::carry_out(const Fill& fill, Progress& progress) {
    return draw(fill.box.min == fill.box.max ? "set" : "fill", stroke_of(fill), progress);
}

Outcome Editor::carry_out(const SetBlocks& change, Progress& progress) {
    return draw("set", stroke_of(change), progress);
}

Outcome Editor::carry_out(const Replace& replace, Progress& progress) {
    return draw("replace", stroke_of(replace, terrain()), progress);
}

Outcome Editor::carry_out(const Restore& restore, Progress& progress) {
    return draw("restore", stroke_of(restore), progress);
}

Outcome Editor::carry_out(const Sphere& sphere, Progress& progress) {
    return draw("sphere", stroke_of(sphere), progress);
}

Outcome Editor::carry_out(const Line& line, Progress& progress) {
    return draw("line", stroke_of(line), progress);
}

Outcome Editor::carry_out(const Sculpt& sculpt, Progress& progress) {
    const store::RecipeRecord world = save_->recipe_record();
    Recipe shape = Recipe::from_formula(sculpt.formula).with_assets(world.assets);
    shape.set_seed(world.seed);
    return draw("sculpt", stroke_of(sculpt, Terrain(shape, options_.simd)), progress);
}

Outcome Editor::carry_out(const Copy& copy, Progress& progress) {
    require_licence(Stacks(copy.box).chunks(), /*changes_recipe=*/false);
    store::Batch batch;
    batch.clipboards[player_] = Clipboard::copy(copy.box, terrain(), *save_, options_.threads, progress).stored();
    save_->write(std::move(batch));
    return {"copy: " + counted(static_cast<std::uint64_t>(volume_of(copy.box)), "block")};
}

Outcome Editor::carry_out(const Paste& paste, Progress& progress) {
    const std::optional<std::string> stored = save_->clipboard(player_);
    if (!stored) {
        throw Error("there is nothing to paste; use 'copy' first");
    }
    Clipboard clipboard;
    try {
        clipboard = Clipboard::from_stored(*stored);
    } catch (const Error& error) {
        throw Error(fmt::format("the clipboard is damaged: {}; copy again", error.what()));
    }
    return draw("paste", stroke_of(paste, std::move(clipboard), save_->codec()), progress);
}

Outcome Editor::carry_out(const Import& import, Progress& progress) {
    Outcome outcome = draw("import", stroke_of(import), progress);
    outcome.text += " in " + to_text(placed_box(import));
    return outcome;
}

Outcome Editor::carry_out(const SetRecipe& change, Progress& /*progress*/) {
    return change_recipe("recipe", shortened(change.recipe.name(), 80), change.recipe);
}

Outcome Editor::carry_out(const SetSeed& change, Progress& /*progress*/) {
    Recipe recipe = save_->recipe();
    recipe.set_seed(change.seed);
    return change_recipe("seed", std::to_string(change.seed), recipe);
}

Outcome Editor::carry_out(const SetParameter& change, Progress& /*progress*/) {
    Recipe recipe = save_->recipe();
    recipe.set(change.name, change.value);
    return change_recipe("param", printable(change.name + " = " + change.value), recipe);
}

Outcome Editor::carry_out(const Undo& /*undo*/, Progress& progress) {
    if (const std::optional<store::StepId> id = history().next_to_undo()) {
        return replay(*id, /*is_undo=*/true, progress);
    }
    throw Error("there is nothing to undo");
}

Outcome Editor::carry_out(const Redo& /*redo*/, Progress& progress) {
    if (const std::optional<store::StepId> id = history().next_to_redo()) {
        return replay(*id, /*is_undo=*/false, progress);
    }
    throw Error("there is nothing to redo");
}

Outcome Editor::draw(const std::string& label, const Stroke& stroke, Progress& progress) {
    require_licence(static_cast<double>(stroke.chunks()), /*changes_recipe=*/false);
    Painting painting = paint(stroke, *save_, options_.threads, progress);
    Outcome outcome{fmt::format("{}: {}", label, counted(painting.blocks, "block"))};
    if (painting.damaged_chunks > 0) {
        outcome.text += "; gave up " + counted(painting.damaged_chunks, "damaged chunk");
    }
    Step step{std::move(painting.changes)};
    store::Batch batch;
    history().add(label, step, batch);
    for (ChunkChange& change : step.chunks) {
        outcome.changed.push_back(change.position);
        batch.chunks.emplace_hint(batch.chunks.end(), change.position, std::move(change.after));
    }
    save_->write(std::move(batch));
    return outcome;
}

Outcome Editor::change_recipe(const std::string& label, const std::string& text, const Recipe& recipe) {
    require_licence(0, /*changes_recipe=*/true);
    std::ignore = Terrain(recipe, options_.simd);  // a save never holds a recipe that does not compile
    const store::RecipeRecord record = store::RecipeRecord::of(recipe);
    store::Batch batch{.recipe = record};
    history().add(label, {.recipe = {{save_->recipe_record(), record}}}, batch);
    save_->write(std::move(batch));
    return {.text = fmt::format("{}: {}", label, text), .recipe = recipe};
}

/// What other players have changed since the step stays as they left it.
Outcome Editor::replay(store::StepId id, bool is_undo, Progress& progress) {
    Step step = history().read(id);
    require_licence(static_cast<double>(step.chunks.size()), step.recipe.has_value());
    if (is_undo) {
        step.reverse();
    }
    Outcome outcome{fmt::format("{}: {}", is_undo ? "undo" : "redo", printable(history().label(id)))};
    store::Batch batch;
    progress.expect(step.chunks.size());
    std::vector<store::StoredChunk> present;
    Stack looked_up{{}, -1};
    for (const ChunkChange& change : step.chunks) {
        progress.advance();
        if (!looked_up.contains(change.position)) {
            looked_up = {change.position, change.position.y + Stacks::tallest - 1};
            present = save_->stored_in(looked_up);
        }
        const auto found = std::ranges::find(present, change.position, &store::StoredChunk::position);
        if (found != present.end() && !found->damage.empty()) {
            throw Error(found->damage);
        }
        outcome.changed.push_back(change.position);
        batch.chunks.emplace_hint(batch.chunks.end(), change.position,
                                  rebased(change, found == present.end() ? "" : found->packed, save_->codec()));
    }
    if (step.recipe && step.recipe->before == save_->recipe_record()) {
        step.recipe->after.assets.fill_in(save_->recipe_record().assets);  // a step has only the files that it changed
        const Recipe recipe = step.recipe->after.read("recipe");
        step.recipe->after.assets = recipe.assets();
        outcome.recipe = recipe;
        batch.recipe = step.recipe->after;
    }
    history().mark(id, is_undo, batch);
    save_->write(std::move(batch));
    return outcome;
}

History& Editor::history() {
    return history_ ? *history_ : history_.emplace(*save_, player_);
}

}  // namespace fieldstone::edit
