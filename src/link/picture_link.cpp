#include "link/picture_link.h"

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/text.h"
#include "formats/png_reader.h"
#include "formats/png_text.h"
#include "formats/png_writer.h"
#include "link/anonymous_recipe.h"
#include "store/save_folder.h"

namespace fieldstone::link {
namespace {

/// Pictures that were taken have this, so it must never change.
constexpr std::string_view png_keyword = "Fieldstone link";

}  // namespace

PictureLink link_for_picture(const Sight& sight) {
    try {
        Sight shared = sight;
        shared.recipe = anonymous_recipe(sight.recipe);
        const MadeLink made = make_link(shared);
        return {made.fragment, made.lacks_buildings
                                   ? "what was built does not fit in the picture's link, which has only the land"
                                   : ""};
    } catch (const Error& error) {
        return {"", fmt::format("the picture has no link: {}", error.what())};
    }
}

std::string png_with_link(const Image& image, std::string_view fragment) {
    return formats::png_of(image, {std::string(png_keyword), std::string(fragment)});
}

std::optional<std::string> find_link_in_png(std::string_view bytes) {
    try {
        std::optional<std::string> text = formats::find_png_text(bytes, png_keyword);
        if (text && !(text->starts_with('#') && is_link(*text))) {
            throw Error("it is damaged");
        }
        return text;
    } catch (const Error& error) {
        throw Error(
            fmt::format("the link in this picture cannot be read: {}; ask for the original file", error.what()));
    }
}

std::string link_in_png(std::string_view bytes) {
    if (std::optional<std::string> link = find_link_in_png(bytes)) {
        return std::move(*link);
    }
    throw Error(
        formats::is_png(bytes)
            ? "this picture has no link to a world; editors and websites often remove it, so ask for the original file"
            : "this is not a PNG picture, so it has no link to a world");
}

std::optional<std::string> find_link_in_file(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored) || store::looks_like_save(file)) {
        return std::nullopt;
    }
    const std::string head = read_file(file, formats::png_head_bytes);
    try {
        return find_link_in_png(head);
    } catch (const Error& error) {
        throw Error(fmt::format("cannot open '{}': {}", printable(file.string()), error.what()));
    }
}

}  // namespace fieldstone::link
