#include "edit/recipe_layers.h"

#include "store/recipe_fields.h"

namespace fieldstone::edit {
namespace {

/// One at a time, since a layer may hold a large file.
template <typename Visit>
void visit_layers_while(const store::Save& save, const store::Subject& field, store::StepId newest, Visit goes_on) {
    for (auto one = save.layers(field, newest, 1); !one.empty() && goes_on(one[0]) && one[0].step > 0;) {
        one = save.layers(field, one[0].step - 1, 1);
    }
}

void replay_field(const store::Save& save, const store::Subject& field, const store::Batch& batch,
                  store::RecipeRecord& recipe) {
    visit_layers_while(save, field, store::newest_step, [&](const store::StoredLayer& saved) {
        const auto changed = batch.layers.find({field, saved.step});
        const std::optional<store::StoredLayer> layer = changed != batch.layers.end() ? changed->second : saved;
        if (layer && !layer->is_undone) {
            store::set_field(recipe, field, *layer);
        }
        return !layer || layer->is_undone;
    });
}

}  // namespace

std::set<store::Subject> fields_set_by(const store::RecipeRecord& before, const Recipe& after) {
    const store::RecipeRecord record = store::RecipeRecord::of(after);
    std::set<store::Subject> fields = store::changed_fields(before, record);
    if (before.text != record.text) {
        const store::RecipeRecord as_written = store::RecipeRecord::of(Recipe::parse(record.text));
        if (as_written.seed == record.seed) {
            fields.emplace(store::seed_field);
        }
        for (const auto& [name, value] : as_written.parameters) {
            if (record.parameters.at(name) == value) {
                fields.insert(store::parameter_field(name));
            }
        }
    }
    return fields;
}

void add_field_layers(const store::Save& save, const std::set<store::Subject>& fields, const store::StoredLayer& row,
                      const store::RecipeRecord& after, store::Batch& batch) {
    const store::RecipeRecord before = save.recipe_record();
    for (const store::Subject& field : fields) {
        if (save.layers(field, store::newest_step, 1).empty()) {
            batch.layers[{field, 0}] = {.data = store::field_data(before, field)};
        }
        batch.layers[{field, row.step}].emplace(row).data = store::field_data(after, field);
    }
}

Recipe replayed_recipe(const store::Save& save, std::span<const store::Subject> fields, const store::Batch& batch) {
    const store::RecipeRecord present = save.recipe_record();
    store::RecipeRecord record = present;
    for (const store::Subject& field : fields) {
        replay_field(save, field, batch, record);
    }
    if (record.text != present.text) {  // which may use parameters and files that the present one does not
        for (const store::Subject& field : save.subjects_of("", store::Subject(store::any_field))) {
            if (!store::has_field(record, field)) {
                replay_field(save, field, batch, record);
            }
        }
    }
    Recipe recipe = store::RecipeRecord{record.text, record.seed, {}, record.assets}.read("recipe");
    for (const auto& [name, value] : record.parameters) {
        try {
            recipe.set(name, value);
        } catch (const Error&) {
            continue;  // the text's value holds
        }
    }
    return recipe;
}

void settle_field(const store::Save& save, const store::Subject& field, store::StepId step, store::Batch& batch) {
    std::optional<std::string> player;
    visit_layers_while(save, field, step, [&](const store::StoredLayer& layer) {
        if (layer.step == step) {
            player = layer.player;
        } else if (layer.step > 0 && layer.player == player) {
            batch.layers[{field, layer.step}] = std::nullopt;
            return false;  // when that one settled, it removed those before it
        }
        return player.has_value();
    });
}

}  // namespace fieldstone::edit
