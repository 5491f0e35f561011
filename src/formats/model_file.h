#pragma once

#include <filesystem>

#include "formats/block_source.h"
#include "formats/model.h"

namespace fieldstone::formats {

/// Reads a file in any of `file_formats` that has a reader, telling them apart by content. Throws `Error` with the
/// cause, such as "it holds no blocks".
[[nodiscard]] Model read_model(std::string_view bytes, const ReadOptions& options = {});

/// As `read_model`, from a file, which its errors name. The file may also be a Minecraft world's folder or its
/// `level.dat`. If `take_chunk` is not empty, the chunks of a world or a region go there instead of into the model,
/// each as it is finished and on any thread.
[[nodiscard]] Model load_model(const std::filesystem::path& file, const ReadOptions& options = {},
                               const ChunkVisitor& take_chunk = {});

}  // namespace fieldstone::formats
