#include "formats/minecraft/nbt.h"

#include <array>

#include <fmt/format.h>

#include "base/text.h"

namespace fieldstone::formats {
namespace {

/// The bytes of a number, or of an element of a string or an array, for each type of tag.
constexpr std::array<std::uint64_t, 13> widths{0, 1, 2, 4, 8, 4, 8, 1, 1, 0, 0, 4, 8};

std::uint64_t width_of(NbtType type) {
    return widths[static_cast<std::size_t>(type)];
}

NbtType get_type(ByteReader& reader) {
    const auto type = reader.get<std::uint8_t>();
    if (type >= widths.size()) {
        throw Error(fmt::format("it is damaged: there is no kind of tag {}", type));
    }
    return static_cast<NbtType>(type);
}

std::string_view get_name(ByteReader& reader) {
    return reader.take(reader.get<std::uint16_t>());
}

std::string_view take_payload(ByteReader& reader, NbtType type, int depth);

template <typename Visit>
void take_children(ByteReader& reader, NbtType type, int depth, Visit visit) {
    if (depth >= Nbt::deepest) {
        throw Error(fmt::format("its tags are nested too deeply: the limit is {} levels", Nbt::deepest));
    }
    if (type == NbtType::list) {
        const NbtType of = get_type(reader);
        for (auto left = reader.get<std::int32_t>(); left > 0 && of != NbtType::end; --left) {
            visit(of, std::string_view(), take_payload(reader, of, depth + 1));
        }
        return;
    }
    for (NbtType of = get_type(reader); of != NbtType::end; of = get_type(reader)) {
        const std::string_view name = get_name(reader);
        visit(of, name, take_payload(reader, of, depth + 1));
    }
}

std::string_view take_payload(ByteReader& reader, NbtType type, int depth) {
    const std::string_view before = reader.rest();
    if (type == NbtType::list || type == NbtType::compound) {
        take_children(reader, type, depth, [](NbtType, std::string_view, std::string_view) {});
    } else if (type == NbtType::string) {
        get_name(reader);
    } else {
        reader.take(width_of(type) * (type < NbtType::bytes ? 1 : reader.get<std::uint32_t>()));
    }
    return before.substr(0, before.size() - reader.rest().size());
}

}  // namespace

Nbt Nbt::root_of(std::string_view bytes) {
    ByteReader reader(bytes);
    const NbtType type = get_type(reader);
    const std::string_view name = get_name(reader);
    return {type, name, take_payload(reader, type, 0)};
}

Nbt Nbt::compound_of(std::string_view payload) {
    ByteReader reader(payload);
    return {NbtType::compound, "", take_payload(reader, NbtType::compound, 0)};
}

void Nbt::for_each_child(const std::function<void(const Nbt&)>& visit) const {
    require(type_ == NbtType::list || type_ == NbtType::compound);
    ByteReader reader(payload_);
    take_children(reader, type_, 0, [&](NbtType type, std::string_view name, std::string_view payload) {
        visit({type, name, payload});
    });
}

std::optional<Nbt> Nbt::find(std::string_view name) const {
    require(type_ == NbtType::compound);
    ByteReader reader(payload_);
    for (NbtType type = get_type(reader); type != NbtType::end; type = get_type(reader)) {
        const std::string_view next = get_name(reader);
        const std::string_view payload = take_payload(reader, type, 0);
        if (next == name) {
            return Nbt(type, next, payload);
        }
    }
    return std::nullopt;
}

Nbt Nbt::at(std::string_view name) const {
    if (const std::optional<Nbt> found = find(name)) {
        return *found;
    }
    throw Error(fmt::format("its tag '{}' is missing", name));
}

std::int64_t Nbt::integer() const {
    require(is_integer());
    ByteReader reader(payload_);
    switch (type_) {
        case NbtType::int8: return reader.get<std::int8_t>();
        case NbtType::int16: return reader.get<std::int16_t>();
        case NbtType::int32: return reader.get<std::int32_t>();
        default: return reader.get<std::int64_t>();
    }
}

std::string_view Nbt::content(NbtType type) const {
    require(type_ == type);
    return payload_.substr(type == NbtType::string ? 2 : 4);
}

void Nbt::require(bool is_of_right_type) const {
    if (!is_of_right_type) {
        throw Error(fmt::format("its tag {} is of the wrong kind", in_quotes(name_)));
    }
}

}  // namespace fieldstone::formats
