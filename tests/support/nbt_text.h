#pragma once

// Tags as text, much as Minecraft's commands write them: {id:chest,Items:[{Count:1b,Damage:2s}],CustomName:'A, B'}.
// A string is a word, or anything between single quotes. [B;1,2] and [I;1,2] are arrays.

#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"
#include "formats/minecraft/nbt.h"
#include "support/model_files.h"

namespace fieldstone::testing::nbt {

struct Parsed {
    int type = 0;
    std::string payload;
};

inline std::string_view take_text(std::string_view& text, std::size_t length, std::size_t skipped = 0) {
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(taken.size() + skipped);
    return taken;
}

inline Parsed parse_word(std::string_view& text) {
    const bool is_quoted = text.starts_with('\'');
    text.remove_prefix(is_quoted ? 1 : 0);
    const std::string word(take_text(text, text.find_first_of(is_quoted ? "'" : ",]}"), is_quoted ? 1 : 0));
    const int width = word.ends_with('b') ? 1 : word.ends_with('s') ? 2 : 4;
    const std::optional<std::int64_t> value = parse_whole_number(word.substr(0, word.size() - (width < 4 ? 1 : 0)));
    if (value && !is_quoted) {
        return {std::min(width, 3), number(*value, width)};
    }
    return {8, number(std::ssize(word), 2) + word};
}

inline Parsed parse_tag(std::string_view& text);

inline Parsed parse_list(std::string_view& text) {
    const int array = text.starts_with("B;") ? 7 : text.starts_with("I;") ? 11 : 0;
    text.remove_prefix(array == 0 ? 0 : 2);
    Parsed elements;
    int count = 0;
    for (; !text.starts_with(']'); ++count, text.remove_prefix(text.starts_with(',') ? 1 : 0)) {
        const Parsed element = parse_tag(text);
        elements.type = element.type;
        elements.payload += element.payload.substr(array == 7 ? 3 : 0);
    }
    text.remove_prefix(1);
    return {array == 0 ? 9 : array, (array == 0 ? number(elements.type, 1) : "") + number(count, 4) + elements.payload};
}

/// A name that has a colon is written between double quotes.
inline Parsed parse_compound(std::string_view& text) {
    std::string payload;
    for (; !text.starts_with('}'); text.remove_prefix(text.starts_with(',') ? 1 : 0)) {
        std::string name(take_text(text, text.starts_with('"') ? text.find("\":") + 1 : text.find(':'), 1));
        std::erase(name, '"');
        const Parsed child = parse_tag(text);
        payload += tag(child.type, name, child.payload);
    }
    text.remove_prefix(1);
    return {10, payload + '\0'};
}

inline Parsed parse_tag(std::string_view& text) {
    if (!text.starts_with('{') && !text.starts_with('[')) {
        return parse_word(text);
    }
    return take_text(text, 1) == "{" ? parse_compound(text) : parse_list(text);
}

[[nodiscard]] inline std::string payload_from(std::string_view text) {
    return parse_tag(text).payload;
}

/// A text that is the same for equal tags, whatever the order of their children.
[[nodiscard]] inline std::string text_of(const formats::Nbt& tag) {
    using formats::NbtType;
    if (tag.type() == NbtType::string) {
        return fmt::format("'{}'", tag.content(NbtType::string));
    }
    if (tag.type() != NbtType::list && tag.type() != NbtType::compound) {
        const std::vector<std::uint8_t> bytes(tag.payload().begin(), tag.payload().end());
        return fmt::format("{}#{:02x}", static_cast<int>(tag.type()), fmt::join(bytes, ""));
    }
    std::vector<std::string> children;
    tag.for_each_child(
        [&](const formats::Nbt& it) { children.push_back(fmt::format("{}:{}", it.name(), text_of(it))); });
    if (tag.type() == NbtType::list) {
        return fmt::format("[{}]", fmt::join(children, ","));
    }
    std::ranges::sort(children);
    return fmt::format("{{{}}}", fmt::join(children, ","));
}

[[nodiscard]] inline std::string text_of_payload(std::string_view payload) {
    return text_of(formats::Nbt::compound_of(payload));
}

/// What `text_of` gives for the compound that a text stands for.
[[nodiscard]] inline std::string normalised(std::string_view text) {
    return text_of_payload(payload_from(text));
}

}  // namespace fieldstone::testing::nbt
