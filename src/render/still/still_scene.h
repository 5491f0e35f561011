#pragma once

// What a still draws of a world, where that differs from an ordinary frame.

#include "fieldstone/still.h"
#include "render/culling/visibility.h"
#include "render/quality.h"

namespace fieldstone::render {

/// The effects of a still's samples: at least those of `balanced`, with one sample a pixel.
[[nodiscard]] Effects still_effects(Quality quality, bool is_parallel);

/// The detail, as in `DetailRange`, that suits a still of a frame's size.
[[nodiscard]] double still_detail(Quality quality, const Frame& frame, const StillOptions& options);

/// The chunks that a parallel view may show, near to far. They are kept in `visible`.
[[nodiscard]] std::span<const VisibleMesh> find_parallel_chunks(const View& view, const MeshPool& pool,
                                                                world::WorldStreamer& world_streamer,
                                                                std::vector<VisibleMesh>& visible);

}  // namespace fieldstone::render
