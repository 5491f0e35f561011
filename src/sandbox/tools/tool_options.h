#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sandbox/gameplay.h"

namespace fieldstone::sandbox {

/// A setting of one tool, described so that any front end can show it.
struct ToolOption {
    enum class Id : std::uint8_t {
        size,
        strength,
        growth,
        pattern,
        share,
        typed_pattern,
        shape,
        mask,
        where,
        hollow,
        sunk,
        floating,
        with_air,
        angle,
        axis,
    };
    enum class Type : std::uint8_t { number, toggle, choice, text };

    Id id = Id::size;
    Type type = Type::number;
    std::string_view label;
    int value = 0;  ///< a toggle's is 0 or 1, and a choice's is its index
    int least = 0;
    int most = 1;
    std::span<const std::string_view> choices;
    std::string_view example;  ///< shown in an empty text
    std::string text;
};

/// The settings of one tool, and the words of a command that they stand for.
class ToolOptions {
public:
    using Id = ToolOption::Id;

    /// `numbers` are the tool's own; each of `others` has its usual form.
    ToolOptions(std::vector<ToolOption> numbers, std::initializer_list<Id> others);

    /// The options that matter with the present values.
    [[nodiscard]] std::vector<ToolOption> shown() const;

    [[nodiscard]] bool has(Id id) const { return find(id) != nullptr; }

    /// 0 or empty for an option that the tool lacks.
    [[nodiscard]] int value(Id id) const;
    [[nodiscard]] std::string text(Id id) const;

    /// These do nothing for an option that the tool lacks. A value is kept within its range.
    void set(Id id, int value);
    void set_text(Id id, std::string text);

    [[nodiscard]] bool erases() const;

    /// "70%marble,30%slate"
    [[nodiscard]] std::string pattern_words(const Hotbar& hotbar) const;

    /// What `plant` is to scatter.
    [[nodiscard]] std::string growth_words(const Hotbar& hotbar) const;

    /// The end of a command, with a space before it if there is any: its mask, and its formulas.
    [[nodiscard]] std::string mask_words(Block clicked) const;

private:
    [[nodiscard]] const ToolOption* find(Id id) const;
    [[nodiscard]] bool is_shown(Id id) const;

    std::vector<ToolOption> options_;
};

}  // namespace fieldstone::sandbox
