#pragma once

#include "edit/stroke.h"
#include "fieldstone/progress.h"
#include "store/save.h"

namespace fieldstone::edit {

/// Blocks that were copied: their box, and the whole of each chunk that it touches, in a save's stored form.
struct Clipboard {
    Box box;
    store::PackedChunks chunks;

    /// Throws `Error` for a box that is too large or holds damage.
    [[nodiscard]] static Clipboard copy(const Box& box, const Terrain& terrain, const store::Save& save, int threads,
                                        Progress& progress);

    [[nodiscard]] std::string stored() const;

    /// Throws `Error` with what is wrong.
    [[nodiscard]] static Clipboard from_stored(std::string_view stored);
};

[[nodiscard]] Stroke stroke_of(const Paste& paste, Clipboard clipboard, const store::ChunkCodec& codec);

}  // namespace fieldstone::edit
