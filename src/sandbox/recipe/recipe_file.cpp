#include "sandbox/recipe/recipe_file.h"

#include "base/files/files.h"
#include "base/logging.h"
#include "base/text.h"
#include "recipe/asset_copying.h"
#include "recipe/asset_gathering.h"
#include "recipe/heightmap_recipe.h"

namespace fieldstone::sandbox {

std::filesystem::path user_recipes_folder() {
    return user_data_folder() / "recipes";
}

RecipeFile::RecipeFile(LiveRecipe& recipe, const std::optional<std::filesystem::path>& file)
    : recipe_(recipe), saved_text_(recipe.text()) {
    if (file && !recipe::is_heightmap_file(*file)) {  // a heightmap's recipe has no file, and must not be saved over it
        watcher_.emplace(*file);
        watch_assets(recipe.recipe(), file->parent_path());
    }
}

void RecipeFile::watch_assets(const Recipe& recipe, const std::filesystem::path& folder) {
    for (const auto& [name, asset] : recipe.assets()) {
        asset_watchers_.try_emplace(name, folder / name);
    }
}

/// Only files that this player's own texts have named are watched, so another admin's recipe cannot have one read.
bool RecipeFile::reload_changed_assets() {
    if (const std::optional<std::filesystem::path>& folder = recipe_.recipe().spec().folder) {
        watch_assets(recipe_.recipe(), *folder);
    }
    recipe::Assets changed;
    for (auto& [name, watcher] : asset_watchers_) {
        if (watcher.has_changed() && recipe_.recipe().assets().contains(name)) {
            changed[name] = recipe::read_asset(watcher.file(), recipe::most_asset_bytes);
        }
    }
    recipe_.add_assets(changed);
    return !changed.empty();
}

std::optional<RecipeFile::Reload> RecipeFile::reload_if_changed() {
    if (!watcher_ || !watcher_->has_changed()) {
        return std::nullopt;
    }
    const recipe::RecipeText found(read_file(watcher_->file(), recipe::largest_recipe_bytes + 1),
                                   watcher_->file().string());
    if (found.text() == saved_text_) {
        return std::nullopt;
    }
    Reload reload{keep_unsaved_text()};
    recipe_.set_text(saved_text_ = found.text());
    try {
        const Recipe read = Recipe::parse(saved_text_, found.origin(), watcher_->file().parent_path());
        recipe_.add_assets(read.assets());
        watch_assets(read, watcher_->file().parent_path());
    } catch (const Error&) {
        return reload;  // compiling the text shows its fault
    }
    return reload;
}

void RecipeFile::save_as(const std::filesystem::path& file) {
    if (file.parent_path() == user_recipes_folder()) {
        make_folder(user_recipes_folder());
    }
    const recipe::Assets& assets = recipe_.recipe().assets();
    if (const auto misfits = recipe::conflicting_files(file.parent_path(), assets);
        !misfits.empty() && file != path()) {
        throw Error(fmt::format(
            "the recipe's file {} cannot go beside it: the name is taken or leads elsewhere; choose another folder",
            in_quotes(misfits[0])));
    }
    const std::string text = recipe_.text_with_values();
    write_file(file, text);
    recipe::copy_assets(file.parent_path(), assets);
    recipe_.set_text(saved_text_ = text);
    watcher_.emplace(file);
    asset_watchers_.clear();
    watch_assets(recipe_.recipe(), file.parent_path());
}

std::optional<std::filesystem::path> RecipeFile::path() const {
    return watcher_ ? std::optional(watcher_->file()) : std::nullopt;
}

std::filesystem::path RecipeFile::suggested_path() const {
    return watcher_ ? watcher_->file() : new_path("");
}

std::optional<std::filesystem::path> RecipeFile::keep_unsaved_text() {
    if (recipe_.text() == saved_text_) {
        return std::nullopt;
    }
    std::filesystem::path file = new_path("-unsaved");
    make_folder(file.parent_path());
    write_file(file, recipe_.text_with_values());
    saved_text_ = recipe_.text();
    recipe::copy_assets(file.parent_path(), recipe_.recipe().assets());
    log(LogLevel::info, "the text that was edited in the Studio is kept in {}", printable(file.string()));
    return file;
}

std::filesystem::path RecipeFile::new_path(std::string_view suffix) const {
    return unused_path(user_recipes_folder(), file_stem_for(recipe_.recipe().name()).append(suffix), ".toml");
}

}  // namespace fieldstone::sandbox
