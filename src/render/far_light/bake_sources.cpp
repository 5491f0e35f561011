#include "render/far_light/bake_sources.h"

namespace fieldstone::render {

void add_bake_sources(world::WorldStreamer& world, const MeshPool& pool, const world::LightBaker& baker,
                      world::BakeRequest& request) {
    for (const auto& [position, tile] : world.tiles()) {
        if (tile.heights && position.level < request.levels &&
            world::MapSquare::around(request.eye, position.level, request.side).has(position) &&
            !world.range().wanted(position).is_empty()) {
            request.tiles.push_back(tile.heights);
        }
    }

    struct Sunlit {
        Extent storeys;
        std::uint64_t serial = 0;  ///< a sum, since the order of the meshes does not matter
    };
    std::unordered_map<ChunkPos, Sunlit, ChunkPosHash> columns;
    const auto square =
        world::MapSquare::around(request.eye, request.tiles.empty() ? request.levels - 1 : 0, request.side);
    const ChunkPos focus = chunk_of(block_containing(world.range().eye));
    for (const auto& [position, chunk] : pool.chunks()) {
        if (chunk.sees_sky && square.has(TilePos{0, position.x, position.z}) && world.range().wants(position) &&
            world.chunks().range().sees(position - focus)) {
            const Sunlit first{{position.y, position.y}};
            Sunlit& column = columns.try_emplace({position.x, 0, position.z}, first).first->second;
            column.storeys = {std::min(column.storeys.low, position.y - 1),
                              std::max(column.storeys.high, position.y + 1)};
            column.serial += hash_of(chunk.mesh.serial, position.x, position.y, position.z);
        }
    }
    for (const auto& [position, sunlit] : columns) {
        world::BakeRequest::ChunkColumn column{{position.x, sunlit.storeys.low, position.z}, sunlit.serial};
        const bool is_known = baker.has_scanned(position, sunlit.serial);
        for (int y = sunlit.storeys.low; y < sunlit.storeys.high && !is_known; ++y) {
            column.chunks.push_back(world.chunks().share_blocks_of({position.x, y, position.z}));
        }
        request.columns.push_back(std::move(column));
    }
}

}  // namespace fieldstone::render
