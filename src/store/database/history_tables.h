#pragma once

// The rows of the steps and their layers. Each function throws `Error` with the cause alone.

#include <functional>

#include "store/database/sqlite.h"
#include "store/records.h"

namespace fieldstone::store {

[[nodiscard]] std::map<StepId, StepHeader> read_history(Database& database, const std::string& player);
[[nodiscard]] std::optional<std::string> read_step(Database& database, const StepId& id);

/// The highest id that a step has ever had.
[[nodiscard]] StepId read_last_step(Database& database);

/// Up to `most` of a subject's layers, from the step `newest` down, leaving out the hidden steps.
[[nodiscard]] std::vector<StoredLayer> read_layers(Database& database, const Subject& subject, StepId newest,
                                                   std::size_t most, const std::function<bool(StepId)>& is_hidden = {});

/// Up to `most` of the subjects that a player has layers of, in order from the first that sorts `after` some bytes.
[[nodiscard]] std::vector<Subject> read_subjects(Database& database, const std::string& player, const Subject& after,
                                                 int most);

/// The subjects that have a layer whose checksum does not match.
[[nodiscard]] std::vector<Subject> damaged_subjects(Database& database);

void write_layer(Database& database, const Subject& subject, const StoredLayer& layer);
void write_history(Database& database, const Batch& batch);

}  // namespace fieldstone::store
