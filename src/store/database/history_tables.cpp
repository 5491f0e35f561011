#include "store/database/history_tables.h"

#include "base/bytes.h"
#include "store/compression.h"

namespace fieldstone::store {
namespace {

std::int64_t checksum_of_layer(std::string_view subject, const StoredLayer& layer) {
    ByteWriter head;
    head.put_string(subject);
    head.put(layer.step);
    head.put_string(layer.player);
    head.put<std::uint8_t>(layer.is_undone ? 1 : 0);
    head.put<std::int32_t>(layer.first_cell);
    head.put<std::int32_t>(layer.last_cell);
    return crc_of(layer.data, crc_of(head.bytes()));
}

/// Reads a row from a query that selects all the columns of its table.
StoredLayer layer_in(const Query& row) {
    StoredLayer layer{.step = row.integer(1),
                      .player = std::string(row.bytes(2)),
                      .is_undone = row.integer(3) != 0,
                      .first_cell = static_cast<int>(row.integer(4)),
                      .last_cell = static_cast<int>(row.integer(5)),
                      .data = std::string(row.bytes(7))};
    if (checksum_of_layer(row.bytes(0), layer) != row.integer(6)) {
        layer = {.step = layer.step, .player = layer.player, .data = "?", .is_damaged = true};
    }
    return layer;
}

/// Returns whether the layer has a row. If so, this takes less time than `write_layer`.
bool update_layer(Database& database, const Subject& subject, const StoredLayer& layer) {
    database.run(
        "UPDATE layers SET undone = ?, first_cell = ?, last_cell = ?, checksum = ?, data = ? WHERE subject = ? AND "
        "step = ?",
        layer.is_undone ? 1 : 0, layer.first_cell, layer.last_cell, checksum_of_layer(subject, layer), Blob{layer.data},
        Blob{subject}, layer.step);
    return database.changed_rows() > 0;
}

}  // namespace

std::map<StepId, StepHeader> read_history(Database& database, const std::string& player) {
    std::map<StepId, StepHeader> history;
    Query row = database.query("SELECT id, label, bytes, undone, number FROM steps WHERE player = ?", player);
    while (row.next()) {
        history[row.integer(0)] = {player, std::string(row.bytes(1)), static_cast<std::size_t>(row.integer(2)),
                                   row.integer(3) != 0, static_cast<std::uint64_t>(row.integer(4))};
    }
    return history;
}

std::optional<std::string> read_step(Database& database, const StepId& id) {
    return bytes_from(database.query("SELECT data FROM steps WHERE id = ?", id));
}

StepId read_last_step(Database& database) {
    return std::max(count_from(database.query("SELECT max(id) FROM steps")),
                    count_from(database.query("SELECT value FROM world WHERE key = 'step'")));
}

std::vector<StoredLayer> read_layers(Database& database, const Subject& subject, StepId newest, std::size_t most,
                                     const std::function<bool(StepId)>& is_hidden) {
    std::vector<StoredLayer> layers;
    Query row = database.query("SELECT * FROM layers WHERE subject = ? AND step <= ? ORDER BY step DESC", Blob{subject},
                               newest);
    while (layers.size() < most && row.next()) {
        if (!is_hidden || !is_hidden(row.integer(1))) {
            layers.push_back(layer_in(row));
        }
    }
    return layers;
}

std::vector<Subject> read_subjects(Database& database, const std::string& player, const Subject& after, int most) {
    std::vector<Subject> subjects;
    Query row = database.query("SELECT DISTINCT subject FROM layers WHERE player = ? AND subject > ? ORDER BY subject",
                               player, Blob{after});
    while (std::ssize(subjects) < most && row.next()) {
        subjects.emplace_back(row.bytes(0));
    }
    return subjects;
}

std::vector<Subject> damaged_subjects(Database& database) {
    std::vector<Subject> subjects;
    for (Query row = database.query("SELECT * FROM layers"); row.next();) {
        if (layer_in(row).is_damaged) {
            subjects.emplace_back(row.bytes(0));
        }
    }
    return subjects;
}

void write_layer(Database& database, const Subject& subject, const StoredLayer& layer) {
    database.run(
        "INSERT INTO layers VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (subject, step) DO UPDATE SET "
        "undone = ?4, first_cell = ?5, last_cell = ?6, checksum = ?7, data = ?8",
        Blob{subject}, layer.step, layer.player, layer.is_undone ? 1 : 0, layer.first_cell, layer.last_cell,
        checksum_of_layer(subject, layer), Blob{layer.data});
}

void write_history(Database& database, const Batch& batch) {
    if (!batch.headers.empty()) {
        const StepId last = std::max(read_last_step(database), batch.headers.rbegin()->first);
        database.run("REPLACE INTO world VALUES ('step', ?)", last);
    }
    for (const auto& [id, header] : batch.headers) {
        if (!header) {
            database.run("DELETE FROM steps WHERE id = ?", id);
        } else if (const auto step = batch.steps.find(id); step != batch.steps.end()) {
            database.run("REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)", id, header->player, header->label,
                         header->is_undone ? 1 : 0, Blob{step->second}, static_cast<std::int64_t>(header->bytes),
                         static_cast<std::int64_t>(header->number));
        } else {
            database.run("UPDATE steps SET undone = ? WHERE id = ?", header->is_undone ? 1 : 0, id);
        }
    }
    for (const auto& [key, layer] : batch.layers) {
        const auto& [subject, step] = key;
        if (!layer) {
            database.run("DELETE FROM layers WHERE subject = ? AND step = ?", Blob{subject}, step);
        } else if (batch.steps.contains(step) || !update_layer(database, subject, *layer)) {
            write_layer(database, subject, *layer);
        }
    }
}

}  // namespace fieldstone::store
