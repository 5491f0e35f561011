#pragma once

#include "fieldstone/region.h"
#include "voxel/edit_source.h"

namespace fieldstone::terrain {
struct FormulaTerrain;
}

namespace fieldstone::exchange {

/// One export of a region. The box is within the world, and within `Terrain::most_chunks_in_box`.
struct ExportJob {
    const Region& region;
    const std::filesystem::path& file;  ///< empty for a mesh that stays in memory
    const ExportOptions& options;
    Progress& progress;
};

/// Throws `Error` unless the file's extension names a format, and the options suit that format.
void check_export(const std::filesystem::path& file, const ExportOptions& options);

/// Checks the box, and returns what `work` does with the job.
Exported run_job(const Region& region, const std::filesystem::path& file, const ExportOptions& options,
                 Progress* progress, const std::function<Exported(const ExportJob&)>& work);

/// The formulas of a region's terrain. Throws `Error` if it comes from a generator, and so has no smooth surface.
[[nodiscard]] const terrain::FormulaTerrain& formulas_of(const Region& region);

/// Throws the `Error` for a box that has nothing to write.
[[noreturn]] void refuse_empty_box();

}  // namespace fieldstone::exchange
