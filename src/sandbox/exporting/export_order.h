#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fieldstone/command.h"
#include "fieldstone/region.h"

namespace fieldstone::sandbox {

/// An export that a player asks for.
struct ExportOrder {
    std::optional<Box> box;  ///< nothing for the whole of a shape
    std::string name;        ///< of the file or the folder, as it was typed
    ExportOptions options;
    std::optional<MapOptions> map;  ///< for a map instead of a model
};

/// Reads the arguments of the console's `export`: a box and options in any order, and then a name. The selection will
/// do for the box. Throws `Error`.
[[nodiscard]] ExportOrder parse_export(std::string_view arguments, const Surroundings& surroundings);

/// The names of those options, or with `with_values` their forms, such as "--fit MM".
[[nodiscard]] std::vector<std::string> export_words(bool with_values);

/// The names of the options, and again without their dashes those that need none.
[[nodiscard]] std::vector<std::string> export_completions();

}  // namespace fieldstone::sandbox
