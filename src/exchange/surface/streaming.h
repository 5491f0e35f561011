#pragma once

#include "exchange/export.h"
#include "formats/mesh/mesh_source.h"

namespace fieldstone::exchange {

/// A job's mesh as the input of a writer. The job must outlive the source. Streaming refuses an empty mesh only if the
/// job has a file. Where a sample of the sections shows that the mesh is too large, nothing is encoded.
[[nodiscard]] formats::MeshSource mesh_source_of(const ExportJob& job);

}  // namespace fieldstone::exchange
