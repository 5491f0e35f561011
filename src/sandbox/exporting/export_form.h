#pragma once

#include <array>
#include <span>

#include "sandbox/exporting/export_order.h"

namespace fieldstone::sandbox {

enum class ExportPurpose : std::uint8_t { engine, printer, minecraft, heightmap };

/// In the order of `ExportPurpose`.
inline constexpr std::array<std::string_view, 4> export_purpose_labels{"engine", "printer", "minecraft", "heightmap"};

/// A control of the Export dialog, described so that any front end can show it. Its label identifies it.
struct ExportField {
    enum class Type : std::uint8_t { toggle, choice, text };

    std::string_view label;
    Type type = Type::text;
    int value = 0;            ///< a toggle's is 0 or 1, and a choice's is its index
    std::string_view option;  ///< the named option that it sets, if there is one
    std::span<const std::string_view> choices;
    std::string_view example;  ///< shown in an empty text
    std::string text;
};

/// What an export is for, and the few options that matter to that. Each purpose keeps its own values.
class ExportForm {
public:
    ExportForm();

    /// Sets a print's "Smooth", unless the player has done so.
    void suggest_smooth_print(bool is_smooth);

    [[nodiscard]] ExportPurpose purpose() const { return purpose_; }
    void set_purpose(ExportPurpose purpose) { purpose_ = purpose; }

    /// The fields that matter with the present values.
    [[nodiscard]] std::vector<ExportField> fields() const;

    /// Takes the value and the text of the field with the same label, if the purpose has one.
    void set(const ExportField& changed);

    /// The order without a box, and with the format's extension after the name. Throws `Error` for a wrong value.
    [[nodiscard]] ExportOrder order(std::string_view name) const;

private:
    [[nodiscard]] int value_of(std::string_view label) const;

    ExportPurpose purpose_ = ExportPurpose::engine;
    bool is_smooth_print_chosen_ = false;
    std::array<std::vector<ExportField>, export_purpose_labels.size()> fields_;
};

}  // namespace fieldstone::sandbox
