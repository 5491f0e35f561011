#include "sandbox/exporting/box_editor.h"

#include <cmath>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "base/boxes.h"

namespace fieldstone::sandbox {
namespace {

/// A finger on a small screen needs this much room around a handle.
constexpr double grabbing_widths = 2.6;

constexpr double orbit_pixels_per_degree = 10;

}  // namespace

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
    camera_.update(box_, controls, seconds);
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
