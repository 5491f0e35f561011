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
    [[nodiscard]] static Clipboard copy(const Box& box, const Terrain& terrain, const EditSource& edits,
                                        const store::ChunkCodec& codec, int threads, Progress& progress);

    /// A model's box, packed by another codec, and without what its chunks have outside the box. Throws `Error` for a
    /// box that is too large, a chunk that is damaged, and a block that the codec lacks.
    [[nodiscard]] static Clipboard of(const Import& model, const store::ChunkCodec& codec, int threads,
                                      Progress& progress);

    [[nodiscard]] std::string stored() const;

    /// Throws `Error` with what is wrong.
    [[nodiscard]] static Clipboard from_stored(std::string_view stored,
                                               std::size_t most_bytes = store::most_record_bytes);
};

/// A player's clipboard from its record. Throws `Error`, with what to do, if there is none or it is damaged.
[[nodiscard]] Clipboard read_clipboard(const std::optional<std::string>& stored,
                                       std::size_t most_bytes = store::most_record_bytes);

/// A clipboard as a model, with its air. It is moved by whole chunks, so that its box starts in the chunk at the
/// origin.
[[nodiscard]] Import import_of(Clipboard clipboard, std::vector<std::string> block_names);

/// The same for a player's clipboard in a save. Throws as `read_clipboard` does.
[[nodiscard]] Import clipboard_import(const store::Save& save, const std::string& player);

[[nodiscard]] Stroke stroke_of(const Paste& paste, Clipboard clipboard, const store::ChunkCodec& codec);

}  // namespace fieldstone::edit
