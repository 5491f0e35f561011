#include "fieldstone/world.h"

#include <fmt/core.h>

#include "fieldstone/error.h"
#include "voxel/breaking.h"
#include "world/scenery.h"

namespace fieldstone {

namespace {

void require_within(std::string_view what, int view, int longest) {
    if (view < WorldOptions::shortest_view || view > longest) {
        throw Error(fmt::format("the {} must be from {} to {} blocks, not {}", what, WorldOptions::shortest_view,
                                longest, view));
    }
}

}  // namespace

World::World(const Terrain& terrain, const WorldOptions& options) {
    require_within("view", options.view, WorldOptions::longest_view);
    if (options.full_view) {
        require_within("full view", *options.full_view, WorldOptions::longest_full_view);
    }
    scenery_ = std::make_unique<world::Scenery>(terrain, options);
}

World::~World() = default;

void World::update(glm::dvec3 focus) {
    scenery_->update(focus);
}

void World::set_terrain(const Terrain& terrain) {
    scenery_->streamer().set_terrain(terrain);
}

const Terrain& World::terrain() const {
    return scenery_->streamer().terrain();
}

bool World::is_complete() const {
    return scenery_->is_complete();
}

std::optional<Block> World::block_at(BlockPos position) const {
    return scenery_->streamer().block_at(position);
}

std::optional<Light> World::light_at(BlockPos position) const {
    return scenery_->streamer().light_at(position);
}

void World::set_block(BlockPos position, Block block) {
    if (!in_world(position)) {
        throw Error(fmt::format("{},{},{} is outside the world, which ends {} blocks from the origin", position.x,
                                position.y, position.z, world_limit));
    }
    scenery_->streamer().set_block(position, block);
}

void World::break_block(BlockPos position) {
    set_block(position, in_world(position) ? left_by_breaking(*this, position) : blocks::air);
}

void World::set_view(int view) {
    require_within("view", view, WorldOptions::longest_view);
    scenery_->set_view(view);
}

int World::view() const {
    return scenery_->view();
}

WorldStats World::stats() const {
    return scenery_->stats();
}

const EditOverlay& World::edits() const {
    return scenery_->streamer().edits();
}

world::Streamer& World::streamer() {
    return scenery_->streamer();
}

}  // namespace fieldstone
