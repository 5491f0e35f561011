#include "link/anonymous_recipe.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "formula/syntax/lexer.h"
#include "recipe/recipe_spec.h"
#include "store/records.h"

namespace fieldstone::link {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// A comment parts what is before it from what is after it, so a blank takes its place.
std::string formula_without_comments(formula::Source source) {
    std::string kept;
    std::size_t start = 0;
    for (const formula::Token& token : formula::tokenize(source)) {
        if (token.kind == formula::Token::Kind::comment) {
            kept.append(source.text.substr(start, token.offset - start)).push_back(' ');
            start = token.offset + token.length;
        }
    }
    return kept.append(source.text.substr(start));
}

/// The TOML strings to put in place of the formulas that have comments, by the byte at which each formula starts.
std::map<std::size_t, std::string> uncommented_formulas(const recipe::RecipeSpec& spec) {
    std::map<std::size_t, std::string> strings;
    for (recipe::FormulaId id = 0; id < std::ssize(spec.formulas); ++id) {
        const recipe::FormulaText& written = spec.formulas[id];
        const bool is_name = spec.generator == id || std::ranges::count(spec.trees, id, &recipe::TreeRule::model) > 0;
        if (!written.place || is_name) {
            continue;
        }
        if (const std::string bare = formula_without_comments(spec.source_of(id)); bare != written.text) {
            strings[spec.source.offset_of(written.place->line, written.place->column)] = recipe::toml_string_of(bare);
        }
    }
    return strings;
}

/// The text is read again, since a recipe that was made from a formula does not know where its text has that.
std::string without_comments(std::string_view recipe_text) {
    const recipe::RecipeSpec spec = recipe::read_recipe({recipe_text, "the recipe"});
    const std::map<std::size_t, std::string> formulas = uncommented_formulas(spec);
    const std::string_view text = spec.source.text();
    std::string kept;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t mark = std::min(text.find_first_of("#'\"", start), text.size());
        const std::size_t end = mark > start ? mark : recipe::end_of_quoted(text, start);
        if (const auto found = formulas.find(start); found != formulas.end()) {
            kept += found->second;
        } else if (text[start] != '#') {
            kept += text.substr(start, end - start);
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
    record.text = without_comments(record.text);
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
