#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace fieldstone {

/// The first `most` bytes of a file, or all of a shorter one. Throws `Error` with the cause.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most);

/// Writes a file that appears whole or not at all. Throws `Error` with the cause.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// The folder for the user's own files: `$XDG_DATA_HOME/fieldstone`. It may not exist yet.
[[nodiscard]] std::filesystem::path user_data_folder();

}  // namespace fieldstone
