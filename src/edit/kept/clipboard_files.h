#pragma once

// Models in the files of kept clipboards.

#include <filesystem>

#include "edit/operation.h"
#include "formats/model.h"

namespace fieldstone::edit {

/// The model in a file's bytes, whose custom blocks become known to this program. Throws `Error` with what is wrong.
[[nodiscard]] Import read_clipboard_file(std::string_view bytes, const formats::ReadOptions& options);

/// The same from the disk, with the file's name in an error.
[[nodiscard]] Import load_clipboard_file(const std::filesystem::path& file, const formats::ReadOptions& options);

/// Writes a model's box, and nothing that its chunks have outside it. Throws `Error` with the cause.
void save_clipboard_file(const std::filesystem::path& file, const Import& model, Progress& progress);

}  // namespace fieldstone::edit
