#include "store/verify.h"

#include "store/chunk_codec.h"
#include "store/compression.h"
#include "store/database/history_tables.h"
#include "store/database/schema.h"
#include "store/database/tables.h"
#include "store/failure.h"
#include "store/layer.h"

namespace fieldstone::store {
namespace {

/// Runs a check, and notes its failure.
template <typename Check>
void note_damage(Findings& findings, std::string_view part, Check check) {
    try {
        check();
    } catch (const Error& error) {
        findings.faults.push_back(fmt::format("{} is damaged: {}", part, error.what()));
    }
}

void verify_structure(Database& database) {
    if (Query verdict = database.query("PRAGMA integrity_check(1)"); verdict.next() && verdict.bytes(0) != "ok") {
        const std::string_view text = verdict.bytes(0);
        throw Error(printable(text.substr(text.rfind('\n') + 1)));
    }
}

void verify_chunks(Database& database, Findings& findings) {
    const ChunkCodec codec(adopt_blocks(read_blocks(database)));
    for (Query entry = database.query("SELECT x, y, z FROM chunks ORDER BY x, z, y"); entry.next();) {
        const auto coordinate = [&](int column) {
            if (std::abs(entry.real(column)) * chunk_size > world_limit) {
                throw Error("a chunk lies outside the world");
            }
            return static_cast<int>(entry.integer(column));
        };
        const ChunkPos position{coordinate(0), coordinate(1), coordinate(2)};
        const std::vector<StoredChunk> found = read_chunks(database, {position});
        ++findings.chunks;
        try {
            if (found.empty()) {
                throw Error("the index cannot find it");
            }
            if (!found[0].damage.empty()) {
                findings.faults.push_back(found[0].damage);
            }
            std::ignore = codec.unpack_looks(found[0].position, found[0].packed);
        } catch (const ForeignBlock&) {
            continue;  // its checksums hold
        } catch (const Error& error) {
            findings.faults.push_back(damage_message(position, error));
        }
    }
}

void verify_layers(Database& database, Findings& findings) {
    for (const Subject& subject : format_of(database) > 1 ? damaged_subjects(database) : std::vector<Subject>()) {
        const std::optional<ChunkPos> position = chunk_in(subject);
        findings.faults.push_back(position ? damage_message(*position, Error("its history's checksum does not match"))
                                           : "the history of the recipe is damaged: its checksum does not match");
    }
}

/// Each row of `sql` is a player's name and a compressed record. Returns the number of rows.
std::size_t verify_records(Database& database, const char* sql, std::string_view what, Findings& findings) {
    std::size_t count = 0;
    for (Query row = database.query(sql); row.next(); ++count) {
        note_damage(findings, fmt::format("{} of {}", what, in_quotes(row.bytes(0))),
                    [&] { std::ignore = decompress(row.bytes(1), most_record_bytes); });
    }
    return count;
}

}  // namespace

Findings verify_save(const std::filesystem::path& file) {
    Database database = trying_to("open", file, [&] { return connect_to_read(file); });
    database.run("BEGIN");
    return verify_save(database);
}

Findings verify_save(Database& database) {
    Findings findings;
    try {
        std::ignore = read_recipe(database);
    } catch (const Error& error) {
        findings.faults.emplace_back(error.what());
    }
    note_damage(findings, "the list of chunks", [&] { verify_chunks(database, findings); });
    note_damage(findings, "the history", [&] {
        findings.steps = verify_records(database, "SELECT player, data FROM steps", "a step", findings);
        verify_layers(database, findings);
    });
    note_damage(findings, "the list of clipboards",
                [&] { verify_records(database, "SELECT player, data FROM clipboards", "the clipboard", findings); });
    note_damage(findings, "the list of players", [&] {
        for (Query row = database.query("SELECT name FROM players"); row.next();) {
            ++findings.players;
        }
    });
    note_damage(findings, "the file's structure", [&] { verify_structure(database); });
    return findings;
}

}  // namespace fieldstone::store
