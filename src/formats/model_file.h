#pragma once

#include <filesystem>

#include "formats/model.h"

namespace fieldstone::formats {

/// Reads a .vox, .schem or .litematic file, which it tells apart by their content. Throws `Error` with the cause, such
/// as "it holds no blocks".
[[nodiscard]] Model read_model(std::string_view bytes, const std::stop_token& stop = {});

/// The same, and its errors name the file.
[[nodiscard]] Model load_model(const std::filesystem::path& file, const std::stop_token& stop = {});

/// For the user, on the names with no good match; empty if there are none.
[[nodiscard]] std::string unmatched_note(const Model& model);

}  // namespace fieldstone::formats
