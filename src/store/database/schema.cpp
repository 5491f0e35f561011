#include "store/database/schema.h"

#include <random>

#include <fmt/format.h>

#include "base/bytes.h"
#include "base/files/network_folder.h"
#include "base/system.h"
#include "store/database/save_log.h"
#include "terrain/compiled_recipe.h"

namespace fieldstone::store {
namespace {

namespace fs = std::filesystem;

constexpr const char* format_1_tables = R"sql(
CREATE TABLE world (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
CREATE TABLE parameters (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE files (name TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE blocks (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE chunks (x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
                     checksum INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (x, z, y));
CREATE TABLE players (name TEXT PRIMARY KEY, x REAL, y REAL, z REAL, yaw REAL, pitch REAL, flying INTEGER,
                      hotbar TEXT, selected INTEGER) WITHOUT ROWID;
CREATE TABLE steps (id INTEGER PRIMARY KEY, player TEXT NOT NULL, label TEXT NOT NULL, undone INTEGER NOT NULL,
                    data BLOB NOT NULL);
CREATE TABLE clipboards (player TEXT PRIMARY KEY, data BLOB NOT NULL);
)sql";

constexpr const char* format_2_additions = R"sql(
PRAGMA user_version = 2;
ALTER TABLE blocks ADD COLUMN definition BLOB;
ALTER TABLE steps ADD COLUMN bytes INTEGER;
ALTER TABLE steps ADD COLUMN number INTEGER;
CREATE INDEX steps_by_player ON steps (player);
CREATE TABLE layers (subject BLOB NOT NULL, step INTEGER NOT NULL, player TEXT NOT NULL, undone INTEGER NOT NULL,
                     first_cell INTEGER NOT NULL, last_cell INTEGER NOT NULL, checksum INTEGER NOT NULL,
                     data BLOB NOT NULL, UNIQUE (subject, step));
CREATE INDEX layers_by_player ON layers (player, subject);
CREATE TABLE stamp (data BLOB NOT NULL);
)sql";

void require_known_version(std::string_view what, std::int64_t version, int newest) {
    if (version > newest) {
        throw Error(fmt::format("it is from a newer version of Fieldstone: its {} is {}, and this one knows up to {}",
                                what, version, newest));
    }
}

/// Looks at the bytes alone, because SQLite may write to any database that it reads.
void check_header(std::string_view header) {
    const auto number_at = [&](std::size_t offset) { return ByteReader(header.substr(offset)).get<std::int32_t>(); };
    if (!header.starts_with("SQLite format 3") || number_at(68) != application_id || number_at(60) < 1) {
        throw Error("it is not a Fieldstone save");
    }
    require_known_version("format", number_at(60), format_version);
}

/// The administrator may write any file, but should not write a file that is marked read-only.
bool is_writable(const fs::path& file) {
    constexpr fs::perms by_anyone = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    std::error_code ignored;
    return may_write(file) && (fs::status(file, ignored).permissions() & by_anyone) != fs::perms::none;
}

Database connect(const fs::path& file, Database::Mode mode) {
    Database database(file, mode);
    try {
        if (mode == Database::Mode::unchanging) {
            database.held()->set_claim(HeldFile::Claim::unchanging, true);
        }
        // The log may have a later header than the file.
        require_known_version("format", format_of(database), format_version);
        require_known_version("generator", count_from(database.query("SELECT value FROM world WHERE key='generator'")),
                              terrain::generator_version);
    } catch (const Error&) {
        if (has_log(file)) {
            database.leave_untouched();
        }
        throw;
    }
    return database;
}

void require_locks(Sharing sharing) {
    if (sharing == Sharing::without_locks) {
        throw Error("it is in a network folder that has no locks, where two programs could ruin it; use a local disk");
    }
}

Database connect_with_log(const fs::path& file, Sharing sharing) {
    require_locks(sharing);
    return connect(file, sharing == Sharing::local ? Database::Mode::existing : Database::Mode::exclusive);
}

Database as_reader(Database database) {
    database.run_script("PRAGMA query_only = ON; PRAGMA cache_size = -512");
    return database;
}

/// A log that a reader makes is of no use if a writer may come by another name, and on a network it keeps writers out.
bool suits_new_log(const fs::path& file, Sharing sharing) {
    std::error_code ignored;
    return is_writable(file) && fs::hard_link_count(file, ignored) == 1 && sharing == Sharing::local;
}

}  // namespace

void require_save(const fs::path& file) {
    if (std::error_code error; !fs::is_regular_file(file, error)) {
        throw Error(error ? error.message() : "it is not a Fieldstone save, nor even a plain file");
    }
    check_header(Database(file, Database::Mode::unchanging).header());
}

void require_writable(const fs::path& file) {
    if (!is_writable(file)) {
        throw Error("it is read-only");
    }
}

void require_safe_folder(const fs::path& file) {
    require_locks(sharing_of(file));
}

Database connect_to_read(const fs::path& file) {
    require_save(file);
    prepare_log_for_reading(file);
    const Sharing sharing = sharing_of(file);
    try {
        if (std::error_code ignored; fs::exists(log_of(file), ignored) || suits_new_log(file, sharing)) {
            return as_reader(connect_with_log(file, sharing));
        }
    } catch (const Error&) {
        if (has_log(file)) {
            throw;
        }
    }
    // With no log the file is the whole save, and the connection's claim keeps it so. A writer may have come before the
    // claim.
    Database database = connect(file, Database::Mode::unchanging);
    return has_log(file) ? as_reader(connect_with_log(file, sharing)) : std::move(database);
}

Database connect_to_write(const fs::path& file) {
    require_save(file);
    require_writable(file);
    Database database = connect_with_log(file, sharing_of(file));
    database.run_script(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8000000; "
        "PRAGMA wal_autocheckpoint = 0");
    return database;
}

Database create_draft(const fs::path& file) {
    Database database(file, Database::Mode::existing);
    database.run_script(
        "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; "
        "PRAGMA auto_vacuum = FULL");
    database.transaction([&] {
        database.run_script(fmt::format("PRAGMA application_id = {}; {}", application_id, format_1_tables).c_str());
        database.run("INSERT INTO world VALUES ('generator', ?)", terrain::generator_version);
        add_format_2(database);
    });
    return database;
}

std::int64_t format_of(Database& database) {
    return count_from(database.query("PRAGMA user_version"));
}

void add_format_2(Database& database) {
    database.run_script(format_2_additions);
    give_new_world_id(database);
}

void give_new_world_id(Database& database) {
    std::random_device dice;
    database.run("DELETE FROM world WHERE key IN ('backup', 'lineage')");
    database.run("REPLACE INTO world VALUES ('id', ?)",
                 std::uniform_int_distribution<std::int64_t>(1, std::int64_t{1} << 62)(dice));
}

}  // namespace fieldstone::store
