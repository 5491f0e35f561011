#pragma once

#include "exchange/export.h"
#include "formats/mesh/mesh_source.h"

namespace fieldstone::exchange::scene {

/// A job as tiles, water and instances, for a writer. The job must outlive the source.
[[nodiscard]] formats::MeshSource source_of(const ExportJob& job);

}  // namespace fieldstone::exchange::scene
