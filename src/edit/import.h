#pragma once

#include <mutex>

#include "edit/history/record_size.h"
#include "edit/stroke.h"
#include "formats/model.h"
#include "store/chunk_codec.h"

namespace fieldstone::edit {

/// Packs the chunks of an import as they come.
class ImportPacker {
public:
    /// Any thread may call it. Throws `Error` once the chunks are too much for one command.
    void add(ChunkPos position, const Chunk& chunk);

    /// Gives an import the chunks, and the table of blocks that they refer to.
    void put_into(Import& import) &&;

    /// The command that places a model at the origin, with the chunks so far and the model's own. It leaves the world
    /// as it is where the model has air. Throws as `add` does, and once reading is stopped.
    [[nodiscard]] Import import_of(const formats::Model& model, const formats::ReadOptions& options) &&;

private:
    store::ChunkCodec codec_ = store::ChunkCodec::for_all_blocks();
    RecordSize size_;
    std::mutex mutex_;
    Import::Chunks chunks_;
};

/// The command that places a model that has all its chunks, as `ImportPacker::import_of` gives it.
[[nodiscard]] Import import_of(const formats::Model& model, int threads);

/// Unpacks all the chunks, so that a preview meets no damage later. Throws `Error` with what is wrong, and once reading
/// is stopped.
void require_readable(const Import& import, const formats::ReadOptions& options);

/// Where the model's box lands. Throws `Error` for one that is too large or leaves the world.
[[nodiscard]] Box placed_box(const Import& import);

/// Throws as `placed_box` does. Its brush throws `Error` for a chunk that is damaged.
[[nodiscard]] Stroke stroke_of(const Import& import);

}  // namespace fieldstone::edit
