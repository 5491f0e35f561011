#include "sandbox/photo/photo_mode.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/coordinates.h"
#include "base/text.h"
#include "sandbox/labels.h"
#include "sandbox/photo/free_camera.h"
#include "sandbox/sandbox.h"

namespace fieldstone::sandbox {
namespace {

constexpr int usual_speed_step = 4;
constexpr double longest_resting_frame = 0.1;

/// Looking down a cube's diagonal.
constexpr double isometric_pitch = -35.264;

}  // namespace

void PhotoMode::begin(double field_of_view) {
    const Gameplay& gameplay = sandbox_.gameplay();
    first_view_ = {.camera = {gameplay.eye(), gameplay.player().look, field_of_view}, .moment = sandbox_.moment()};
    settings_.view = first_view_;
    settings_.projection = StillProjection::perspective;
    speed_step_ = usual_speed_step;
    shows_panel_ = true;
    stir();
}

void PhotoMode::end() {
    cancel();
    previewed_seconds_.reset();
    stir();
}

void PhotoMode::stir() {
    seconds_until_rest_ = patience();
    refinement_ = 0;
}

double PhotoMode::patience() const {
    return std::clamp(2 * sample_seconds_, 0.25, 1.0);
}

void PhotoMode::report_refinement(double share) {
    has_sampled_ = std::exchange(refinement_, share) < share;
}

void PhotoMode::update(const Actions& actions, double seconds) {
    sample_seconds_ = std::exchange(has_sampled_, false) ? seconds : sample_seconds_;

    // Input that came during a long frame has not rested for all of it.
    seconds_until_rest_ -= std::min(seconds, longest_resting_frame);
    seconds_until_quiet_ -= std::min(seconds, longest_resting_frame);
    for (const Action& action : actions.events) {
        obey(action);
    }
    if (shoot_) {
        return;  // a capture streams the world itself
    }
    if (previewed_seconds_ && (*previewed_seconds_ += seconds) > film_seconds(path_, settings_)) {
        previewed_seconds_.reset();
        settings_.view = path_.views().back();
    }
    previewed_seconds_ ? stir() : fly(actions, seconds);
    sandbox_.world().update(view().camera.eye);
}

void PhotoMode::obey(const Action& action) {
    if (action.kind == Action::Kind::take_screenshot) {
        save_picture();
    } else if (action.kind == Action::Kind::press_key && action.key == "H") {
        toggle_panel();
    } else if (action.kind == Action::Kind::press_key && action.key.ends_with("Enter")) {
        mark();
    } else if (action.kind == Action::Kind::change_flight_speed) {
        speed_step_ = std::clamp(speed_step_ + action.amount, 0, static_cast<int>(camera_speeds.size()) - 1);
        sandbox_.notify(fmt::format("Speed {} blocks a second", camera_speeds.at(speed_step_)), 1.5);
    }
}

/// A frame that has added a sample can be long, and a key that went down during it was not held for all of it.
void PhotoMode::fly(const Actions& actions, double seconds) {
    const Intent& intent = actions.intent;
    const bool sets_speed = std::ranges::count(actions.events, Action::Kind::change_flight_speed, &Action::kind) > 0;
    const double zoom = sets_speed ? 0 : actions.zoom;
    if (intent.forward == 0 && intent.right == 0 && intent.rise == intent.sink && actions.turn.yaw == 0 &&
        actions.turn.pitch == 0 && zoom == 0) {
        return;
    }
    const double held_seconds = std::min(seconds, refinement_ > 0 ? 0.03 : Ticker::longest_frame_seconds);
    const double held_share = actions.drag == glm::dvec2() && seconds > 0 ? held_seconds / seconds : 1;
    fly_camera(settings_.view.camera, intent, {held_share * actions.turn.yaw, held_share * actions.turn.pitch},
               camera_speeds.at(speed_step_) * held_seconds);
    zoom_photo(settings_, zoom);
    stir();
}

bool PhotoMode::back_out() {
    if (shoot_) {
        cancel();
    } else if (previewed_seconds_) {
        toggle_preview();
    } else if (!shows_panel_) {
        toggle_panel();
    } else {
        return false;
    }
    return true;
}

void PhotoMode::move_slider(const PhotoSlider& slider, int position) {
    slider.move(settings_, position);
    stir();
}

void PhotoMode::use_lens(const link::Lens& lens) {
    MarkedView& view = settings_.view;
    view.camera.field_of_view =
        std::clamp(lens.field_of_view, MarkedView::least_field_of_view, MarkedView::most_field_of_view);
    view.camera.roll = std::remainder(lens.roll, 360.0);
    view.exposure = std::clamp(lens.exposure, -MarkedView::most_exposure, MarkedView::most_exposure);
    stir();
}

void PhotoMode::set_projection(StillProjection projection) {
    const bool was_isometric = std::exchange(settings_.projection, projection) == StillProjection::isometric;
    const bool is_isometric = projection == StillProjection::isometric;
    Look& look = settings_.view.camera.look;
    if (is_isometric && !was_isometric) {
        look_before_isometric_ = std::exchange(look, {90 * std::floor(look.yaw / 90) + 45, isometric_pitch});
    } else if (was_isometric && !is_isometric) {
        look = look_before_isometric_;
    }
    stir();
}

void PhotoMode::reset() {
    const Camera camera = std::exchange(settings_.view, first_view_).camera;
    settings_.view.camera.eye = camera.eye;
    settings_.view.camera.look = camera.look;
    stir();
}

MarkedView PhotoMode::view() const {
    if (!previewed_seconds_) {
        return settings_.view;
    }
    MarkedView view = path_.at(*previewed_seconds_ / std::max(film_seconds(path_, settings_), 1e-3));
    view.moment.seconds += *previewed_seconds_;
    return view;
}

void PhotoMode::mark() {
    try {
        path_.add(settings_.view);
        sandbox_.notify(fmt::format("Marked view {}", path_.views().size()), 1.5);
    } catch (const Error& error) {
        sandbox_.notify(capitalised(error.what()), 6);
    }
}

void PhotoMode::go_to_mark(std::size_t index) {
    if (index < path_.views().size()) {
        previewed_seconds_.reset();
        settings_.view = path_.views()[index];
        stir();
    }
}

void PhotoMode::remove_mark(std::size_t index) {
    CameraPath rest;
    for (std::size_t other = 0; other < path_.views().size(); ++other) {
        if (other != index) {
            rest.add(path_.views()[other]);
        }
    }
    path_ = std::move(rest);
    previewed_seconds_.reset();
}

void PhotoMode::toggle_preview() {
    const bool starts = !previewed_seconds_ && !shoot_ && path_.views().size() > 1;
    previewed_seconds_ = starts ? std::optional(0.0) : std::nullopt;
    stir();
}

void PhotoMode::choose_size(glm::ivec2 pixels) {
    chosen_size_ = pixels == glm::ivec2() ? pixels : glm::clamp(pixels, 1, largest_side);
}

glm::ivec2 PhotoMode::picture_size() const {
    const glm::ivec2 size = glm::clamp(chosen_size_.x > 0 ? chosen_size_ : window_size_, 1, largest_side);
    return {size.x, settings_.projection == StillProjection::panorama ? (size.x + 1) / 2 : size.y};
}

void PhotoMode::save_picture() {
    start_shoot([&] { shoot_.emplace(writer_, sandbox_.sight(), settings_, picture_size()); });
}

void PhotoMode::save_film() {
    start_shoot([&] { shoot_.emplace(writer_, sandbox_.sight(), settings_, picture_size(), path_); });
}

void PhotoMode::start_shoot(const std::function<void()>& make) {
    if (shoot_) {
        return;
    }
    try {
        make();
        ++shoot_count_;
        previewed_seconds_.reset();
    } catch (const Error& error) {
        fail(error.what());
    }
}

void PhotoMode::follow_writer() {
    const std::optional<PictureWriter::Outcome> outcome = writer_.update();
    if (outcome && outcome->has_failed) {
        fail(outcome->notice);
    } else if (outcome && !outcome->notice.empty()) {
        sandbox_.notify(outcome->notice, 5);
    }
    if (shoot_ && shoot_->is_finished()) {
        cancel();
    }
}

void PhotoMode::cancel() {
    if (const std::string summary = shoot_ ? shoot_->summary() : ""; !summary.empty()) {
        sandbox_.notify(summary, 8);
    }
    shoot_.reset();
}

void PhotoMode::fail(std::string_view cause) {
    shoot_.reset();
    sandbox_.notify(capitalised(cause), 10);
}

std::string mark_label(const CameraPath& path, std::size_t index) {
    const MarkedView& view = path.views()[index];
    const BlockPos block = block_containing(view.camera.eye);
    return fmt::format("{}. {} at {}, {}, {}", index + 1, time_text(view.moment.hours), block.x, block.y, block.z);
}

std::string film_remark(const PhotoMode& photo) {
    if (photo.path().views().size() < 2) {
        return "Mark two or more views for the camera to fly through.";
    }
    const glm::ivec2 size = photo.picture_size();
    return fmt::format("{} of {} x {}, for {:.1f} s", counted(film_frames(photo.path(), photo.settings()), "frame"),
                       size.x, size.y, film_seconds(photo.path(), photo.settings()));
}

}  // namespace fieldstone::sandbox
