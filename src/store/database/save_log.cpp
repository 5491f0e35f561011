#include "store/database/save_log.h"

#include <algorithm>
#include <fstream>
#include <random>
#include <thread>

#include "base/bytes.h"
#include "base/files/file_lock.h"
#include "base/files/files.h"
#include "base/logging.h"
#include "base/system.h"
#include "base/text.h"
#include "store/database/schema.h"

namespace fieldstone::store {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view log_suffix = "-wal";

/// The one row of the table `stamp`. It ends its page, where it can be found in a log without any other page.
struct StampRow {
    static constexpr std::string_view mark = "Fieldstone stamp";
    static constexpr std::size_t size = mark.size() + 3 * sizeof(Stamp);

    std::uint64_t file_number = 0;
    Stamp before = 0;
    Stamp after = 0;

    [[nodiscard]] static std::optional<StampRow> from(std::string_view bytes) {
        if (bytes.size() != size || !bytes.starts_with(mark)) {
            return std::nullopt;
        }
        ByteReader reader(bytes.substr(mark.size()));
        return StampRow{reader.get<std::uint64_t>(), reader.get<Stamp>(), reader.get<Stamp>()};
    }

    [[nodiscard]] static std::optional<StampRow> read(Database& database) {
        return from(bytes_from(database.query("SELECT data FROM stamp")).value_or(""));
    }
};

/// This follows "The WAL File Format" in SQLite's documentation. Frames without the header's salt are left from an
/// earlier log.
std::vector<StampRow> stamp_rows_in(const fs::path& log_file) {
    constexpr std::size_t header_size = 32;
    constexpr std::size_t frame_header_size = 24;
    std::ifstream stream(log_file, std::ios::binary);
    std::string header(header_size, '\0');
    stream.read(header.data(), header_size);
    const auto page_size = ByteReader(std::string_view(header).substr(8)).get<std::uint32_t>();
    std::string frame(frame_header_size + std::clamp<std::size_t>(page_size, 512, 65536), '\0');
    std::vector<StampRow> rows;
    while (stream.read(frame.data(), std::ssize(frame)) && frame.compare(8, 8, header, 16, 8) == 0) {
        if (const auto row = StampRow::from(std::string_view(frame).substr(frame.size() - StampRow::size))) {
            rows.push_back(*row);
        }
    }
    return rows;
}

/// A log with no stamp belongs to format 1 or to another program, and a file that cannot be read alone needs its log.
bool has_foreign_log(const fs::path& file) {
    const std::set<Stamp> stamps = stamps_in_log(file);
    const std::optional<Stamp> own = stamps.empty() ? std::nullopt : stamp_alone(file);
    return own && !stamps.contains(*own);
}

/// A copy has the same stamp, so the log must also have been written for a file of this number.
bool is_log_of(const fs::path& file, const fs::path& log_file) {
    const std::vector<StampRow> rows = stamp_rows_in(log_file);
    const std::optional<Stamp> own = rows.empty() ? std::nullopt : stamp_alone(file);
    if (!own) {
        return false;
    }
    const std::uint64_t number = id_of(file).value_or(FileId()).number;
    return std::ranges::any_of(rows, [number, stamp = *own](const StampRow& row) {
        return row.file_number == number && (stamp == row.before || stamp == row.after);
    });
}

/// The name that a file had when its writer crashed, if it has been renamed since without its log.
std::optional<fs::path> name_of_lost_log(const fs::path& file) {
    std::error_code error;
    for (fs::directory_iterator entry(log_of(file).parent_path(), error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().string();
        if (std::error_code ignored;
            name.ends_with(log_suffix) && entry->is_regular_file(ignored) && !has_log(file) && is_log_of(file, name)) {
            return name.substr(0, name.size() - log_suffix.size());
        }
    }
    return std::nullopt;
}

fs::path beside(const fs::path& file, std::string_view suffix) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(file), ignored) += suffix;
}

/// Returns false if the work has to wait for another program.
bool try_preparing_log(const HeldFile& held, const fs::path& file) {
    if (std::error_code ignored; held.is_claimed_by_another(HeldFile::Claim::writer)) {
        return fs::exists(log_of(file), ignored) && !has_foreign_log(file);
    }
    try {
        if (has_foreign_log(file) || (!has_log(file) && name_of_lost_log(file))) {
            const FileLock lock(file);
            require_no_other_writer(held, file);
            mend_log(file);
        }
        return true;
    } catch (const FileInUse&) {
        return false;
    }
}

}  // namespace

fs::path log_of(const fs::path& file) {
    return beside(file, log_suffix);
}

bool has_log(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(log_of(file), error);
    return !error && size > 0;
}

Stamp restamp(Database& database) {
    std::random_device dice;
    const Stamp stamp = std::uniform_int_distribution<Stamp>(1)(dice);
    ByteWriter numbers;
    numbers.put(database.held() != nullptr ? database.held()->id().number : 0);
    numbers.put(StampRow::read(database).value_or(StampRow()).after);
    numbers.put(stamp);
    const std::string row = std::string(StampRow::mark) + numbers.bytes();
    database.run("REPLACE INTO stamp (rowid, data) VALUES (1, ?)", Blob{row});
    return stamp;
}

std::optional<Stamp> stamp_alone(const fs::path& file) {
    try {
        Database database(file, Database::Mode::unchanging);
        if (format_of(database) == 1) {
            return 0;
        }
        const std::optional<StampRow> row = StampRow::read(database);
        return row ? std::optional(row->after) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::int64_t place_of_stamp(Database& database) {
    const std::int64_t page = count_from(database.query("SELECT rootpage FROM sqlite_master WHERE name = 'stamp'"));
    const std::int64_t page_size = count_from(database.query("PRAGMA page_size"));
    return page > 0 ? page * page_size - static_cast<std::int64_t>(StampRow::size) : 0;
}

std::optional<Stamp> stamp_at(std::int64_t place, Database& database) {
    const std::optional<StampRow> row = StampRow::from(database.read_bytes(place, StampRow::size));
    return row ? std::optional(row->after) : std::nullopt;
}

std::set<Stamp> stamps_in_log(const fs::path& file) {
    std::set<Stamp> stamps;
    for (const StampRow& row : stamp_rows_in(log_of(file))) {
        stamps.insert({row.before, row.after});
    }
    return stamps;
}

/// A writer follows its file within a moment of a move.
void prepare_log_for_reading(const fs::path& file) {
    constexpr int tries = 100;
    const HeldFile held(file);
    for (int tried = 0; !try_preparing_log(held, file); ++tried) {
        if (tried == tries) {
            throw FileInUse(file, "a process that knows it by another name, or as it was before a copy replaced it");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

void require_no_other_writer(const HeldFile& held, const fs::path& file) {
    if (held.is_claimed_by_another(HeldFile::Claim::writer)) {
        throw FileInUse(file, "a process that knows it by another name");
    }
}

void mend_log(const fs::path& file) {
    if (has_foreign_log(file)) {
        set_log_aside(file);
    }
    if (const std::optional<fs::path> old_name = has_log(file) ? std::nullopt : name_of_lost_log(file)) {
        const FileLock lock(*old_name);
        move_log(*old_name, file);
    }
}

void set_log_aside(const fs::path& file) {
    if (has_log(file)) {
        const fs::path log_file = log_of(file);
        const fs::path kept = unused_path(log_file.parent_path(), file.filename().string() + "-set-aside", log_suffix);
        rename_file(log_file, kept);
        sync_name_of(kept);
        log(LogLevel::warning, "the log beside '{}' belongs to a file that had this name before; it is kept as '{}'",
            printable(file.string()), printable(kept.string()));
    }
    remove_log(file);
}

/// The log goes last, since readers wait for the log.
void move_log(const fs::path& from, const fs::path& to) {
    if (std::error_code ignored; fs::exists(fs::path(from) += log_suffix, ignored)) {
        set_log_aside(to);
    }
    for (const std::string_view suffix : {std::string_view("-shm"), log_suffix}) {
        if (std::error_code ignored; fs::exists(fs::path(from) += suffix, ignored)) {
            rename_file(fs::path(from) += suffix, beside(to, suffix));
        }
    }
    sync_name_of(log_of(to));
}

void remove_log(const fs::path& file) {
    for (const std::string_view suffix : {log_suffix, std::string_view("-shm")}) {
        std::error_code ignored;
        fs::remove(beside(file, suffix), ignored);
    }
}

}  // namespace fieldstone::store
