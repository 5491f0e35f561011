#pragma once

#include "fieldstone/region.h"
#include "sandbox/exporting/ground_heights.h"
#include "sandbox/orbit_camera.h"

namespace fieldstone::sandbox {

/// A camera that circles a box, has all of it in the picture, and keeps above the ground unless the box is buried.
class BoxCamera {
public:
    /// Shows the region's box from above, as one who faces `yaw` would see it if nothing is in the way.
    BoxCamera(Region region, double yaw);

    /// `aspect` is the picture's width over its height, and the field of view is from top to bottom, in degrees.
    void set_picture(double field_of_view, double aspect);

    /// Moves by the controls, and eases towards the framing of `box`.
    void update(const Box& box, const ReliefControls& controls, double seconds);

    /// Whether the camera has followed the box.
    [[nodiscard]] bool frames(const Box& box) const;

    [[nodiscard]] const Camera& camera() const { return camera_; }

    /// A view distance that shows the far side of the box, if the sky allows one so long. It changes in large steps.
    [[nodiscard]] int needed_view() const;

private:
    [[nodiscard]] double framing_distance() const;
    [[nodiscard]] SurfaceHeight surface();
    void choose_first_view();
    [[nodiscard]] bool sees_box(glm::dvec3 eye, const SurfaceHeight& ground) const;

    Region region_;
    GroundHeights ground_;
    double first_yaw_;
    double field_of_view_ = Camera().field_of_view;
    double aspect_ = 1;
    OrbitCamera orbit_;
    double framed_distance_ = 0;  ///< the orbit's distance, but for the wheel
    Camera camera_;
    bool has_first_view_ = true;  ///< until the camera or the box is moved
};

}  // namespace fieldstone::sandbox
