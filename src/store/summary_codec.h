#pragma once

// A summary of edits as bytes, for a save and for the network. docs/save-format.md describes them.

#include "store/chunk_codec.h"

namespace fieldstone::store {

/// Raise this whenever the same chunks would give another summary, or other bytes. Stored summaries are then remade.
inline constexpr int summary_version = 1;

/// A summary's bytes, which are empty if it has no edits. It keeps the lowest tallies of a wide column that has too
/// many, and an even choice among too many lamps.
[[nodiscard]] std::string pack_summary(const EditSummary& summary, const ChunkCodec& codec);

/// Reads the bytes of a square's summary. Throws `Error` with what is wrong.
[[nodiscard]] SummaryRef unpack_summary(std::string_view packed, SummarySquare square, const ChunkCodec& codec);

}  // namespace fieldstone::store
