#pragma once

// What the user is told about a print.

#include "exchange/print/print_frame.h"
#include "exchange/print/thin_walls.h"

namespace fieldstone::exchange {

/// Lengths are in blocks.
struct PrintFindings {
    SolidMeasures written;
    std::uint64_t pieces = 0;  ///< that were written
    std::uint64_t dropped_pieces = 0;
    double largest_share = 1;     ///< the largest piece's share of the volume of all, the dropped ones included
    std::optional<double> error;  ///< if the solid was simplified
    ThinWalls thin;
};

/// The notes on the meshing follow those on the object.
[[nodiscard]] Exported report_on_print(const ExportJob& job, const PrintFindings& findings, const PrintFrame& frame,
                                       std::span<const std::string> notes_on_meshing);

}  // namespace fieldstone::exchange
