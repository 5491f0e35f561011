#pragma once

// A save's write-ahead log. SQLite applies whatever log has the right name, so here a log is tied to its file: each
// commit writes a random stamp beside the one before, and a file goes with a log only if the log has the file's stamp.

#include <set>

#include "store/database/sqlite.h"

namespace fieldstone::store {

using Stamp = std::uint64_t;

[[nodiscard]] std::filesystem::path log_of(const std::filesystem::path& file);

/// Whether a file has a log that is not empty.
[[nodiscard]] bool has_log(const std::filesystem::path& file);

/// Writes a new stamp, and returns it. Call it within a transaction.
Stamp restamp(Database& database);

/// The stamp of the file without its log: 0 for format 1, and nothing if the file cannot be read without its log.
[[nodiscard]] std::optional<Stamp> stamp_alone(const std::filesystem::path& file);

/// The offset in a database's file at which its stamp belongs; 0 for format 1.
[[nodiscard]] std::int64_t place_of_stamp(Database& database);

/// The stamp that lies at that place of the file, if one does. It reads nothing else, so it is quick.
[[nodiscard]] std::optional<Stamp> stamp_at(std::int64_t place, Database& database);

/// The stamps that a file may have for its log to go with it.
[[nodiscard]] std::set<Stamp> stamps_in_log(const std::filesystem::path& file);

/// Waits until a reader would find the right log under a file's name, and mends the log if the file has no writer.
/// Throws `Error`.
void prepare_log_for_reading(const std::filesystem::path& file);

// For the functions below, the caller holds the `FileLock`. They throw `Error`.

/// Throws `FileInUse` if the file is being written under another name.
void require_no_other_writer(const HeldFile& held, const std::filesystem::path& file);

/// Sets aside a log that is another file's, and fetches the file's own log from a name that the file had in the same
/// folder.
void mend_log(const std::filesystem::path& file);

/// Frees the name of a file's log. A log that is not empty is kept under another name.
void set_log_aside(const std::filesystem::path& file);

/// Renames a file's log. Connections that have the log open go on using it.
void move_log(const std::filesystem::path& from, const std::filesystem::path& to);

void remove_log(const std::filesystem::path& file);

}  // namespace fieldstone::store
