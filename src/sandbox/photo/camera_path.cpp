#include "sandbox/photo/camera_path.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "fieldstone/error.h"
#include "fieldstone/still.h"

namespace fieldstone::sandbox {
namespace {

/// A leg is the way from one view to the next. Its length is measured in this many straight pieces.
constexpr int pieces_of_leg = 64;

/// Where the eye moves less than this for each degree of a turn, the turn sets the pace.
constexpr double blocks_per_degree = 0.02;
constexpr double least_leg_length = 1;

constexpr double seconds_per_leg = 4;
constexpr double most_hours_backwards = 6;

void require_in_range(std::string_view what, double value, double low, double high) {
    if (!(value >= low && value <= high)) {
        throw Error(fmt::format("{} must be from {} to {}, not {}", what, low, high, value));
    }
}

/// The change of an angle from one view to the next, the short way round.
double turn_between(double from, double to) {
    return std::remainder(to - from, 360);
}

double hours_between(double from, double to) {
    return std::remainder(to - from - (12 - most_hours_backwards), 24) + (12 - most_hours_backwards);
}

/// The cubic from 0 to `change` with a slope at each end (Hermite's).
template <typename Value>
Value cubic(Value change, Value first_slope, Value last_slope, double t) {
    return t * t * (3 - 2 * t) * change + t * (1 - t) * ((1 - t) * first_slope - t * last_slope);
}

/// The curve of the eye. It is Catmull and Rom's, with tangents that suit each leg's length, so that it has no loops.
class EyeCurve {
public:
    explicit EyeCurve(std::span<const MarkedView> views) : views_(views) {}

    [[nodiscard]] glm::dvec3 at(std::size_t leg, double t) const {
        const glm::dvec3 chord = eye(leg + 1) - eye(leg);
        const double length = glm::length(chord);
        return eye(leg) + cubic(chord, length * heading(leg), length * heading(leg + 1), t);
    }

    /// The way that the eye has gone by the end of each piece of a leg.
    [[nodiscard]] std::vector<double> distances(std::size_t leg) const {
        std::vector<double> sums{0};
        for (int piece = 0; piece < pieces_of_leg; ++piece) {
            sums.push_back(sums.back() + glm::distance(at(leg, piece / double{pieces_of_leg}),
                                                       at(leg, (piece + 1.0) / pieces_of_leg)));
        }
        return sums;
    }

    /// The place at a share of a leg's length.
    [[nodiscard]] glm::dvec3 along(std::size_t leg, double share) const {
        const std::vector<double> sums = distances(leg);
        const double wanted = share * sums.back();
        const auto end = std::lower_bound(sums.begin() + 1, sums.end() - 1, wanted);
        const double within = (wanted - end[-1]) / std::max(*end - end[-1], 1e-12);
        return at(leg, (static_cast<double>(end - sums.begin() - 1) + within) / pieces_of_leg);
    }

private:
    [[nodiscard]] glm::dvec3 eye(std::size_t view) const { return views_[view].camera.eye; }

    /// The mean direction of the legs that meet in a view.
    [[nodiscard]] glm::dvec3 heading(std::size_t view) const {
        const auto direction = [&](std::size_t leg) {
            const glm::dvec3 chord = eye(leg + 1) - eye(leg);
            return chord / std::max(glm::length(chord), 1e-9);
        };
        return (direction(std::max<std::size_t>(view, 1) - 1) + direction(std::min(view, views_.size() - 2))) / 2.0;
    }

    std::span<const MarkedView> views_;
};

/// The share of the flight's time that each leg takes, but for a common factor.
std::vector<double> leg_lengths(std::span<const MarkedView> views) {
    std::vector<double> lengths;
    for (std::size_t leg = 0; leg + 1 < views.size(); ++leg) {
        const Look from = views[leg].camera.look;
        const Look to = views[leg + 1].camera.look;
        const double turn = std::hypot(turn_between(from.yaw, to.yaw), to.pitch - from.pitch);
        lengths.push_back(
            std::max({EyeCurve(views).distances(leg).back(), blocks_per_degree * turn, least_leg_length}));
    }
    return lengths;
}

/// A moment of the flight.
struct PathPlace {
    std::span<const MarkedView> views;
    std::vector<double> lengths;
    std::size_t leg = 0;
    double share = 0;  ///< of the leg

    /// How far a value has changed since the leg's start, given how it changes between two views. Its speed has no
    /// jumps, and it never overshoots (Fritsch and Butland, "A Method for Constructing Local Monotone Piecewise Cubic
    /// Interpolants", 1984).
    template <typename Change>
    [[nodiscard]] double changed(Change change) const {
        const auto speed = [&](std::size_t of) { return change(views[of], views[of + 1]) / lengths[of]; };
        const auto slope_towards = [&](std::size_t other) {
            const double product = speed(leg) * speed(other);
            return product > 0 ? lengths[leg] * 2 * product / (speed(leg) + speed(other)) : 0;
        };
        return cubic(change(views[leg], views[leg + 1]), slope_towards(std::max<std::size_t>(leg, 1) - 1),
                     slope_towards(std::min(leg + 1, lengths.size() - 1)), share);
    }

    /// The value that `of` finds in a view, at this place.
    template <typename Of>
    [[nodiscard]] double blended(Of of) const {
        const double value =
            of(views[leg]) + changed([&](const MarkedView& from, const MarkedView& to) { return of(to) - of(from); });
        return std::clamp(value, std::min(of(views[leg]), of(views[leg + 1])),
                          std::max(of(views[leg]), of(views[leg + 1])));
    }
};

Camera camera_at(const PathPlace& place) {
    using View = const MarkedView&;
    Camera camera = place.views[place.leg].camera;
    camera.eye = EyeCurve(place.views).along(place.leg, place.share);
    camera.look.yaw +=
        place.changed([](View from, View to) { return turn_between(from.camera.look.yaw, to.camera.look.yaw); });
    camera.look.pitch = place.blended([](View view) { return view.camera.look.pitch; });
    camera.field_of_view = place.blended([](View view) { return view.camera.field_of_view; });
    camera.roll += place.changed([](View from, View to) { return turn_between(from.camera.roll, to.camera.roll); });
    return camera;
}

/// The day follows the hours, so that the moon keeps its phase through a night.
Moment moment_at(const PathPlace& place) {
    const auto hours_of_leg = [](const MarkedView& from, const MarkedView& to) {
        return hours_between(from.moment.hours, to.moment.hours);
    };
    Moment moment = place.views.front().moment;
    double hours = moment.hours + place.changed(hours_of_leg);
    for (std::size_t leg = 0; leg < place.leg; ++leg) {
        hours += hours_of_leg(place.views[leg], place.views[leg + 1]);
    }
    const double days = std::floor(hours / 24);
    moment.day = std::max(moment.day + static_cast<int>(days), 0);
    moment.hours = hours - 24 * days;
    moment.season = place.views[place.leg + (place.share < 0.5 ? 0 : 1)].moment.season;
    for (const auto level : weather_levels) {
        moment.weather.*level = static_cast<float>(
            place.blended([&](const MarkedView& view) { return double{view.moment.weather.*level}; }));
    }
    return moment;
}

}  // namespace

void CameraPath::add(const MarkedView& view) {
    if (views_.size() == most_views) {
        throw Error(fmt::format("a camera path holds at most {} views", most_views));
    }
    constexpr double any = 1e9;
    for (int axis = 0; axis < 3; ++axis) {
        require_in_range("a coordinate", view.camera.eye[axis], -world_limit, world_limit);
    }
    require_in_range("the yaw", view.camera.look.yaw, -any, any);
    require_in_range("the pitch", view.camera.look.pitch, -90, 90);
    require_in_range("the field of view", view.camera.field_of_view, MarkedView::least_field_of_view,
                     MarkedView::most_field_of_view);
    require_in_range("the roll", view.camera.roll, -360, 360);
    require_in_range("the time", view.moment.hours, 0, 24);
    require_in_range("the day", view.moment.day, 0, any);
    require_in_range("the seconds", view.moment.seconds, -any, any);
    for (const auto level : weather_levels) {
        require_in_range("a level of the weather", view.moment.weather.*level, 0, 1);
    }
    require_in_range("the exposure", view.exposure, -MarkedView::most_exposure, MarkedView::most_exposure);
    require_in_range("the blur", view.blur, 0, StillOptions::most_blur);
    require_in_range("the focus", view.focus_distance, 0, WorldOptions::longest_view);
    views_.push_back(view);
}

void CameraPath::set_length(double seconds) {
    require_in_range("the length", seconds, 0.01, 3600);
    length_ = seconds;
}

MarkedView CameraPath::at(double share) const {
    if (views_.empty()) {
        throw Error("the camera path has no views");
    }
    if (views_.size() == 1) {
        return views_.front();
    }
    PathPlace place{views_, leg_lengths(views_)};
    double left =
        (share > 0 ? std::min(share, 1.0) : 0) * std::accumulate(place.lengths.begin(), place.lengths.end(), 0.0);
    for (; place.leg + 1 < place.lengths.size() && left > place.lengths[place.leg]; ++place.leg) {
        left -= place.lengths[place.leg];
    }
    place.share = std::min(left / place.lengths[place.leg], 1.0);

    // Between a view that focuses by itself and one that does not, the nearer decides.
    const double first_focus = views_[place.leg].focus_distance;
    const double last_focus = views_[place.leg + 1].focus_distance;
    const double nearer_focus = place.share < 0.5 ? first_focus : last_focus;
    return {camera_at(place), moment_at(place), place.blended([](const MarkedView& view) { return view.exposure; }),
            place.blended([](const MarkedView& view) { return view.blur; }),
            first_focus > 0 && last_focus > 0
                ? place.blended([](const MarkedView& view) { return view.focus_distance; })
                : nearer_focus};
}

double CameraPath::natural_seconds() const {
    return length_.value_or(views_.empty() ? 0 : seconds_per_leg * static_cast<double>(views_.size() - 1));
}

}  // namespace fieldstone::sandbox
