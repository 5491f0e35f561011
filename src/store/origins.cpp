#include "store/origins.h"

#include "base/files/files.h"
#include "base/logging.h"
#include "recipe/recipe_spec.h"
#include "store/save_folder.h"

namespace fieldstone::store {
namespace {

std::filesystem::path origin_note_of(const Save& save) {
    return user_data_folder() / "origins" / fmt::format("{:016x}", save.world_id());
}

/// A recipe's origin is its file's absolute path, or else the digest of its text.
std::string origin_from(const Recipe& recipe, const std::optional<std::filesystem::path>& file) {
    std::error_code ignored;
    return file ? weakly_canonical(absolute(*file), ignored).string()
                : fmt::format("{:016x}", recipe::Asset::of(recipe.text()).digest);
}

std::string noted_origin(const Save& save) {
    constexpr std::size_t longest_path = 32 << 10;
    return read_file(origin_note_of(save), longest_path);
}

/// A later release may write a built-in world, or the recipe around a formula, in other words.
bool is_earlier_edition(const Save& save, const Recipe& recipe) {
    const Recipe saved = save.recipe();
    const auto solid_of = [](const Recipe& it) { return it.spec().formulas[it.spec().solid].text; };
    return !std::filesystem::path(noted_origin(save)).is_absolute() && saved.spec().version < recipe.spec().version &&
           saved.name() == recipe.name() &&
           (recipe.spec().source.origin() != "formula" || solid_of(saved) == solid_of(recipe));
}

}  // namespace

void remember_origin(const Save& save, const Recipe& recipe, const std::optional<std::filesystem::path>& file) {
    try {
        make_folder(origin_note_of(save).parent_path());
        write_file(origin_note_of(save), origin_from(recipe, file));
    } catch (const Error& error) {
        log_line(LogLevel::warning, error.what());
    }
}

std::optional<std::filesystem::path> unchanged_recipe_file(const Save& save) {
    try {
        const std::filesystem::path file = noted_origin(save);
        const bool is_same = file.is_absolute() && Recipe::load(file).text() == save.recipe_record().text;
        return is_same ? std::optional(file) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

Recipe recipe_following(const std::filesystem::path& file, const Recipe& saved) {
    const Recipe present = Recipe::load(file);
    const bool is_same_heightmap = present.spec().heightmap_file && present.assets() == saved.assets();
    return is_same_heightmap ? saved : present.with_values_of(saved);
}

std::optional<std::filesystem::path> earlier_save_of(const Recipe& recipe,
                                                     const std::optional<std::filesystem::path>& file,
                                                     const std::function<bool(const Recipe&)>& suits) {
    constexpr std::size_t most_looked_at = 200;
    const std::string origin = origin_from(recipe, file);
    for (const std::filesystem::path& path : newest_files(user_saves_folder(), save_extension, most_looked_at)) {
        try {
            if (const auto save = Save::open_to_read(path);
                (noted_origin(*save) == origin || (!file && is_earlier_edition(*save, recipe))) &&
                suits(save->recipe())) {
                return path;
            }
        } catch (const Error&) {
            continue;  // the save has no origin, or cannot be opened
        }
    }
    return std::nullopt;
}

}  // namespace fieldstone::store
