#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/minecraft/nbt.h"

namespace fieldstone::formats {

/// A tag that owns its children and can be changed. A member that asks for a child of one kind treats a child of
/// another kind as missing. Pointers to children last until their parent changes.
struct TagTree {
    static constexpr int deepest = 64;
    static constexpr int most_tags = 1 << 18;
    static constexpr std::size_t most_bytes = std::size_t{4} << 20;

    NbtType type = NbtType::compound;
    std::string name;
    std::string bytes;  ///< a string's text, a list's byte for the kind of its elements, or another tag's payload
    std::vector<TagTree> children;

    /// Throws `Error` past a limit.
    [[nodiscard]] static TagTree of(const Nbt& tag);
    [[nodiscard]] static TagTree of_text(std::string_view text) { return {NbtType::string, "", std::string(text)}; }
    [[nodiscard]] static TagTree of_integer(std::int64_t value, NbtType type = NbtType::int32);
    [[nodiscard]] static TagTree of_float(float value);
    [[nodiscard]] static TagTree of_ints(std::span<const std::int32_t> values);
    [[nodiscard]] static TagTree of_list(std::vector<TagTree> elements = {});

    /// A compound that has only this tag.
    [[nodiscard]] TagTree wrapped_as(std::string_view key) &&;

    /// A list of mixed kinds is written as Minecraft 1.21.5 writes it. Throws `Error` for a text that is too long.
    [[nodiscard]] std::string payload() const;

    [[nodiscard]] TagTree* find(std::string_view key);
    [[nodiscard]] TagTree* find(std::string_view key, NbtType kind);
    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view key);
    [[nodiscard]] std::string text(std::string_view key);

    /// The elements of a child that is a list.
    [[nodiscard]] std::span<TagTree> elements(std::string_view key);

    /// Adds a child to a compound, or replaces one.
    TagTree& set(std::string_view key, TagTree child);

    /// The compound under a key, which is made if there is none.
    TagTree& compound(std::string_view key);

    std::optional<TagTree> take(std::string_view key);
    std::optional<TagTree> take(std::string_view key, NbtType kind);
    std::optional<std::int64_t> take_integer(std::string_view key);

    /// Moves a child, if there is one, under another key of this compound or of one outside it.
    void rename(std::string_view key, std::string_view new_key) { move_to(*this, key, new_key); }
    void move_to(TagTree& target, std::string_view key, std::string_view new_key);
};

}  // namespace fieldstone::formats
