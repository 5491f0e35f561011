#pragma once

#include "render/terrain/mesh_pool.h"
#include "world/heights/light_baker.h"
#include "world/world_streamer.h"

namespace fieldstone::render {

/// Adds the tiles and the columns of chunks that are drawn in a request's squares. `baker` must be idle.
void add_bake_sources(world::WorldStreamer& world, const MeshPool& pool, const world::LightBaker& baker,
                      world::BakeRequest& request);

}  // namespace fieldstone::render
