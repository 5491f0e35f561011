#pragma once

#include "edit/clipboard.h"
#include "fieldstone/image.h"

namespace fieldstone::edit {

/// A square isometric picture of a clipboard's blocks, from the south-east, on a transparent ground. Throws `Error` for
/// a damaged chunk, and once the progress is cancelled.
[[nodiscard]] Image thumbnail_of(const Clipboard& clipboard, const store::ChunkCodec& codec, int side,
                                 const Progress& progress);

}  // namespace fieldstone::edit
