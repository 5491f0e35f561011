#include "store/schema.h"

#include <fmt/format.h>

#include "base/bytes.h"
#include "base/system.h"
#include "terrain/blueprint.h"

namespace fieldstone::store {
namespace {

namespace fs = std::filesystem;

constexpr const char* tables = R"sql(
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

std::int64_t number_from(Query&& query) {
    return query.next() ? query.integer(0) : 0;
}

/// The administrator may write any file, but should not write one that was marked against it.
bool is_writable(const fs::path& file) {
    constexpr fs::perms by_anyone = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    std::error_code ignored;
    return may_write(file) && (fs::status(file, ignored).permissions() & by_anyone) != fs::perms::none;
}

bool has_log(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(fs::weakly_canonical(file, error).string() + "-wal", error);
    return !error && size > 0;
}

Database open_checked(const fs::path& file, Database::Mode mode) {
    std::error_code error;
    if (!fs::is_regular_file(file, error)) {
        throw Error(error ? error.message() : "it is not a Fieldstone save, nor even a plain file");
    }
    Database database(file, mode);
    check_header(database.header());
    return database;
}

Database connect(const fs::path& file, Database::Mode mode) {
    Database database = open_checked(file, mode);
    try {
        // The log may have a later header than the file.
        require_known_version("format", number_from(database.query("PRAGMA user_version")), format_version);
        require_known_version("generator", number_from(database.query("SELECT value FROM world WHERE key='generator'")),
                              terrain::generator_version);
    } catch (const Error&) {
        if (has_log(file)) {
            database.leave_untouched();
        }
        throw;
    }
    return database;
}

}  // namespace

Database connect_to_read(const fs::path& file) {
    try {
        if (is_writable(file) || has_log(file)) {
            Database database = connect(file, Database::Mode::existing);
            database.run_script("PRAGMA query_only = ON; PRAGMA cache_size = -512");
            return database;
        }
    } catch (const Error&) {
        if (has_log(file)) {
            throw;
        }
    }
    // With no log the file is the whole save, also where a full disk or a read-only folder allows none to be made.
    return connect(file, Database::Mode::unchanging);
}

Database connect_to_write(const fs::path& file) {
    if (std::error_code ignored; fs::exists(file, ignored) && !is_writable(file)) {
        throw Error("it is read-only");
    }
    Database database = connect(file, Database::Mode::existing);
    database.run_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8000000");
    return database;
}

Database create_draft(const fs::path& file) {
    Database database(file, Database::Mode::create);
    database.run_script(fmt::format("PRAGMA journal_mode = MEMORY; BEGIN; PRAGMA application_id = {}; "
                                    "PRAGMA user_version = {}; {} INSERT INTO world VALUES ('generator', {}); COMMIT",
                                    application_id, format_version, tables, terrain::generator_version)
                            .c_str());
    return database;
}

}  // namespace fieldstone::store
