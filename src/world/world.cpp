#include "fieldstone/world.h"

#include <fmt/core.h>

#include "fieldstone/error.h"
#include "voxel/breaking.h"
#include "world/streamer.h"

namespace fieldstone {

namespace {

void require_allowed_view(int view) {
    if (view < WorldOptions::shortest_view || view > WorldOptions::longest_view) {
        throw Error(fmt::format("the view must be from {} to {} blocks, not {}", WorldOptions::shortest_view,
                                WorldOptions::longest_view, view));
    }
}

}  // namespace

World::World(const Terrain& terrain, const WorldOptions& options) {
    require_allowed_view(options.view);
    streamer_ = std::make_unique<world::Streamer>(terrain, options);
}

World::~World() = default;

void World::update(glm::dvec3 focus) {
    streamer_->update(chunk_of(block_containing(focus)));
}

void World::set_terrain(const Terrain& terrain) {
    streamer_->set_terrain(terrain);
}

const Terrain& World::terrain() const {
    return streamer_->terrain();
}

bool World::is_complete() const {
    return streamer_->is_complete();
}

std::optional<Block> World::block_at(BlockPos position) const {
    return streamer_->block_at(position);
}

std::optional<Light> World::light_at(BlockPos position) const {
    return streamer_->light_at(position);
}

void World::set_block(BlockPos position, Block block) {
    if (!in_world(position)) {
        throw Error(fmt::format("{},{},{} is outside the world, which ends {} blocks from the origin", position.x,
                                position.y, position.z, world_limit));
    }
    streamer_->set_block(position, block);
}

void World::break_block(BlockPos position) {
    set_block(position, in_world(position) ? left_by_breaking(*this, position) : blocks::air);
}

void World::set_view(int view) {
    require_allowed_view(view);
    streamer_->set_view(view);
}

int World::view() const {
    return streamer_->view();
}

WorldStats World::stats() const {
    return streamer_->stats();
}

const EditOverlay& World::edits() const {
    return streamer_->edits();
}

}  // namespace fieldstone
