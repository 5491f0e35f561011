#pragma once

#include "exchange/export.h"
#include "formats/block_source.h"

namespace fieldstone::exchange {

/// Reads the chunks of a region, with its edits laid over them. The region must outlive the reader.
[[nodiscard]] formats::ChunkReader make_chunk_reader(const Region& region, ImportedAs imported = ImportedAs::looks);

/// A job's blocks as the input of a writer. Both passes advance the progress. The job must outlive the source.
[[nodiscard]] formats::BlockSource block_source_of(const ExportJob& job, ImportedAs imported);

}  // namespace fieldstone::exchange
