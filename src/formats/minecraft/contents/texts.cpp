// Minecraft's formatted texts. Their bytes are Java's modified UTF-8, or anything else in a damaged file, and are never
// decoded: the JSON parser sees each byte as the character with that number.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "base/utf8.h"
#include "formats/minecraft/contents/upgrade.h"
#include "formats/minecraft/name_patterns.h"

namespace fieldstone::formats {
namespace {

/// The bytes of one of Java's 16-bit characters, which may be half of a pair.
std::string modified_utf8(unsigned unit) {
    const auto byte = [](unsigned bits) { return static_cast<char>(bits); };
    if (unit >= 0x800) {
        return {byte(0xe0 | unit >> 12), byte(0x80 | (unit >> 6 & 0x3f)), byte(0x80 | (unit & 0x3f))};
    }
    return unit >= 0x80 || unit == 0 ? std::string{byte(0xc0 | unit >> 6), byte(0x80 | (unit & 0x3f))}
                                     : std::string{byte(unit)};
}

/// The character of an escape such as `\u00e9` at the start of a text.
std::optional<unsigned> escaped_unit(std::string_view text) {
    unsigned unit = 0;
    const bool is_escape = text.size() >= 6 && text.starts_with("\\u") &&
                           std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr == text.data() + 6;
    return is_escape ? std::optional(unit) : std::nullopt;
}

/// The value is discarded if the text is not JSON.
nlohmann::json parsed_by_bytes(std::string_view text) {
    std::string escaped;
    const auto put_escapes = [&](std::string_view bytes) {
        for (const char byte : bytes) {
            escaped += fmt::format("\\u{:04x}", static_cast<std::uint8_t>(byte));
        }
    };
    for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
        length = text.starts_with("\\\\") ? 2 : 1;
        if (const std::optional<unsigned> unit = escaped_unit(text)) {
            put_escapes(modified_utf8(*unit));
            length = 6;
        } else if (static_cast<std::int8_t>(text[0]) <= 0) {
            put_escapes(text.substr(0, 1));
        } else {
            escaped += text.substr(0, length);
        }
    }
    return nlohmann::json::parse(escaped, nullptr, false);
}

std::string bytes_of_parsed(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        bytes += static_cast<char>(take_character(text).code_point.value_or('?'));
    }
    return bytes;
}

void rename_text_events(TagTree& text, Upgrade& upgrade) {
    if (TagTree* const click = text.find("clickEvent", NbtType::compound)) {
        const std::string action = click->text("action");
        const std::string_view key =
            paired_with(action, "open_url=url open_file=path run_command=command suggest_command=command");
        if (action == "change_page") {
            click->set("page", TagTree::of_integer(parse_whole_number(click->text("value")).value_or(1)));
            click->take("value");
        } else if (!key.empty()) {
            click->rename("value", key);
        }
        click->name = "click_event";
    }
    if (TagTree* const hover = text.find("hoverEvent", NbtType::compound)) {
        if (hover->text("action") == "show_text") {
            hover->rename("contents", "value");
            hover->name = "hover_event";
        } else {
            upgrade.is_whole = false;
        }
    }
}

TagTree tags_of_json(const nlohmann::json& json, int depth, Upgrade& upgrade) {
    if (depth > TagTree::deepest) {
        throw Error("a text is nested too deeply");
    }
    if (json.is_boolean()) {
        return TagTree::of_integer(json.get<bool>() ? 1 : 0, NbtType::int8);
    }
    if (!json.is_structured()) {
        return TagTree::of_text(json.is_string() ? bytes_of_parsed(json.get<std::string>())
                                : json.is_null() ? ""
                                                 : json.dump());
    }
    TagTree tags = json.is_array() ? TagTree::of_list() : TagTree();
    for (auto next = json.begin(); next != json.end(); ++next) {
        const std::string key = json.is_array() ? "" : bytes_of_parsed(next.key());
        if (key == "shadow_color" && next->is_number_integer()) {
            tags.children.push_back(TagTree::of_integer(next->get<std::int64_t>()));
        } else if (next->is_string() && fits_any(key, "bold italic underlined strikethrough obfuscated")) {
            tags.children.push_back(TagTree::of_integer(next->get<std::string>() == "true" ? 1 : 0, NbtType::int8));
        } else {
            tags.children.push_back(tags_of_json(*next, depth + 1, upgrade));
        }
        tags.children.back().name = key;
    }
    rename_text_events(tags, upgrade);
    return tags;
}

}  // namespace

void plain_text_to_json(TagTree& text) {
    if (text.type != NbtType::string) {
        return;
    }
    std::string json = R"({"text":")";
    for (const char byte : text.bytes) {
        if (static_cast<std::uint8_t>(byte) < ' ') {
            json += fmt::format("\\u{:04x}", static_cast<int>(byte));
        } else {
            json.append(byte == '"' || byte == '\\' ? "\\" : "").push_back(byte);
        }
    }
    text.bytes = json + R"("})";
}

/// A number or a word in brackets is JSON too, but players wrote those as plain text. Minecraft 1.8 wrote "null" for an
/// empty line.
void plain_text_to_json_unless_it_is(TagTree& text) {
    if (text.type == NbtType::string && text.bytes == "null") {
        text.bytes.clear();
    }
    if (!fits_any(text.bytes, R"({* "* [{* ["*)") || parsed_by_bytes(text.bytes).is_discarded()) {
        plain_text_to_json(text);
    }
}

/// A string that is not JSON stays, and so becomes a plain text.
void upgrade_json_text(TagTree& text, Upgrade& upgrade) {
    if (!upgrade.passes(data_versions::texts_as_tags) || text.type != NbtType::string) {
        return;
    }
    if (const nlohmann::json json = parsed_by_bytes(text.bytes); !json.is_discarded() && !json.is_boolean()) {
        TagTree tags = tags_of_json(json, 0, upgrade);
        tags.name = text.name;
        text = std::move(tags);
    }
}

}  // namespace fieldstone::formats
