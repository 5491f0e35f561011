#pragma once

// The table of an export's options by name. The command line, the console and the Export dialog all read it.

#include <span>
#include <string_view>

#include "fieldstone/region.h"

namespace fieldstone::exchange {

struct NamedOption {
    std::string_view name;        ///< "drop-loose"
    std::string_view value_name;  ///< "MM"; empty for a flag
    std::string_view help;
    void (*store)(ExportOptions& options, double value) = nullptr;
    double least = 0;
    double most = 0;
    bool is_whole = false;

    [[nodiscard]] bool is_flag() const { return value_name.empty(); }

    /// Sets the option; a flag ignores the text. Throws `Error` for a wrong value, and calls the option `label` there.
    void set(ExportOptions& options, std::string_view text, std::string_view label) const;
};

[[nodiscard]] std::span<const NamedOption> named_options();

/// Null if no option has the name.
[[nodiscard]] const NamedOption* find_named_option(std::string_view name);

}  // namespace fieldstone::exchange
