#pragma once

#include "sandbox/actions.h"
#include "sandbox/orbit_camera.h"
#include "sandbox/tools/handles.h"

namespace fieldstone::sandbox {

/// A box with handles, and a camera that circles it. Dragging a handle moves a face, and dragging elsewhere orbits.
class BoxEditor {
public:
    /// Shows the whole box at once, as one who faces `yaw` would see it from above.
    BoxEditor(const Box& box, double yaw);

    [[nodiscard]] const Box& box() const { return box_; }

    /// The camera soon follows.
    void set_box(const Box& box);

    /// Follows the pointer and the wheel. Call it every frame.
    void update(const Actions& actions, double seconds);

    /// Whether the camera has followed the last change of the box.
    [[nodiscard]] bool is_framed() const;

    /// Whether the pointer holds a handle or turns the camera.
    [[nodiscard]] bool is_dragging() const { return pull_ || grip_; }

    /// Gives up a drag of a handle, and returns false if there is none.
    bool cancel();

    /// The field of view is left to the caller. The usual one shows the whole box.
    [[nodiscard]] Camera camera() const;
    [[nodiscard]] std::vector<Ghost> handles() const;

private:
    void obey(const Action& action);
    void pull_to(glm::dvec3 direction);
    [[nodiscard]] Ray ray_along(glm::dvec3 direction) const;

    /// Where a direction lies in the picture, as degrees to the right of its middle and down.
    [[nodiscard]] glm::dvec2 angles_of(glm::dvec3 direction) const;

    Box box_;
    OrbitCamera orbit_;
    double framed_distance_;  ///< the orbit's distance, but for the wheel
    std::optional<HandleDrag> pull_;
    std::optional<glm::dvec2> grip_;  ///< the angles of the pointer while it orbits
    std::optional<Face> lit_;
};

}  // namespace fieldstone::sandbox
