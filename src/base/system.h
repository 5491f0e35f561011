#pragma once

// What differs between operating systems, but for locks and the terminal. All text is UTF-8.

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace fieldstone {

/// Whether this is the build for the page, which has no sockets and keeps its files in memory.
#ifdef __EMSCRIPTEN__
inline constexpr bool is_in_browser = true;
#else
inline constexpr bool is_in_browser = false;
#endif

/// An environment variable, if it is set.
[[nodiscard]] std::optional<std::string> environment(const char* name);

/// Sets an environment variable. An empty value removes the variable.
void set_environment(const std::string& name, const std::string& value);

[[nodiscard]] std::filesystem::path home_folder();

// Where all programs keep a user's files and settings: by the XDG variables, or in `%APPDATA%`.
[[nodiscard]] std::filesystem::path data_home();
[[nodiscard]] std::filesystem::path config_home();

/// Whether the system would let this process write a file.
[[nodiscard]] bool may_write(const std::filesystem::path& file);

/// Makes an empty file under an unused name, with no more permissions than `most`.
[[nodiscard]] std::error_code create_file(const std::filesystem::path& file, std::filesystem::perms most);

/// Gives `to` the mode of `from`, if `from` exists, and also its owner and group as far as this process may.
void copy_permissions(const std::filesystem::path& from, const std::filesystem::path& to);

/// Makes a file's bytes outlast a power cut.
[[nodiscard]] std::error_code sync_file(const std::filesystem::path& file);

/// Makes a file's new name outlast a power cut, as far as the system allows.
void sync_name_of(const std::filesystem::path& file);

/// The physical memory that this process holds; 0 where the system does not say.
[[nodiscard]] std::size_t resident_bytes();

/// The processor time that the calling thread has used.
[[nodiscard]] double thread_seconds();

}  // namespace fieldstone
