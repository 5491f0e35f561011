#pragma once

// Saves as whole files. Each function throws `Error` with the cause, and then has changed nothing.

#include <filesystem>
#include <functional>

#include "fieldstone/recipe.h"

namespace fieldstone::store {

class Database;

inline constexpr std::string_view save_extension = ".fsw";

/// Where the start menu looks for saves, and where new ones go.
[[nodiscard]] std::filesystem::path user_saves_folder();

/// Whether a file is meant as a save: by its extension, or else by its first bytes. Never throws.
[[nodiscard]] bool looks_like_save(const std::filesystem::path& file);

/// Never overwrites.
void create_save(const std::filesystem::path& file, const Recipe& recipe);

/// The same, with whatever `fill` puts in the empty tables.
void create_save(const std::filesystem::path& file, const std::function<void(Database&)>& fill);

/// A consistent copy, also of a save in use. It replaces `to` if that is a save that is not in use.
void copy_save(const std::filesystem::path& from, const std::filesystem::path& to);

/// Refuses a save that is in use, and a name that is taken.
void rename_save(const std::filesystem::path& from, const std::filesystem::path& to);

/// Refuses a save that is in use.
void delete_save(const std::filesystem::path& file);

}  // namespace fieldstone::store
