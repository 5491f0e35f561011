#pragma once

// Reads a box from a world of Minecraft's Java Edition, or from one of its region files.

#include <filesystem>

#include "formats/block_source.h"
#include "formats/model.h"

namespace fieldstone::formats {

/// The error for a world's folder that comes without a box. It says what the world spans.
class BoxNeeded : public Error {
public:
    using Error::Error;
};

/// The limit on the cells of a box, in the chunks that are stored.
inline constexpr std::uint64_t most_world_cells = std::uint64_t{1} << 31;

/// Whether inflated bytes are a world's `level.dat`.
[[nodiscard]] bool is_level_dat(std::string_view bytes);

// Both readers throw `Error` with the cause. If `take_chunk` is not empty, it gets each chunk as it is finished, on any
// thread, and the model gets none. Then the limit on a model's chunks does not apply.

/// `folder` is that of a world, of a dimension or of the region files.
[[nodiscard]] Model read_world(const std::filesystem::path& folder, const ReadOptions& options,
                               const ChunkVisitor& take_chunk);

/// `file` leads to the files that go with the region, and may be empty.
[[nodiscard]] Model read_region_file(std::string_view bytes, const std::filesystem::path& file,
                                     const ReadOptions& options, const ChunkVisitor& take_chunk);

}  // namespace fieldstone::formats
