#include "world/lod/far_job.h"

namespace fieldstone::world {

void FarWorker::run(FarJob& job, const std::stop_token& stop) {
    constexpr std::chrono::milliseconds time_for_edits(60);  // so that a large save does not hold the terrain up
    constexpr std::size_t largest_usual_tile = 256 << 10;
    if (stop.stop_requested() || *job.waiting_bytes > FarJob::most_waiting_bytes) {
        return;
    }
    if (compiled_ != job.compiled) {
        generator_ = job.compiled->make_far_generator();
        lamps_ = std::make_unique<FarLamps>(*job.compiled);
        compiled_ = job.compiled;
    }
    columns_.reset(job.tile, job.storeys * job.tile.width());
    generator_->generate(columns_);
    lamps_->begin(columns_);
    std::vector<FarLamp> placed_lamps;
    job.has_all_edits =
        job.edits->apply(job.own_edits, std::chrono::steady_clock::now() + time_for_edits, columns_, placed_lamps);
    generator_->finish(columns_);
    job.bricks = mesher_.build(columns_, lamps_->finish(columns_, std::move(placed_lamps)), generator_->land());
    job.heights = std::make_shared<HeightTile>(columns_, job.ticket);
    for (const mesh::Brick& brick : job.bricks) {
        job.bytes += brick.mesh.quads.size() * sizeof(mesh::Quad);
    }
    *job.waiting_bytes += job.bytes;
    job.is_done = true;
    if (job.bytes > largest_usual_tile) {
        // Their scratch memory has grown to several times the tile's size, outside the memory budget.
        columns_ = FarColumns();
        mesher_ = mesh::FarMesher();
    }
}

}  // namespace fieldstone::world
