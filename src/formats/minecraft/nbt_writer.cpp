#include "formats/minecraft/nbt_writer.h"

#include "base/utf8.h"

namespace fieldstone::formats {

void NbtWriter::begin_list(std::string_view name, NbtType of, std::size_t count) {
    put_name(NbtType::list, name);
    bytes_.put(static_cast<std::uint8_t>(of));
    bytes_.put(static_cast<std::uint32_t>(count));
}

void NbtWriter::put_text(std::string_view text) {
    if (text.size() > UINT16_MAX) {
        throw Error("a text is too long for Minecraft's files");
    }
    bytes_.put(static_cast<std::uint16_t>(text.size()));
    put_raw(text);
}

void NbtWriter::put_byte(std::string_view name, int value) {
    put_name(NbtType::int8, name);
    bytes_.put(static_cast<std::int8_t>(value));
}

void NbtWriter::put_short(std::string_view name, int value) {
    put_name(NbtType::int16, name);
    bytes_.put(static_cast<std::int16_t>(value));
}

void NbtWriter::put_int(std::string_view name, std::int64_t value) {
    put_name(NbtType::int32, name);
    bytes_.put(static_cast<std::int32_t>(value));
}

void NbtWriter::put_long(std::string_view name, std::int64_t value) {
    put_name(NbtType::int64, name);
    bytes_.put(value);
}

void NbtWriter::put_float(std::string_view name, float value) {
    put_name(NbtType::float32, name);
    bytes_.put(std::bit_cast<std::uint32_t>(value));
}

void NbtWriter::put_double(std::string_view name, double value) {
    put_name(NbtType::float64, name);
    bytes_.put(std::bit_cast<std::uint64_t>(value));
}

void NbtWriter::put_string(std::string_view name, std::string_view text) {
    put_name(NbtType::string, name);
    put_text(text);
}

void NbtWriter::put_bytes(std::string_view name, std::string_view bytes) {
    put_name(NbtType::bytes, name);
    bytes_.put_string(bytes);
}

void NbtWriter::put_ints(std::string_view name, std::span<const std::int32_t> values) {
    begin_array(name, NbtType::int32s, values.size());
    bytes_.put_all(values);
}

void NbtWriter::put_longs(std::string_view name, std::span<const std::uint64_t> values) {
    begin_array(name, NbtType::int64s, values.size());
    bytes_.put_all(values);
}

void NbtWriter::put_int_list(std::string_view name, std::span<const std::int32_t> values) {
    begin_list(name, NbtType::int32, values.size());
    bytes_.put_all(values);
}

void NbtWriter::begin_array(std::string_view name, NbtType type, std::uint64_t count) {
    put_name(type, name);
    bytes_.put(static_cast<std::uint32_t>(count));
}

void NbtWriter::put_tag(std::string_view name, const Nbt& tag) {
    put_name(tag.type(), name);
    put_raw(tag.payload());
}

void NbtWriter::put_name(NbtType type, std::string_view name) {
    bytes_.put(static_cast<std::uint8_t>(type));
    put_text(name);
}

std::string readable_by_java(std::string_view text) {
    std::string readable;
    while (!text.empty()) {
        const Utf8Character character = take_character(text);
        readable += character.code_point && character.bytes.size() < 4 ? character.bytes : "_";
    }
    return readable;
}

}  // namespace fieldstone::formats
