#include "store/database/summary_table.h"

namespace fieldstone::store {
namespace {

constexpr const char* empty_summary_table = R"sql(
CREATE TABLE IF NOT EXISTS summaries (level INTEGER NOT NULL, x INTEGER NOT NULL, z INTEGER NOT NULL,
                                      checksum INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (level, x, z));
DELETE FROM summaries;
)sql";

bool has_current_summaries(Database& database) {
    return database
        .query("SELECT 1 FROM world a, world b WHERE a.key = 'summarised' AND b.key = 'revision' AND a.value = b.value")
        .next();
}

}  // namespace

std::vector<SummarySquare> squares_over(const PackedChunks& chunks) {
    std::vector<SummarySquare> squares;
    for (const auto& [position, packed] : chunks) {
        if (const auto square = SummarySquare::around(position, first_wide_summary);
            squares.empty() || squares.back() != square) {
            squares.push_back(square);
        }
    }
    return with_all_above(std::move(squares));
}

std::optional<StoredSummary> read_summary(Database& database, SummarySquare square) {
    try {
        if (!has_current_summaries(database)) {
            return std::nullopt;
        }
        Query row = database.query("SELECT checksum, data FROM summaries WHERE level = ? AND x = ? AND z = ?",
                                   square.level, square.x, square.z);
        return row.next() ? std::optional(StoredSummary{row.integer(0), std::string(row.bytes(1))}) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void write_summaries(Database& database, const Batch& batch) {
    try {
        if (!has_current_summaries(database)) {
            if (batch.summaries.empty()) {
                return;
            }
            database.run_script(empty_summary_table);
        }
        for (const auto [level, x, z] : squares_over(batch.chunks)) {
            database.run("DELETE FROM summaries WHERE level = ? AND x = ? AND z = ?", level, x, z);
        }
        for (const auto& [square, summary] : batch.summaries) {
            database.run("REPLACE INTO summaries VALUES (?, ?, ?, ?, ?)", square.level, square.x, square.z,
                         summary.checksum, Blob{summary.data});
        }
        database.run("REPLACE INTO world SELECT 'summarised', value + 1 FROM world WHERE key = 'revision'");
    } catch (const Error& error) {
        throw SummariesUnwritable(error.what());
    }
}

}  // namespace fieldstone::store
