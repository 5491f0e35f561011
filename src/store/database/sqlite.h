#pragma once

// Owners of SQLite's handles. Whatever fails throws `Error` with the cause alone; callers say what they were doing.

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/files/held_file.h"

struct sqlite3;
struct sqlite3_stmt;

namespace fieldstone::store {

/// SQLite counts its memory under a lock, which takes a seventh of the time to write a row. This turns that off for the
/// whole process, so only a program calls it, before it opens a database.
void skip_sqlite_statistics();

/// Bytes to bind as a blob, where a plain string is bound as text.
struct Blob {
    std::string_view bytes;
};

/// One run of a statement. Strings that were bound must outlive it, and the strings that it returns last until the next
/// row.
class Query {
public:
    template <typename... Values>
    explicit Query(sqlite3_stmt* statement, const Values&... values) : statement_(statement) {
        [[maybe_unused]] int index = 0;
        (bind(++index, values), ...);
    }
    ~Query();

    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;

    /// Moves to the next row, if there is one.
    bool next();

    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] double real(int column) const;
    [[nodiscard]] std::string_view bytes(int column) const;

private:
    void bind(int index, std::int64_t value);
    void bind(int index, int value) { bind(index, std::int64_t{value}); }
    void bind(int index, double value);
    void bind(int index, std::string_view text);
    void bind(int index, Blob blob);

    sqlite3_stmt* statement_;
};

// The first value of the first row. A count is 0 if there is none.
[[nodiscard]] std::optional<std::string> bytes_from(Query&& query);
[[nodiscard]] std::int64_t count_from(Query&& query);

/// A connection, for one thread at a time. It runs no trigger or view that the file may hold.
class Database {
public:
    enum class Mode : std::uint8_t {
        existing,
        exclusive,   ///< keeps other processes out, and so needs no shared memory, which a network does not carry
        unchanging,  ///< needs no file beside it, and so sees no log and no writer
    };

    /// Reads nothing of the file yet.
    Database(const std::filesystem::path& file, Mode mode);

    /// Opens an empty, temporary database that nobody else sees, and that is deleted when it is closed.
    Database();

    Database(Database&&) = default;
    Database& operator=(Database&&) = delete;
    ~Database();

    /// `sql` must be a literal: its statement is kept, by address, for the next time.
    template <typename... Values>
    [[nodiscard]] Query query(const char* sql, const Values&... values) {
        return Query(prepared(sql), values...);
    }

    template <typename... Values>
    void run(const char* sql, const Values&... values) {
        query(sql, values...).next();
    }

    /// How many rows the last statement that writes has changed.
    [[nodiscard]] int changed_rows() const;

    /// Runs any number of statements.
    void run_script(const char* sql);

    /// Makes all that `work` does happen, or none of it.
    template <typename Work>
    void transaction(Work work) {
        run("BEGIN IMMEDIATE");
        try {
            work();
            run("COMMIT");
        } catch (...) {
            roll_back();
            throw;
        }
    }

    [[nodiscard]] bool is_in_transaction() const;
    void roll_back();

    /// Bytes of the file itself, with zeros past its end. Reading them through a descriptor of our own would, on
    /// closing it, drop every lock that SQLite holds on the file in this process.
    [[nodiscard]] std::string read_bytes(std::int64_t offset, std::size_t count);
    [[nodiscard]] std::string header() { return read_bytes(0, 100); }

    /// Whether the connection sees what other connections commit.
    [[nodiscard]] bool is_live() const { return mode_ != Mode::unchanging; }

    /// The database's file, or null for a temporary database.
    [[nodiscard]] const HeldFile* held() const { return held_.get(); }

    /// Moves as much of the log into the file as readers allow. Returns whether the whole log was moved.
    bool checkpoint();

    /// Truncates the log after a whole checkpoint, unless a reader is in the way.
    void empty_log();

    /// Closing will not move the log into the file.
    void leave_untouched();

    /// Copies the whole database. `other` is left with no log and no journal, as a draft is.
    void copy_to(Database& other);

private:
    struct Closer {
        void operator()(sqlite3* handle) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    void open(const std::string& uri, int access);
    [[nodiscard]] sqlite3_stmt* prepared(const char* sql);

    Mode mode_ = Mode::unchanging;
    std::unique_ptr<HeldFile> held_;
    std::unique_ptr<sqlite3, Closer> handle_;
    std::map<const char*, std::unique_ptr<sqlite3_stmt, Closer>> statements_;
};

}  // namespace fieldstone::store
