#include "link/anonymous_recipe.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "base/text.h"
#include "recipe/recipe_spec.h"
#include "store/records.h"

namespace fieldstone::link {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// Whether a word in a text starts as an absolute path does. A division has a space after it, or none before it.
bool has_rooted_path(std::string_view text) {
    for (std::size_t slash = text.find('/', 1); slash < text.size() - 1; slash = text.find('/', slash + 1)) {
        if (std::string_view(" \t#'\"`(=:~.").find(text[slash - 1]) != nowhere &&
            std::isalpha(static_cast<unsigned char>(text[slash + 1])) != 0) {
            return true;
        }
    }
    return false;
}

bool is_private_comment(std::string_view comment) {
    const std::string lowered = lower_case(comment);
    const auto has = [&](std::string_view mark) { return lowered.find(mark) != nowhere; };
    return has("://") || has(":\\") || has("\\\\") || has("password") || has_rooted_path(comment);
}

std::string without_private_comments(std::string_view text) {
    std::string kept;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t mark = std::min(text.find_first_of("#'\"", start), text.size());
        const std::size_t end = mark > start ? mark : recipe::end_of_quoted(text, start);
        const std::string_view part = text.substr(start, end - start);
        if (!part.starts_with('#') || !is_private_comment(part)) {
            kept += part;
        }
        start = end;
    }
    return kept;
}

/// Replaces a name wherever it stands between quotes, which may be escaped.
void replace_quoted(std::string& text, std::string_view name, std::string_view replacement) {
    for (std::size_t at = text.find(name, 1); at != nowhere; at = text.find(name, at + 1)) {
        const bool is_opened = text[at - 1] == '\'' || text[at - 1] == '"';
        if (is_opened && std::string_view("'\"\\").find(text[at + name.size()]) != nowhere) {
            text.replace(at, name.size(), replacement);
        }
    }
}

std::string with_backslashes_doubled(std::string_view name) {
    std::string doubled;
    for (const char letter : name) {
        doubled.append(letter == '\\' ? 2 : 1, letter);
    }
    return doubled;
}

bool has_folder(std::string_view name) {
    return name.find_first_of("/\\") != nowhere;
}

/// The file's own name stays, since it may tell its format. A number as a folder tells equal names apart.
std::string bare_name(std::string_view path, const recipe::Assets& taken) {
    const std::string_view file = path.substr(path.find_last_of("/\\") + 1);
    std::string name(file);
    for (int number = 2; taken.contains(name) && name != path; ++number) {
        name = fmt::format("{}/{}", number, file);
    }
    return name;
}

}  // namespace

Recipe anonymous_recipe(const Recipe& recipe) {
    store::RecipeRecord record = store::RecipeRecord::of(recipe);
    record.text = without_private_comments(record.text);
    std::vector<std::string> removed;
    for (const auto& [path, asset] : recipe.assets()) {
        if (const std::string name = has_folder(path) ? bare_name(path, record.assets) : path; name != path) {
            replace_quoted(record.text, path, name);
            replace_quoted(record.text, with_backslashes_doubled(path), name);
            record.assets.erase(path);
            record.assets[name] = asset;
            removed.push_back(path);
        }
    }
    if (record.text == recipe.text() && removed.empty()) {
        return recipe;
    }
    Recipe anonymous = record.read("the recipe");
    for (const recipe::FormulaText& formula : anonymous.spec().formulas) {
        if (std::ranges::any_of(removed, [&](const std::string& path) { return formula.text.find(path) != nowhere; })) {
            throw Error("the recipe names a file's folder with escapes; write the name plainly");
        }
    }
    return anonymous;
}

}  // namespace fieldstone::link
