#pragma once

#include "formats/minecraft/nbt.h"

namespace fieldstone::formats {

/// Writes tags in order. A compound lasts until its `end`, and a list until it has as many elements as it announced.
class NbtWriter {
public:
    void begin_compound(std::string_view name) { put_name(NbtType::compound, name); }
    void end() { bytes_.put(static_cast<std::uint8_t>(NbtType::end)); }

    /// The elements follow. One that is a compound is its children and an `end`, and a string is a `put_text`.
    void begin_list(std::string_view name, NbtType of, std::size_t count);
    void put_text(std::string_view text);

    void put_byte(std::string_view name, int value);
    void put_short(std::string_view name, int value);
    void put_int(std::string_view name, std::int64_t value);
    void put_long(std::string_view name, std::int64_t value);
    void put_float(std::string_view name, float value);
    void put_double(std::string_view name, double value);
    void put_string(std::string_view name, std::string_view text);

    void put_bytes(std::string_view name, std::string_view bytes);
    void put_ints(std::string_view name, std::span<const std::int32_t> values);
    void put_longs(std::string_view name, std::span<const std::uint64_t> values);
    void put_int_list(std::string_view name, std::span<const std::int32_t> values);

    /// Starts an array, whose elements the caller writes to the file itself.
    void begin_array(std::string_view name, NbtType type, std::uint64_t count);

    /// Copies a tag that was read, under its own name or another.
    void put_tag(const Nbt& tag) { put_tag(tag.name(), tag); }
    void put_tag(std::string_view name, const Nbt& tag);

    /// Adds bytes that are tags already, such as the payload of a compound, which has its own end.
    void put_raw(std::string_view bytes) { bytes_.put_all<char>(bytes); }

    [[nodiscard]] const std::string& bytes() const { return bytes_.bytes(); }

private:
    void put_name(NbtType type, std::string_view name);

    ByteWriter bytes_;
};

/// A user's text with `_` for what Java cannot read: a character of four bytes, or bytes that are not UTF-8.
[[nodiscard]] std::string readable_by_java(std::string_view text);

}  // namespace fieldstone::formats
