#pragma once

#include <atomic>
#include <stop_token>

#include "mesh/far/far_mesher.h"
#include "terrain/compiled_recipe.h"
#include "terrain/far/far_generator.h"
#include "world/heights/height_tile.h"
#include "world/lod/far_edits.h"
#include "world/lod/far_lamps.h"

namespace fieldstone::world {

/// The making of one tile of distant terrain, and its result.
struct FarJob {
    /// While more bytes of results than this wait for the owner, workers hand their jobs back undone.
    static constexpr std::size_t most_waiting_bytes = 24 << 20;

    TilePos tile;
    Extent storeys;  ///< the heights to make, counted in the tile's width
    std::uint64_t ticket = 0;
    std::shared_ptr<const terrain::CompiledRecipe> compiled;
    std::shared_ptr<FarEdits> edits;
    std::vector<EditedChunk> own_edits;
    std::atomic<std::size_t>* waiting_bytes = nullptr;  ///< the worker adds `bytes`, and the owner subtracts them

    bool is_done = false;
    bool has_all_edits = false;
    std::vector<mesh::Brick> bricks;
    HeightTileRef heights;
    std::size_t bytes = 0;

    FarJob* next_in_mailbox = nullptr;
};

/// Runs jobs for tiles, one at a time, and keeps its generator and scratch memory between them. Only an unusually dense
/// tile makes it free the memory of its columns and its mesher.
class FarWorker {
public:
    void run(FarJob& job, const std::stop_token& stop);

private:
    std::shared_ptr<const terrain::CompiledRecipe> compiled_;
    std::unique_ptr<terrain::FarGenerator> generator_;
    std::unique_ptr<FarLamps> lamps_;
    FarColumns columns_;
    mesh::FarMesher mesher_;
};

}  // namespace fieldstone::world
