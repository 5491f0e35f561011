#pragma once

#include <filesystem>

#include "formats/model.h"

namespace fieldstone::formats {

/// Reads a file in any of `file_formats` that has a reader, telling them apart by content. Throws `Error` with the
/// cause, such as "it holds no blocks".
[[nodiscard]] Model read_model(std::string_view bytes, const ReadOptions& options = {});

/// As `read_model`, from a file, which its errors name.
[[nodiscard]] Model load_model(const std::filesystem::path& file, const ReadOptions& options = {});

}  // namespace fieldstone::formats
