#include "sandbox/exporting/box_camera.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "base/boxes.h"
#include "fieldstone/error.h"
#include "fieldstone/world.h"

namespace fieldstone::sandbox {
namespace {

/// The first view takes the first of these from which the box can be seen.
constexpr std::array<double, 4> first_orbit_pitches{-28, -42, -56, -70};

/// Seen straight on, the handles of two opposite faces would lie behind each other.
constexpr double first_orbit_turn = 30;

constexpr double framing_seconds = 0.15;

/// The end of a view fades into the sky, so the view goes this many times as far as the box does.
constexpr double view_beyond_box = 1.25;

/// The ground is sampled about so many times between the box and the camera.
constexpr double ground_samples_in_orbit = 48;

/// Ground that is this much higher than what would bury the box is taken for a terrain that goes up without end.
constexpr double highest_rise_over_ceiling = 256;

glm::dvec3 middle_of_box(const Box& box) {
    return (corner_of(box.min) + corner_of(box.max) + 1.0) / 2.0;
}

double radius_of_box(const Box& box) {
    return glm::distance(corner_of(box.min), middle_of_box(box));
}

}  // namespace

BoxCamera::BoxCamera(Region region, double yaw)
    : region_(std::move(region)),
      ground_(region_.terrain, middle_of_box(region_.box).y),
      first_yaw_(90 * std::round((yaw - first_orbit_turn) / 90) + first_orbit_turn) {
    choose_first_view();
}

void BoxCamera::set_picture(double field_of_view, double aspect) {
    const bool is_new = field_of_view != field_of_view_ || aspect != aspect_;
    camera_.field_of_view = field_of_view_ = field_of_view;
    aspect_ = aspect;
    if (is_new && has_first_view_) {
        choose_first_view();
    }
}

void BoxCamera::update(const Box& box, const ReliefControls& controls, double seconds) {
    has_first_view_ = has_first_view_ && box == region_.box && controls.zoom == 0 && controls.drag == glm::dvec2(0);
    region_.box = box;
    const double share = 1 - std::exp(-seconds / framing_seconds);
    const double growth = std::pow(framing_distance() / framed_distance_, share);
    framed_distance_ *= growth;
    orbit_.distance *= growth;
    const glm::dvec3 gap = middle_of_box(box) - orbit_.centre;
    orbit_.centre = glm::length(gap) < 0.01 ? middle_of_box(box) : orbit_.centre + gap * share;
    orbit_.update(controls, seconds, [](glm::dvec2) { return std::optional<double>(); });  // the centre stays the box's
    camera_ = orbit_.view(surface());
    camera_.field_of_view = field_of_view_;
}

bool BoxCamera::frames(const Box& box) const {
    return orbit_.centre == middle_of_box(box);
}

int BoxCamera::needed_view() const {
    const double reach = view_beyond_box * (glm::distance(camera_.eye, orbit_.centre) + radius_of_box(region_.box));
    const auto blocks = static_cast<unsigned>(std::min<double>(reach, WorldOptions::longest_view));
    return region_.terrain.sky().limit_view(static_cast<int>(std::bit_ceil(blocks)));
}

/// From this far, the sphere around the box fits the picture's shorter side.
double BoxCamera::framing_distance() const {
    const double half_angle = std::atan(std::tan(glm::radians(field_of_view_) / 2) * std::min(aspect_, 1.0));
    return std::clamp(radius_of_box(region_.box) / std::sin(half_angle), OrbitCamera::nearest, OrbitCamera::furthest);
}

/// A box that lies deep in the ground would be too far away from above it, so it gets no surface. Neither
/// does a terrain that fills space.
SurfaceHeight BoxCamera::surface() {
    const auto stride =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(orbit_.distance / ground_samples_in_orbit)));
    const glm::dvec3 middle = middle_of_box(region_.box);
    const double ceiling = middle.y + 2 * framing_distance();
    const bool has_surface = region_.terrain.period() == 0 && !(ground_.at({middle.x, middle.z}, stride) > ceiling);
    return [this, stride, ceiling, has_surface](glm::dvec2 place) {
        const std::optional<double> height = has_surface ? ground_.at(place, stride) : std::nullopt;
        return height > ceiling + highest_rise_over_ceiling ? std::nullopt : height;
    };
}

/// If the box is hidden from every side, the last and steepest view stays.
void BoxCamera::choose_first_view() {
    framed_distance_ = framing_distance();
    orbit_ = {.centre = middle_of_box(region_.box), .distance = framed_distance_, .is_rotating = false};
    const SurfaceHeight ground = surface();
    for (const double pitch : first_orbit_pitches) {
        for (const double turn : {0, 90, 270, 180}) {
            orbit_.pitch = pitch;
            orbit_.yaw = first_yaw_ + turn;
            camera_ = orbit_.view(ground);
            camera_.field_of_view = field_of_view_;
            if (sees_box(camera_.eye, ground)) {
                return;
            }
        }
    }
}

/// Whether the eye is in the air, and no ground outside the box hides its middle.
bool BoxCamera::sees_box(glm::dvec3 eye, const SurfaceHeight& ground) const {
    for (int step = 0; step < ground_samples_in_orbit; ++step) {
        const glm::dvec3 point = eye + (orbit_.centre - eye) * (step / ground_samples_in_orbit);
        if (!region_.box.contains(block_containing(point)) && ground({point.x, point.z}) > point.y) {
            return false;
        }
    }
    try {
        const BlockPos cell = block_containing(eye);
        return census_of({region_.terrain, {cell, cell}, region_.edits}, 1).solid == 0;
    } catch (const Error&) {
        return true;  // the eye is outside the world, or else the export reports the fault
    }
}

}  // namespace fieldstone::sandbox
