#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "mesh/mesher.h"
#include "mesh/regions.h"
#include "terrain/chunk_generator.h"
#include "world/chunk_table.h"

namespace fieldstone::world {

/// All that the renderer needs of a chunk.
struct ChunkMesh {
    mesh::Mesh mesh;
    mesh::Regions regions;
    Ticket shared_as = 0;  ///< unless 0, every mesh with this number is this very mesh, and one upload serves them all
};

/// Work for a worker, and its result. Jobs are reused, and their buffers with them.
struct ChunkJob {
    enum class Kind : std::uint8_t { generate, reload, mesh };

    Kind kind = Kind::generate;
    Ticket ticket = 0;
    bool is_for_tiles = false;
    std::shared_ptr<const terrain::Blueprint> blueprint;
    std::stop_token outdated;  ///< set once the world has moved on to another terrain
    std::shared_ptr<const EditSource> edits;
    std::vector<ChunkPos> positions;  ///< to mesh: one; otherwise some of one column, lowest first
    std::vector<ChunkRef> tiles;      ///< unless empty, what generating each position would give

    std::vector<ChunkRef> generated;
    std::vector<std::string> damage;
    Neighbourhood neighbourhood;
    ChunkMesh meshed;

    ChunkJob* next_in_mailbox = nullptr;
};

/// Makes a `ChunkMesh`, with scratch memory for one thread.
class ChunkMesher {
public:
    void run(ChunkJob& job) {
        mesher_.build(job.neighbourhood, job.meshed.mesh);
        job.meshed.regions = region_finder_.find(job.neighbourhood.centre());
        job.meshed.shared_as = job.is_for_tiles ? job.ticket : 0;
    }

private:
    mesh::Mesher mesher_;
    mesh::RegionFinder region_finder_;
};

/// One worker thread's tools.
class ChunkWorker {
public:
    void run(ChunkJob& job, const std::stop_token& stop) {
        if (job.kind == ChunkJob::Kind::mesh) {
            return mesher_.run(job);
        }
        if (blueprint_ != job.blueprint) {
            generator_.emplace(*job.blueprint);
            blueprint_ = job.blueprint;
        }
        const EditedStack stack(job.edits.get(), {job.positions.front(), job.positions.back().y});
        const auto generate = [&](ChunkPos position) {
            return job.tiles.empty() ? generator_->generate(position) : job.tiles[job.generated.size()];
        };
        for (const ChunkPos position : job.positions) {
            if (stop.stop_requested() || job.outdated.stop_requested()) {
                return;
            }
            if (const EditedChunk* edited = stack.find(position); edited != nullptr && !edited->edits) {
                job.damage.push_back(edited->damage);
            }
            job.generated.push_back(stack.blocks(position, generate));
        }
    }

private:
    std::shared_ptr<const terrain::Blueprint> blueprint_;
    std::optional<terrain::ChunkGenerator> generator_;
    ChunkMesher mesher_;
};

}  // namespace fieldstone::world
