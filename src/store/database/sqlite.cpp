#include "store/database/sqlite.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <fmt/format.h>
#include <sqlite3.h>

#include "base/text.h"
#include "fieldstone/error.h"

namespace fieldstone::store {
namespace {

constexpr int longest_wait_ms = 5000;

/// On Windows, SQLite reports this cause with a result code of its own.
bool is_out_of_room([[maybe_unused]] int system_error) {
#ifdef _WIN32
    return false;
#else
    return system_error == ENOSPC || system_error == EDQUOT || system_error == EFBIG;
#endif
}

std::string cause_of(int code, int system_error, const char* message) {
    switch (code) {
        case SQLITE_FULL: return "the disk is full";
        case SQLITE_READONLY: return "it is read-only";
        case SQLITE_BUSY: return "another program has locked it";
        case SQLITE_CORRUPT:
        case SQLITE_NOTADB: return "the file is damaged";
        case SQLITE_IOERR:
        case SQLITE_CANTOPEN:
            if (is_out_of_room(system_error)) {
                return fmt::format("the disk is full or the file may not grow ({})", std::strerror(system_error));
            }
            return system_error != 0 ? std::system_category().message(system_error) : message;
        default: return printable(message);
    }
}

void check(sqlite3* handle, int code) {
    if (code != SQLITE_OK) {
        // SQLite does not note the system's error for a commit.
        const int last_error = errno;
        const int noted = sqlite3_system_errno(handle);
        throw Error(cause_of(code & 0xff, noted != 0 ? noted : last_error, sqlite3_errmsg(handle)));
    }
}

/// Every name goes as a URI, or a name that starts with "file:" would be mistaken for a URI.
std::string uri_of(const std::filesystem::path& file, Database::Mode mode) {
    const std::string path = std::filesystem::absolute(file).generic_string();
    std::string uri = path.starts_with('/') ? "file://" : "file:///";  // the second form is for a drive letter
    for (const char c : path) {
        uri += c == '/' ? "/" : fmt::format("%{:02x}", static_cast<unsigned char>(c));
    }
    if (mode == Database::Mode::existing) {
        return uri;
    }
    return uri + (mode == Database::Mode::unchanging ? "?immutable=1" : "?vfs=unix-excl");
}

/// SQLite takes a null pointer for NULL, where we mean no bytes.
const char* data_of(std::string_view bytes) {
    return bytes.empty() ? "" : bytes.data();
}

}  // namespace

void skip_sqlite_statistics() {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

Query::~Query() {
    sqlite3_reset(statement_);
}

bool Query::next() {
    const int code = sqlite3_step(statement_);
    check(sqlite3_db_handle(statement_), code == SQLITE_ROW || code == SQLITE_DONE ? SQLITE_OK : code);
    return code == SQLITE_ROW;
}

std::int64_t Query::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

double Query::real(int column) const {
    return sqlite3_column_double(statement_, column);
}

std::string_view Query::bytes(int column) const {
    const auto* const data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Query::bind(int index, std::int64_t value) {
    check(sqlite3_db_handle(statement_), sqlite3_bind_int64(statement_, index, value));
}

void Query::bind(int index, double value) {
    check(sqlite3_db_handle(statement_), sqlite3_bind_double(statement_, index, value));
}

void Query::bind(int index, std::string_view text) {
    check(sqlite3_db_handle(statement_),
          sqlite3_bind_text64(statement_, index, data_of(text), text.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Query::bind(int index, Blob blob) {
    check(sqlite3_db_handle(statement_),
          sqlite3_bind_blob64(statement_, index, data_of(blob.bytes), blob.bytes.size(), SQLITE_STATIC));
}

std::optional<std::string> bytes_from(Query&& query) {
    return query.next() ? std::optional<std::string>(query.bytes(0)) : std::nullopt;
}

std::int64_t count_from(Query&& query) {
    return query.next() ? std::clamp<std::int64_t>(query.integer(0), 0, std::int64_t{1} << 62) : 0;
}

void Database::Closer::operator()(sqlite3* handle) const {
    sqlite3_close(handle);
}

void Database::Closer::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Database::Database(const std::filesystem::path& file, Mode mode)
    : mode_(mode), held_(std::make_unique<HeldFile>(file)) {
    open(uri_of(file, mode), mode == Mode::unchanging ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE);
}

Database::Database() {
    open("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
}

Database::~Database() {
    if (held_ && held_->is_claimed_by_another(HeldFile::Claim::unchanging)) {
        leave_untouched();
    }
}

void Database::open(const std::string& uri, int access) {
    sqlite3* handle = nullptr;
    const int code = sqlite3_open_v2(uri.c_str(), &handle, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(handle);
    check(handle, code);
    sqlite3_busy_timeout(handle, longest_wait_ms);
    for (const int feature :
         {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
        sqlite3_db_config(handle, feature, 0, nullptr);
    }
}

int Database::changed_rows() const {
    return sqlite3_changes(handle_.get());
}

void Database::run_script(const char* sql) {
    check(handle_.get(), sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr));
}

std::string Database::read_bytes(std::int64_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    sqlite3_file* file = nullptr;
    sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
    if (file != nullptr && file->pMethods != nullptr) {
        file->pMethods->xRead(file, bytes.data(), static_cast<int>(bytes.size()), offset);
    }
    return bytes;
}

bool Database::checkpoint() {
    int frames = 0;
    int moved = 0;
    return sqlite3_wal_checkpoint_v2(handle_.get(), "main", SQLITE_CHECKPOINT_PASSIVE, &frames, &moved) == SQLITE_OK &&
           moved == frames;
}

void Database::empty_log() {
    sqlite3_busy_timeout(handle_.get(), 0);
    sqlite3_wal_checkpoint_v2(handle_.get(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    sqlite3_busy_timeout(handle_.get(), longest_wait_ms);
}

void Database::leave_untouched() {
    sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

void Database::copy_to(Database& other) {
    sqlite3* const target = other.handle_.get();
    sqlite3_backup* const backup = sqlite3_backup_init(target, "main", handle_.get(), "main");
    if (!backup) {
        return check(target, sqlite3_errcode(target));
    }
    const int code = sqlite3_backup_step(backup, -1);
    sqlite3_backup_finish(backup);
    check(target, code == SQLITE_DONE ? SQLITE_OK : code);
    other.run_script("PRAGMA journal_mode = MEMORY");
}

sqlite3_stmt* Database::prepared(const char* sql) {
    auto& kept = statements_[sql];
    if (!kept) {
        sqlite3_stmt* statement = nullptr;
        check(handle_.get(), sqlite3_prepare_v2(handle_.get(), sql, -1, &statement, nullptr));
        kept.reset(statement);
    }
    return kept.get();
}

bool Database::is_in_transaction() const {
    return sqlite3_get_autocommit(handle_.get()) == 0;
}

void Database::roll_back() {
    try {
        run("ROLLBACK");
    } catch (const Error&) {
        return;  // some faults have rolled back already
    }
}

}  // namespace fieldstone::store
