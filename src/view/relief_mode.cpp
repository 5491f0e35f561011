#include "view/relief_mode.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "render/gl/device.h"

namespace fieldstone::view {
namespace {

/// See `ReliefFocus::detail`. On a processor, the time for a frame follows the number of triangles.
constexpr double software_detail = 2.6;
constexpr double hardware_detail = 5;

}  // namespace

ReliefMode::ReliefMode(const Terrain& terrain, glm::dvec3 centre, int threads, const sandbox::ReliefStart& start)
    : terrain_(terrain),
      patches_(terrain, centre, threads),
      start_(start),
      camera_{.centre = centre},
      detail_(is_software_rendering() ? software_detail : hardware_detail) {}

void ReliefMode::set_terrain(const Terrain& terrain) {
    terrain_ = terrain;
    // A near place is surveyed again, so that the bands move only as far as the terrain did.
    const bool is_near =
        chart_ && has_surface() && distance(chart_->place, camera_.centre) < terrain::HeightSurvey::reach;
    patches_.survey(terrain_, is_near ? chart_->place : camera_.centre);
}

void ReliefMode::recentre(glm::dvec3 centre) {
    camera_.centre = centre;
    if (!chart_ || !has_surface() || distance(chart_->place, centre) > terrain::HeightSurvey::reach) {
        patches_.survey(terrain_, centre);
    }
}

void ReliefMode::update(const sandbox::ReliefControls& controls, double seconds) {
    patches_.collect();
    if (chart_ != patches_.chart()) {
        chart_ = patches_.chart();
        adopt(*chart_);
    }
    camera_.update(controls, seconds, surface());
    patches_.update(focus());
}

void ReliefMode::adopt(const world::ReliefChart& chart) {
    if (!has_surface()) {
        return;
    }
    const bool were_moved = style_.lines != default_lines_;
    const double tide = style_.lines.water - default_lines_.water;
    default_lines_ = render::ReliefLines::suiting(chart.survey, chart.plan.base);
    style_.lines = were_moved ? style_.lines : default_lines_;
    style_.lines.water = default_lines_.water + tide;
    if (const std::optional<sandbox::ReliefStart> start = std::exchange(start_, std::nullopt)) {
        sandbox::frame_first_view(camera_, chart.survey, chart.plan.base, *start);
    }
}

FrameStats ReliefMode::draw(glm::ivec2 size, const Player& marker, const Moment& moment) {
    aspect_ = static_cast<double>(size.x) / std::max(size.y, 1);
    return renderer_.draw({.camera = view(),
                           .size = size,
                           .near = camera_.clearance() / 8,
                           .focus = focus(),
                           .sky = terrain_.sky(),
                           .moment = moment,
                           .style = style_,
                           .sea_level = default_lines_.water,
                           .is_all_sea = chart_ && chart_->survey.bottom,
                           .marker = marker.body.feet,
                           .marker_yaw = marker.look.yaw},
                          patches_.shown());
}

std::optional<ReliefScale> ReliefMode::scale() const {
    if (!chart_ || !has_surface()) {
        return std::nullopt;
    }
    const double base = chart_->plan.base;
    return ReliefScale{default_lines_, std::min(base + chart_->survey.lowest, default_lines_.water) - 1,
                       std::max(base + chart_->survey.highest, default_lines_.snow) + 1};
}

std::optional<glm::dvec3> ReliefMode::ground_at(glm::dvec2 point) const {
    const Ray ray = sandbox::ray_through_picture(view(), point, aspect_);
    return sandbox::landing_place(terrain_, surface(), ray, focus().reach() + camera_.distance);
}

std::string ReliefMode::fault() const {
    const bool is_faulty = chart_ && !chart_->survey.fault.empty();
    return is_faulty ? "this world has no surface to show in relief: " + chart_->survey.fault : "";
}

std::string ReliefMode::description() {
    return "OpenGL 3.3 on " + render::device_name();
}

/// An upright picture is as wide as a square one, so that an island still fits.
Camera ReliefMode::view() const {
    Camera camera = camera_.view(surface());
    if (aspect_ < 1) {
        camera.field_of_view =
            glm::degrees(2 * std::atan(std::tan(glm::radians(camera.field_of_view) / 2) / std::max(aspect_, 0.4)));
    }
    return camera;
}

world::ReliefFocus ReliefMode::focus() const {
    const bool is_alone = chart_ && chart_->survey.island && chart_->survey.bottom;  // void costs no triangles
    return {{camera_.centre.x, camera_.centre.z}, camera_.distance, is_alone ? 1.4 * detail_ : detail_};
}

/// The surface as it is drawn, which a raised water line floods.
sandbox::SurfaceHeight ReliefMode::surface() const {
    return [this](glm::dvec2 place) {
        const std::optional<double> height = patches_.surface_at(place);
        return height && style_.lines.water > default_lines_.water ? std::max(*height, style_.lines.water) : height;
    };
}

}  // namespace fieldstone::view
