#pragma once

#include <optional>
#include <string>

#include "fieldstone/physics.h"
#include "render/relief/relief_renderer.h"
#include "sandbox/relief_navigation.h"

namespace fieldstone::view {

/// The range for the bands of a relief's style, and the bands that suit its terrain.
struct ReliefScale {
    render::ReliefLines suited;
    double low = 0;
    double high = 0;
};

/// Shows a terrain as a smooth heightmap under an orbit camera. It needs a current OpenGL context all its life, and
/// none of its functions waits for the workers.
class ReliefMode {
public:
    /// Looks at the surface above or below `centre`, or at all of an island near it. 0 threads means all processors.
    ReliefMode(const Terrain& terrain, glm::dvec3 centre, int threads, const sandbox::ReliefStart& start = {});

    /// Shows another terrain. The camera stays. The bands follow the new terrain, unless they have been moved.
    void set_terrain(const Terrain& terrain);

    /// Looks at another place, from the same distance.
    void recentre(glm::dvec3 centre);

    void update(const sandbox::ReliefControls& controls, double seconds);
    FrameStats draw(glm::ivec2 size, const Player& marker, const Moment& moment = {});

    /// Nothing until the surface has been surveyed, and if there is none.
    [[nodiscard]] std::optional<ReliefScale> scale() const;

    /// Where to put a player's feet, on the ground or water seen at a point of the last picture: 0 to 1 from its top
    /// left.
    [[nodiscard]] std::optional<glm::dvec3> ground_at(glm::dvec2 point) const;

    /// Whether the view is at its final detail, or known to have no surface.
    [[nodiscard]] bool is_complete() const { return patches_.is_complete(); }

    /// Whether the terrain has a surface to show. This is true until the survey finds none.
    [[nodiscard]] bool has_surface() const { return fault().empty(); }

    /// A message that says why there is no surface; empty if there is one.
    [[nodiscard]] std::string fault() const;

    /// The rendering path in use and the device: "OpenGL 3.3 on llvmpipe".
    [[nodiscard]] static std::string description();

    [[nodiscard]] const sandbox::OrbitCamera& camera() const { return camera_; }
    [[nodiscard]] bool& is_rotating() { return camera_.is_rotating; }
    [[nodiscard]] render::ReliefStyle& style() { return style_; }

private:
    void adopt(const world::ReliefChart& chart);
    [[nodiscard]] Camera view() const;
    [[nodiscard]] world::ReliefFocus focus() const;
    [[nodiscard]] sandbox::SurfaceHeight surface() const;

    Terrain terrain_;
    world::ReliefStreamer patches_;
    std::shared_ptr<const world::ReliefChart> chart_;  ///< the lines and the camera were fitted to it
    std::optional<sandbox::ReliefStart> start_;        ///< until the first view is framed
    sandbox::OrbitCamera camera_;
    render::ReliefLines default_lines_;
    render::ReliefStyle style_;
    double detail_;
    double aspect_ = 1;
    render::ReliefRenderer renderer_;
};

}  // namespace fieldstone::view
