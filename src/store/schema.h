#pragma once

// What makes an SQLite file a save, and how one is opened and made. docs/save-format.md describes the tables.

#include "store/sqlite.h"

namespace fieldstone::store {

inline constexpr std::int32_t application_id = 0x46535744;  // "FSWD"
inline constexpr int format_version = 1;

/// Each throws `Error`, and leaves the file as it is, for anything but a save that this version understands.
[[nodiscard]] Database connect_to_read(const std::filesystem::path& file);
[[nodiscard]] Database connect_to_write(const std::filesystem::path& file);

/// A file with the tables and no world. It has no log and no journal yet, so it is for a draft.
[[nodiscard]] Database create_draft(const std::filesystem::path& file);

}  // namespace fieldstone::store
