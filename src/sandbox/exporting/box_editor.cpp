#include "sandbox/exporting/box_editor.h"

#include <cmath>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "base/boxes.h"

namespace fieldstone::sandbox {
namespace {

constexpr double first_orbit_pitch = -28;

/// Seen straight on, the handles of two opposite faces would lie behind each other.
constexpr double first_orbit_turn = 30;

/// A finger on a small screen needs this much room around a handle.
constexpr double grabbing_widths = 2.6;

constexpr double orbit_pixels_per_degree = 10;
constexpr double framing_seconds = 0.15;

glm::dvec3 middle_of_box(const Box& box) {
    return (corner_of(box.min) + corner_of(box.max) + 1.0) / 2.0;
}

double framing_distance(const Box& box) {
    return std::clamp(glm::distance(corner_of(box.min), corner_of(box.max) + 1.0), OrbitCamera::nearest,
                      OrbitCamera::furthest);
}

std::optional<double> no_surface(glm::dvec2 /*place*/) {
    return std::nullopt;
}

}  // namespace

BoxEditor::BoxEditor(const Box& box, double yaw)
    : box_(box),
      orbit_{.centre = middle_of_box(box),
             .distance = framing_distance(box),
             .yaw = 90 * std::round((yaw - first_orbit_turn) / 90) + first_orbit_turn,
             .pitch = first_orbit_pitch,
             .is_rotating = false},
      framed_distance_(orbit_.distance) {}

void BoxEditor::set_box(const Box& box) {
    pull_.reset();
    box_ = box;
}

void BoxEditor::update(const Actions& actions, double seconds) {
    ReliefControls controls{.zoom = actions.zoom, .drag = actions.drag};
    for (const Action& action : actions.events) {
        obey(action);
    }
    if (pull_) {  // the camera stands still, so that the handle stays under the pointer
        return actions.pointer ? pull_to(*actions.pointer) : void();
    }
    const bool points = actions.pointer && !actions.is_pointer_on_panel;
    if (points && grip_) {
        const glm::dvec2 angles = angles_of(*actions.pointer);
        controls.drag += orbit_pixels_per_degree * (angles - *std::exchange(grip_, angles));
    }
    lit_ = points && !grip_ ? handle_under(box_, ray_along(*actions.pointer), grabbing_widths) : std::nullopt;

    const double share = 1 - std::exp(-seconds / framing_seconds);
    const double growth = std::pow(framing_distance(box_) / framed_distance_, share);
    framed_distance_ *= growth;
    orbit_.distance *= growth;
    const glm::dvec3 gap = middle_of_box(box_) - orbit_.centre;
    orbit_.centre += gap * (glm::length(gap) < 0.01 ? 1 : share);
    orbit_.update(controls, seconds, no_surface);
}

void BoxEditor::obey(const Action& action) {
    using enum Action::Kind;
    if (action.kind == press_tool && action.aim) {
        const Ray ray = ray_along(*action.aim);
        lit_ = handle_under(box_, ray, grabbing_widths);
        if (lit_) {
            pull_.emplace(box_, *lit_, ray);
        } else {
            grip_ = angles_of(ray.direction);
        }
    } else if (action.kind == release_tool) {
        if (pull_ && action.aim) {
            pull_to(*action.aim);
        }
        pull_.reset();
        grip_.reset();
    } else if (action.kind == cancel_tool || action.kind == place_block) {
        cancel();
    }
}

void BoxEditor::pull_to(glm::dvec3 direction) {
    box_ = overlap(pull_->pulled(ray_along(direction)), world_box);
}

bool BoxEditor::cancel() {
    grip_.reset();
    if (!pull_) {
        return false;
    }
    set_box(Box(pull_->first()));
    return true;
}

bool BoxEditor::is_framed() const {
    return orbit_.centre == middle_of_box(box_);
}

Camera BoxEditor::camera() const {
    return orbit_.view(no_surface);
}

std::vector<Ghost> BoxEditor::handles() const {
    return handles_of(box_, camera().eye, lit_);
}

Ray BoxEditor::ray_along(glm::dvec3 direction) const {
    return {camera().eye, glm::normalize(direction)};
}

glm::dvec2 BoxEditor::angles_of(glm::dvec3 direction) const {
    const Look look = camera().look;
    const double ahead = glm::dot(direction, look.direction());
    const double right = glm::dot(direction, Look{look.yaw + 90}.direction());
    const double up = glm::dot(direction, Look{look.yaw, look.pitch + 90}.direction());
    return glm::degrees(glm::dvec2(std::atan2(right, ahead), std::atan2(-up, ahead)));
}

}  // namespace fieldstone::sandbox
