#pragma once

#include "exchange/print/pieces.h"
#include "exchange/print/solid_spool.h"
#include "formats/file_formats.h"

namespace fieldstone::exchange {

/// A job's solid, meshed into a spool and sorted into pieces.
struct MeshedSolid {
    std::unique_ptr<SolidSpool> spool;
    Pieces pieces;
    std::vector<std::string> notes;  ///< on what the meshing had to approximate

    std::optional<std::uint32_t> only_piece;  ///< the piece that is kept, if there are others that are dropped
    SolidMeasures kept;
    double detail = 1;  ///< of a smooth surface

    /// Visits the parts of what is kept.
    void read(const SolidVisitor& visit) const;
};

/// The share of a print's progress that `mesh_solid` takes.
inline constexpr double share_of_meshing = 0.6;

/// Meshes a job's solid with its wall, which at the final scale is as thick as the job asks. Throws `Error` for a solid
/// that is empty, or too large for the format or the disk. The job must outlive the result.
[[nodiscard]] MeshedSolid mesh_solid(const ExportJob& job, const formats::FileFormat& format);

}  // namespace fieldstone::exchange
