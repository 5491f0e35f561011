#include "edit/site/edit_predictor.h"

#include <utility>

#include "fieldstone/site.h"
#include "voxel/shapes/joining.h"
#include "world/chunks/chunk_streamer.h"

namespace fieldstone {
namespace edit {

EditPredictor::EditPredictor(std::shared_ptr<SiteState> site, World& world) : site_(std::move(site)), world_(world) {
    world_.streamer().set_edit_source(preview_);
    site_->attach(*this);
}

EditPredictor::~EditPredictor() {
    site_->detach();
}

void EditPredictor::submit(std::span<const PlacedBlock> blocks) {
    site_->submit_predicted(blocks);
    for (const auto& [position, block] : blocks) {
        ++times_predicted_[{position.x, position.y, position.z}];
    }
}

std::vector<Edit> EditPredictor::update() {
    site_->catch_up();
    for (std::string& damage : world_.streamer().take_damage()) {
        if (known_damage_.insert(damage).second) {
            site_->report_damage(std::move(damage));
        }
    }
    if (follows_recipe_ && site_->terrain().compiled() != world_.terrain().compiled()) {
        world_.streamer().set_terrain(site_->terrain());
    }
    site_->tell_listeners();  // first, so that the world's edits stay if this throws
    return std::exchange(accepted_, {});
}

void EditPredictor::follow(const EditEvent& event, std::span<const PlacedBlock> predicted) {
    accepted_.insert(accepted_.end(), event.edits.begin(), event.edits.end());
    const auto is_predicted = [&](const Edit& edit) {
        return edit.block && times_predicted_.contains({edit.box.min.x, edit.box.min.y, edit.box.min.z});
    };
    if (predicted.empty() || event.edits.size() > predicted.size() ||
        !std::ranges::all_of(event.edits, is_predicted)) {  // neighbours have joined what was set
        std::ranges::for_each(event.changed, [&](Stack stack) { world_.streamer().reload(stack); });
    }
    for (const auto& [position, block] : predicted) {
        if (const auto times = times_predicted_.find({position.x, position.y, position.z}); --times->second == 0) {
            times_predicted_.erase(times);
            const bool may_have_joined = shapes::follows_neighbours(block) && !shapes::has_joints(block);
            world_.streamer().settle(position, !event.result.has_failed() && !may_have_joined);
        }
    }
}

void EditPredictor::preview(const Stroke& stroke) {
    std::ranges::for_each(preview_->show(stroke), [&](Stack stack) { world_.streamer().reload(stack); });
}

void EditPredictor::preview_changes(const std::shared_ptr<const ChunkChanges>& changes) {
    std::ranges::for_each(preview_->show_changes(changes), [&](Stack stack) { world_.streamer().reload(stack); });
}

}  // namespace edit

World::World(const Site& site, const WorldOptions& options) : World(site.terrain(), options) {
    auto predictor = std::make_unique<edit::EditPredictor>(site.state(), *this);
    predictor->follow_recipe();
    site_ = std::move(predictor);
    follows_recipe_ = true;
}

World::World(const Site& site, const Terrain& terrain, const WorldOptions& options) : World(terrain, options) {
    site_ = std::make_unique<edit::EditPredictor>(site.state(), *this);
}

}  // namespace fieldstone
