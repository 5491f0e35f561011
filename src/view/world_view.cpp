#include "view/world_view.h"

#include <algorithm>
#include <utility>

#include "base/logging.h"
#include "fieldstone/error.h"
#include "render/world_renderer.h"
#include "sandbox/particles.h"

namespace fieldstone::view {

WorldView::WorldView(sandbox::Sandbox& sandbox, const sandbox::Screens& screens, const RendererOptions& options,
                     int threads)
    : sandbox_(sandbox), screens_(screens), threads_(threads), renderer_(sandbox.world(), options) {
    renderer_.world_renderer().allow_sketch();
    log(LogLevel::info, "{}, view {}", renderer_.description(), sandbox.world().view());
}

void WorldView::open_relief() {
    const glm::dvec3 feet = sandbox_.gameplay().player().body.feet;
    if (relief_) {
        relief_->set_terrain(sandbox_.world().terrain());
        relief_->recentre(feet);
    } else {
        relief_.emplace(sandbox_.world().terrain(), feet, threads_);
    }
}

void WorldView::update(const sandbox::Actions& actions, double seconds, bool has_new_terrain) {
    if (!screens_.relief) {
        return;
    }
    if (has_new_terrain) {
        relief_->set_terrain(sandbox_.world().terrain());
    }
    const bool toggles_rotation =
        std::ranges::count(actions.events, sandbox::Action{sandbox::Action::Kind::toggle_rotation}) > 0;
    relief_->update({actions.pan, actions.zoom, actions.drag, toggles_rotation}, seconds);
}

bool WorldView::stream() {
    if (screens_.relief) {
        relief_->update({}, 0);
    }
    if (photo_ && sandbox_.photo().shoot()) {
        return photo_->load_for_shoot();
    }
    if (!draws_relief()) {
        sandbox_.world().update(camera().eye);
        renderer_.draw({});  // a frame with no size only uploads
    }
    return is_complete();
}

bool WorldView::is_complete() const {
    return draws_relief() ? relief_->is_complete() : sandbox_.world().is_complete();
}

sandbox::DisplayState WorldView::display_state(const sandbox::ViewDistance& distance) const {
    return {.view = distance,
            .draws_relief = draws_relief(),
            .is_complete = is_complete(),
            .field_of_view = field_of_view_,
            .aspect = aspect_};
}

void WorldView::draw(glm::ivec2 size, const DrawOptions& options) {
    renderer_.set_quality(options.quality);
    if (options.shows_selection && size.x > 0 && size.y > 0) {
        aspect_ = static_cast<double>(size.x) / size.y;
    }
    if (screens_.photo) {
        stats_ = (photo_ ? *photo_ : photo_.emplace(sandbox_, renderer_)).draw(size).value_or(stats_);
        return;
    }
    photo_.reset();
    stats_ = draws_relief() ? relief_->draw(size, sandbox_.gameplay().player(), sandbox_.moment())
                            : draw_blocks(size, options);
}

Camera WorldView::camera() const {
    if (screens_.photo) {
        return sandbox_.photo().view().camera;
    }
    if (screens_.exporting) {
        return sandbox_.export_dialog().editor().camera();
    }
    return {sandbox_.gameplay().eye(), sandbox_.gameplay().player().look, field_of_view_};
}

std::vector<sandbox::Ghost> WorldView::ghost_meshes() const {
    return screens_.exporting ? sandbox_.export_dialog().editor().handles() : sandbox_.ghost_meshes();
}

std::optional<Box> WorldView::outlined_box() const {
    if (screens_.exporting) {
        return sandbox_.export_dialog().editor().box();
    }
    const std::optional<Box> model = sandbox_.builder().placer().box();
    const std::optional<Box> box = model ? model : sandbox_.toolbox().outline();
    return box ? box : sandbox_.builder().selection().box();
}

FrameStats WorldView::draw_blocks(glm::ivec2 size, const DrawOptions& options) {
    const sandbox::Gameplay& gameplay = sandbox_.gameplay();
    const std::vector<Particle> particles = sandbox::particles_of(gameplay.entities());
    figures_ = sandbox_.multiplayer().avatars().seen_from(camera().eye);
    std::vector<Figure> figures(figures_.size());
    std::ranges::transform(figures_, figures.begin(), &sandbox::NamedFigure::figure);
    const bool outlines_target = options.outlines_target && sandbox_.toolbox().has_hand() && !screens_.exporting;
    const std::vector<PlacedBlock> ghosts = outlines_target ? sandbox_.ghosts() : std::vector<PlacedBlock>();
    const std::vector<ModelInstance> ghost_models =
        ghost_models_.instances_of(options.shows_selection ? ghost_meshes() : std::vector<sandbox::Ghost>());
    Frame frame{.camera = camera(),
                .size = size,
                .moment = sandbox_.moment(),
                .particles = particles,
                .times_passes = options.times_passes,
                .figures = figures,
                .ghosts = ghosts,
                .ghost_models = ghost_models};
    if (const std::optional<RayHit> target = gameplay.target(); target && outlines_target) {
        frame.outlined = target->position;
    }
    if (options.shows_selection) {
        frame.selected = outlined_box();
    }
    return renderer_.draw(frame);
}

}  // namespace fieldstone::view
