#pragma once

#include "sandbox/actions.h"
#include "sandbox/exporting/box_camera.h"
#include "sandbox/tools/handles.h"

namespace fieldstone::sandbox {

/// A box with handles, and a camera that circles it. Dragging a handle moves a face, and dragging elsewhere orbits.
class BoxEditor {
public:
    /// Starts with the region's box, for a player who faces `yaw`.
    BoxEditor(const Region& region, double yaw) : box_(region.box), camera_(region, yaw) {}

    [[nodiscard]] const Box& box() const { return box_; }

    /// The camera soon follows.
    void set_box(const Box& box);

    /// Follows the pointer and the wheel. Call it every frame.
    void update(const Actions& actions, double seconds);

    /// Whether the camera has followed the last change of the box.
    [[nodiscard]] bool is_framed() const { return camera_.frames(box_); }

    /// Whether the pointer holds a handle or turns the camera.
    [[nodiscard]] bool is_dragging() const { return pull_ || grip_; }

    /// Gives up a drag of a handle, and returns false if there is none.
    bool cancel();

    // These are as in `BoxCamera`.
    void set_picture(double field_of_view, double aspect) { camera_.set_picture(field_of_view, aspect); }
    [[nodiscard]] int needed_view() const { return camera_.needed_view(); }
    [[nodiscard]] Camera camera() const { return camera_.camera(); }

    [[nodiscard]] std::vector<Ghost> handles() const;

private:
    void obey(const Action& action);
    void pull_to(glm::dvec3 direction);
    [[nodiscard]] Ray ray_along(glm::dvec3 direction) const;

    /// Where a direction lies in the picture, as degrees to the right of its middle and down.
    [[nodiscard]] glm::dvec2 angles_of(glm::dvec3 direction) const;

    Box box_;
    BoxCamera camera_;
    std::optional<HandleDrag> pull_;
    std::optional<glm::dvec2> grip_;  ///< the angles of the pointer while it orbits
    std::optional<Face> lit_;
};

}  // namespace fieldstone::sandbox
