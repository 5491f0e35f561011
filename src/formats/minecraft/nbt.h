#pragma once

// Minecraft's Named Binary Tags, big-endian.

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "base/bytes.h"

namespace fieldstone::formats {

enum class NbtType : std::uint8_t {
    end,
    int8,
    int16,
    int32,
    int64,
    float32,
    float64,
    bytes,
    string,
    list,
    compound,
    int32s,
    int64s,
};

/// A view of one tag in bytes that must outlive it. No tree is built, so a file of any shape takes no memory.
/// A member that asks for another type than the tag has throws `Error`.
class Nbt {
public:
    static constexpr int deepest = 512;

    /// The root tag, after checking the structure of the whole file. Throws `Error`.
    [[nodiscard]] static Nbt root_of(std::string_view bytes);

    /// A compound with no name, from its payload. Throws `Error` likewise.
    [[nodiscard]] static Nbt compound_of(std::string_view payload);

    /// The tag's bytes after its name.
    [[nodiscard]] std::string_view payload() const { return payload_; }
    [[nodiscard]] std::string_view name() const { return name_; }
    [[nodiscard]] NbtType type() const { return type_; }

    /// Visits the children of a list or a compound.
    void for_each_child(const std::function<void(const Nbt&)>& visit) const;

    [[nodiscard]] std::optional<Nbt> find(std::string_view name) const;

    /// The child with a name. Throws `Error` if it is missing.
    [[nodiscard]] Nbt at(std::string_view name) const;

    /// The value of an integer of any width.
    [[nodiscard]] std::int64_t integer() const;

    /// The same, or `otherwise` for a tag of another type.
    [[nodiscard]] std::int64_t integer_or(std::int64_t otherwise) const { return is_integer() ? integer() : otherwise; }

    /// The bytes of a string or an array, without its length.
    [[nodiscard]] std::string_view content(NbtType type) const;

private:
    Nbt(NbtType type, std::string_view name, std::string_view payload) : type_(type), name_(name), payload_(payload) {}

    [[nodiscard]] bool is_integer() const { return type_ >= NbtType::int8 && type_ <= NbtType::int64; }
    void require(bool is_of_right_type) const;

    NbtType type_;
    std::string_view name_;
    std::string_view payload_;
};

}  // namespace fieldstone::formats
