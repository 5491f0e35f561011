#include "store/database/tables.h"

#include <chrono>
#include <cmath>
#include <sstream>

#include <fmt/format.h>

#include "base/bytes.h"
#include "store/chunk_codec.h"
#include "store/compression.h"
#include "store/database/asset_records.h"
#include "store/database/history_tables.h"
#include "store/database/summary_table.h"
#include "voxel/block_names.h"

namespace fieldstone::store {
namespace {

constexpr std::int64_t most_block_names = 1 << 16;

std::int64_t checksum_of(const RecipeRecord& recipe) {
    std::string lines = std::to_string(recipe.seed) + '\n';
    for (const auto& [name, value] : recipe.parameters) {
        lines += fmt::format("{}={}\n", name, value);
    }
    return crc_of(recipe.text, crc_of(lines));
}

/// The checksum covers the position too, so that a row at the wrong position is detected.
std::int64_t checksum_of(ChunkPos position, std::string_view packed) {
    ByteWriter place;
    place.put_position(position);
    return crc_of(packed, crc_of(place.bytes()));
}

StoredChunk read_chunk(Database& database, ChunkPos position, std::int64_t row_id) {
    try {
        Query row = database.query("SELECT checksum, data FROM chunks WHERE rowid = ?", row_id);
        if (!row.next() || row.bytes(1).empty() || row.integer(0) != checksum_of(position, row.bytes(1))) {
            throw Error("its checksum does not match");
        }
        return {position, Packed(row.bytes(1))};
    } catch (const Error& error) {
        return {position, {}, damage_message(position, error)};
    }
}

/// Whether an entry of the index (x, y, z, rowid) names a row that is elsewhere, or none.
bool is_astray(Database& database, const Query& entry) {
    try {
        return !database
                    .query("SELECT 1 FROM chunks NOT INDEXED WHERE x = ? AND y = ? AND z = ? AND rowid = ?",
                           entry.integer(0), entry.integer(1), entry.integer(2), entry.integer(3))
                    .next();
    } catch (const Error&) {
        return false;  // damage to the row is that chunk's alone
    }
}

/// Searches the whole table, and adds as damaged the chunks of a stack that the index did not give.
void add_lost_chunks(Database& database, Stack stack, std::vector<StoredChunk>& chunks) {
    Query row = database.query("SELECT y FROM chunks NOT INDEXED WHERE x = ? AND z = ? AND y BETWEEN ? AND ?",
                               stack.low.x, stack.low.z, stack.low.y, stack.high_y);
    while (row.next()) {
        const ChunkPos position{stack.low.x, static_cast<int>(row.integer(0)), stack.low.z};
        if (std::ranges::count(chunks, position, &StoredChunk::position) == 0) {
            chunks.push_back({position, {}, damage_message(position, Error("the index cannot find it"))});
        }
    }
}

std::vector<Block> read_hotbar(std::string_view names) {
    std::vector<Block> hotbar;
    std::istringstream words{std::string(names.substr(0, 64 * (longest_block_name + 1)))};
    for (std::string name; words >> name;) {
        try {
            hotbar.push_back(Block::named(name));
        } catch (const Error&) {
            hotbar.push_back(blocks::stone);  // a newer version's block
        }
    }
    return hotbar;
}

void write_recipe(Database& database, const RecipeRecord& recipe) {
    database.run("REPLACE INTO world VALUES ('recipe', ?), ('seed', ?), ('checksum', ?)", recipe.text, recipe.seed,
                 checksum_of(recipe));
    database.run("DELETE FROM parameters");
    for (const auto& [name, value] : recipe.parameters) {
        database.run("INSERT INTO parameters VALUES (?, ?)", name, value);
    }
    write_assets(database, recipe.assets);
}

/// Chunks that lose their edits together, one above the other, are deleted with one statement.
void write_chunks(Database& database, const PackedChunks& chunks) {
    for (auto next = chunks.begin(); next != chunks.end();) {
        const auto& [at, packed] = *next++;
        if (!packed.empty()) {
            database.run(
                "INSERT INTO chunks VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (x, z, y) DO UPDATE SET checksum = ?4, "
                "data = ?5",
                at.x, at.y, at.z, checksum_of(at, packed), Blob{packed});
            continue;
        }
        int end = at.y + 1;
        for (; next != chunks.end() && next->first == ChunkPos{at.x, end, at.z} && next->second.empty(); ++next) {
            ++end;
        }
        database.run("DELETE FROM chunks WHERE x = ? AND z = ? AND y >= ? AND y < ?", at.x, at.z, at.y, end);
    }
}

void write_player(Database& database, const std::string& name, const PlayerRecord& player) {
    std::string hotbar;
    for (const Block block : player.hotbar) {
        hotbar += (hotbar.empty() ? "" : " ") + block.name();
    }
    database.run("REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", name, player.feet.x, player.feet.y,
                 player.feet.z, player.yaw, player.pitch, player.is_flying ? 1 : 0, hotbar, player.selected);
}

/// A definition is never forgotten.
void write_blocks(Database& database, const std::vector<BlockRecord>& blocks) {
    for (int id = 0; id < std::ssize(blocks); ++id) {
        database.run(
            "INSERT INTO blocks VALUES (?1, ?2, nullif(?3, x'')) ON CONFLICT (id) DO UPDATE SET definition = ?3 "
            "WHERE ?3 != x'' AND definition IS NOT ?3",
            id, blocks[id].name, Blob{blocks[id].definition});
    }
}

/// The time never runs backwards, whatever the clock does.
void note_work(Database& database) {
    database.run("DELETE FROM world WHERE key = 'backup'");
    const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
    const std::int64_t before = count_from(database.query("SELECT value FROM world WHERE key = 'written'"));
    database.run("REPLACE INTO world VALUES ('written', ?)", std::max<std::int64_t>(now, before + 1));
}

/// The index is sorted by x first, so this seeks past the columns beside the range, once for each x.
void find_columns(Database& database, ChunkPos low, ChunkPos high, ChunkPos after, int most,
                  std::vector<ChunkPos>& columns) {
    for (bool must_seek = true; std::exchange(must_seek, false);) {
        Query row = database.query("SELECT DISTINCT x, z FROM chunks WHERE (x, z) > (?, ?) AND x <= ? ORDER BY x, z",
                                   after.x, after.z, high.x);
        while (!must_seek && std::ssize(columns) < most && row.next()) {
            const auto x = static_cast<int>(std::clamp<std::int64_t>(row.integer(0), low.x, high.x));
            if (const std::int64_t z = row.integer(1); low.z <= z && z <= high.z) {
                columns.push_back({x, 0, static_cast<int>(z)});
            } else {
                after = {std::max(z < low.z ? x : x + 1, after.x + 1), 0, low.z - 1};  // a damaged index may lead back
                must_seek = after.x <= high.x;
                break;
            }
        }
    }
}

}  // namespace

RecipeRecord read_recipe(Database& database, const recipe::Assets& known) {
    Query world = database.query("SELECT a.value, b.value FROM world a, world b WHERE a.key='recipe' AND b.key='seed'");
    if (!world.next()) {
        throw Error("it has no recipe");
    }
    RecipeRecord recipe{std::string(world.bytes(0)), world.integer(1)};
    for (Query row = database.query("SELECT name, value FROM parameters"); row.next();) {
        recipe.parameters.emplace(row.bytes(0), row.bytes(1));
    }
    if (Query sum = database.query("SELECT value FROM world WHERE key = 'checksum'");
        sum.next() && sum.integer(0) != checksum_of(recipe)) {
        throw Error("its recipe, seed or parameters are damaged: the checksum does not match. Use a backup");
    }
    recipe.assets = read_assets(database, known);
    return recipe;
}

/// Format 1 has no third column, which then reads as empty.
std::vector<BlockRecord> read_blocks(Database& database) {
    std::vector<BlockRecord> blocks;
    for (Query row = database.query("SELECT * FROM blocks ORDER BY id"); row.next();) {
        if (row.integer(0) != std::ssize(blocks) || row.integer(0) == most_block_names) {
            throw Error("its table of blocks is damaged");
        }
        blocks.push_back({std::string(row.bytes(1)), std::string(row.bytes(2))});
    }
    return blocks;
}

std::int64_t read_world_id(Database& database) {
    return count_from(database.query("SELECT value FROM world WHERE key = 'id'"));
}

std::int64_t read_revision(Database& database) {
    return count_from(database.query("SELECT value FROM world WHERE key = 'revision'"));
}

std::optional<PlayerRecord> read_player(Database& database, const std::string& name) {
    Query row = database.query("SELECT x, y, z, yaw, pitch, flying, hotbar, selected FROM players WHERE name=?", name);
    if (!row.next()) {
        return std::nullopt;
    }
    const auto within = [&](int column, double limit) { return std::clamp(row.real(column), -limit, limit); };
    PlayerRecord player{.feet = {within(0, world_limit), within(1, world_limit), within(2, world_limit)},
                        .yaw = within(3, 1e9),
                        .pitch = within(4, 90),
                        .is_flying = row.integer(5) != 0,
                        .hotbar = read_hotbar(row.bytes(6))};
    player.selected = row.integer(7) < std::ssize(player.hotbar) ? static_cast<int>(std::fmax(row.real(7), 0)) : 0;
    return player;
}

std::optional<std::string> read_setting(Database& database, const std::string& name) {
    return bytes_from(database.query("SELECT value FROM settings WHERE name = ?", name));
}

std::optional<std::string> read_clipboard(Database& database, const std::string& player) {
    return bytes_from(database.query("SELECT data FROM clipboards WHERE player = ?", player));
}

/// The index alone gives the positions, so that damage to a row is reported for that chunk alone. A search that a wrong
/// number in the index misleads ends next to its entry, so the entries on both sides of the stack are checked.
std::vector<StoredChunk> read_chunks(Database& database, Stack stack) {
    std::vector<StoredChunk> chunks;
    ChunkPos position = stack.low;
    try {
        Query before = database.query(
            "SELECT x, y, z, rowid FROM chunks WHERE (x, z, y) < (?, ?, ?) ORDER BY x DESC, z DESC, y DESC", position.x,
            position.z, position.y);
        bool is_misled = before.next() && is_astray(database, before);
        Query entry = database.query("SELECT x, y, z, rowid FROM chunks WHERE (x, z, y) >= (?, ?, ?) ORDER BY x, z, y",
                                     position.x, position.z, position.y);
        for (; entry.next(); ++position.y) {
            if (entry.integer(0) != position.x || entry.integer(2) != position.z || entry.integer(1) > stack.high_y) {
                is_misled = is_misled || is_astray(database, entry);
                break;
            }
            if (entry.integer(1) < position.y) {
                throw Error("the index is out of order");
            }
            position.y = static_cast<int>(entry.integer(1));
            chunks.push_back(read_chunk(database, position, entry.integer(3)));
            is_misled = is_misled || (!chunks.back().damage.empty() && is_astray(database, entry));
        }
        if (is_misled) {
            add_lost_chunks(database, stack, chunks);
        }
    } catch (const Error& error) {
        for (int left = Stacks::tallest; left > 0 && position.y <= stack.high_y; --left, ++position.y) {
            if (std::ranges::count(chunks, position, &StoredChunk::position) == 0) {
                chunks.push_back({position, {}, damage_message(position, error)});
            }
        }
    }
    std::ranges::sort(chunks, ColumnOrder(), &StoredChunk::position);
    return chunks;
}

std::vector<ChunkPos> read_columns(Database& database, ChunkPos low, ChunkPos high, ChunkPos after, int most) {
    std::vector<ChunkPos> columns;
    try {
        find_columns(database, low, high, after, most, columns);
    } catch (const Error&) {
        return columns;  // `read_chunks` reports the damage once someone comes near
    }
    return columns;
}

PackedChunks read_chunks_in(Database& database, ChunkPos low, ChunkPos high, bool& is_whole) {
    PackedChunks chunks;
    for (int x = low.x; x <= high.x; ++x) {
        Query row = database.query("SELECT y, z, checksum, data FROM chunks WHERE x = ? AND z BETWEEN ? AND ?", x,
                                   low.z, high.z);
        while (row.next()) {
            const ChunkPos position{x, static_cast<int>(row.integer(0)), static_cast<int>(row.integer(1))};
            if (whole_column(position).contains(position) && row.integer(2) == checksum_of(position, row.bytes(3))) {
                chunks.emplace_hint(chunks.end(), position, row.bytes(3));
            } else {
                is_whole = false;
            }
        }
    }
    return chunks;
}

bool has_columns(Database& database, ChunkPos low, ChunkPos high) {
    std::vector<ChunkPos> first;
    find_columns(database, low, high, {low.x, 0, low.z - 1}, 1, first);
    return !first.empty();
}

/// Summaries can be made again, so no edit fails for their sake.
Stamp write_batch(Database& database, const Batch& batch) {
    Stamp stamp = 0;
    const auto write_rows = [&] {
        write_blocks(database, batch.blocks);
        if (batch.recipe) {
            write_recipe(database, *batch.recipe);
        }
        write_chunks(database, batch.chunks);
        write_history(database, batch);
        for (const auto& [name, player] : batch.players) {
            write_player(database, name, player);
        }
        for (const auto& [player, clipboard] : batch.clipboards) {
            database.run("REPLACE INTO clipboards VALUES (?, ?)", player, Blob{clipboard});
        }
        for (const auto& [name, value] : batch.settings) {
            database.run("REPLACE INTO settings VALUES (?, ?)", name, value);
        }
        database.run("REPLACE INTO world VALUES ('revision', ?)", read_revision(database) + 1);
        if (batch.has_work()) {
            note_work(database);
        }
        stamp = restamp(database);
    };
    try {
        database.transaction([&] {
            write_summaries(database, batch);
            write_rows();
        });
    } catch (const SummariesUnwritable&) {
        if (!batch.summaries.empty()) {
            throw;
        }
        database.transaction(write_rows);
    }
    return stamp;
}

}  // namespace fieldstone::store
