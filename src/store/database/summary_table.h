#pragma once

// The rows of the summaries of edits. Each commit removes the rows over the chunks that it changes, and notes its
// revision. A program that does neither leaves that note behind, and from then on no row counts.

#include "fieldstone/error.h"
#include "store/database/sqlite.h"
#include "store/records.h"

namespace fieldstone::store {

/// The error for a table of summaries that cannot be changed. The same commit may succeed without it.
class SummariesUnwritable : public Error {
public:
    using Error::Error;
};

/// The squares whose stored summaries some chunks are part of, in order.
[[nodiscard]] std::vector<SummarySquare> squares_over(const PackedChunks& chunks);

/// A square's row, if it has one that counts. A damaged table has none.
[[nodiscard]] std::optional<StoredSummary> read_summary(Database& database, SummarySquare square);

/// Does the summaries' part of a batch's commit, before the revision is raised. Throws `SummariesUnwritable`.
void write_summaries(Database& database, const Batch& batch);

}  // namespace fieldstone::store
