#pragma once

#include "exchange/surface.h"

namespace fieldstone::exchange {

/// What a format of meshes is for, and how much it holds.
struct MeshFormat {
    std::string_view name;  ///< ".glb file"
    Purpose purpose = Purpose::viewing;
    std::uint64_t vertex_bytes = 0;  ///< at least
    std::uint64_t triangle_bytes = 0;
    std::uint64_t most_bytes = 0;  ///< as those two count them
    std::string_view limit;        ///< the same for the user

    [[noreturn]] void refuse_size() const;
};

/// Sends a job's whole mesh through an encoder. Throws `Error` for a box that is too large, or empty and meant for a
/// file; where a sample of the tiles shows the latter, that is before anything is encoded.
[[nodiscard]] Exported export_mesh(const ExportJob& job, const MeshFormat& format, const Encoder& encode);

}  // namespace fieldstone::exchange
