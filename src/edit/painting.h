#pragma once

#include "edit/stroke.h"
#include "fieldstone/progress.h"
#include "store/save.h"

namespace fieldstone::edit {

/// What a stroke would do to a save.
struct Painting {
    store::Batch batch;  ///< the chunks and their layers
    std::uint64_t blocks = 0;
    std::uint64_t damaged_chunks = 0;  ///< how many the stroke writes over
    std::vector<ChunkPos> joining;     ///< the stroke's chunks in which a block that follows its neighbours is built
};

/// Changes nothing. `row` has the step and the player. Throws `Error` if it meets damage, grows too large or is
/// cancelled.
[[nodiscard]] Painting paint(const Stroke& stroke, const store::StoredLayer& row, const store::Save& save, int threads,
                             Progress& progress);

/// Whether a chunk's palette has a block that follows its neighbours.
[[nodiscard]] bool has_joining_block(const Chunk& edits);

/// Before a chunk gets a layer, stores what lies under that: the `edits`, as the layer that was implied, or as step 0
/// if there is none. `under` begins with the chunk's newest layer. Returns false if nothing lies under it, so that the
/// new layer is implied until another comes.
[[nodiscard]] bool spell_out_bottom_layer(const store::Subject& subject, std::span<const store::StoredLayer> under,
                                          const store::Packed& edits, store::Batch& batch);

}  // namespace fieldstone::edit
