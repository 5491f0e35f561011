#pragma once

#include "exchange/export.h"

namespace fieldstone::exchange::minecraft {

/// Throws `Error` for a box that reaches beyond the places that Minecraft has.
void require_fitting_box(const Box& box);

/// Writes a job's box as a world for Minecraft's Java Edition, in the folder that is the job's `file`.
[[nodiscard]] Exported write_world(const ExportJob& job);

}  // namespace fieldstone::exchange::minecraft
