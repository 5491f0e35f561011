#pragma once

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
};

/// Work for a worker, and its result. Jobs are reused, and their buffers with them.
struct ChunkJob {
    enum class Kind : std::uint8_t { generate, mesh };

    Kind kind = Kind::generate;
    Ticket ticket = 0;
    std::vector<ChunkPos> positions;  ///< to generate: some of one column; to mesh: one

    std::vector<ChunkRef> generated;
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
    }

private:
    mesh::Mesher mesher_;
    mesh::RegionFinder region_finder_;
};

/// One worker thread's tools.
class ChunkWorker {
public:
    explicit ChunkWorker(const terrain::Blueprint& blueprint) : generator_(blueprint) {}

    void run(ChunkJob& job, const std::stop_token& stop) {
        if (job.kind == ChunkJob::Kind::mesh) {
            return mesher_.run(job);
        }
        for (std::size_t i = 0; i < job.positions.size() && !stop.stop_requested(); ++i) {
            job.generated.push_back(generator_.generate(job.positions[i]));
        }
    }

private:
    terrain::ChunkGenerator generator_;
    ChunkMesher mesher_;
};

}  // namespace fieldstone::world
