#pragma once

// The history of a save's recipe. Each field has the value of its newest layer that is not undone. The functions put
// their changes into a batch, for a command that has locked the recipe. They throw `Error`.

#include "store/save.h"

namespace fieldstone::edit {

/// The fields that a change sets: those that differ, and with a new text also the values that are that text's own.
[[nodiscard]] std::set<store::Subject> fields_set_by(const store::RecipeRecord& before, const Recipe& after);

/// Gives each of some fields a layer like `row`, with the value that it has `after`.
void add_field_layers(const store::Save& save, const std::set<store::Subject>& fields, const store::StoredLayer& row,
                      const store::RecipeRecord& after, store::Batch& batch);

/// The recipe as the batch leaves the layers of some fields. A value that its text does not allow is left out.
[[nodiscard]] Recipe replayed_recipe(const store::Save& save, std::span<const store::Subject> fields,
                                     const store::Batch& batch);

/// For a step that can no longer be undone: its player's earlier layers of the field can never show again.
void settle_field(const store::Save& save, const store::Subject& field, store::StepId step, store::Batch& batch);

}  // namespace fieldstone::edit
