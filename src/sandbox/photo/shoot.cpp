#include "sandbox/photo/shoot.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "base/files/files.h"
#include "base/system.h"
#include "base/text.h"
#include "fieldstone/physics.h"

namespace fieldstone::sandbox {

/// The scene counts as a cube of the picture's height, whose near side is to fill the view.
link::Sight sight_from(link::Sight world, const MarkedView& view, const StillOptions& options) {
    const Camera& camera = view.camera;
    const double distance =
        options.projection == StillProjection::isometric
            ? options.isometric_height / 2 * (1 + 1 / std::tan(glm::radians(camera.field_of_view) / 2))
            : 0;
    const glm::dvec3 eye =
        glm::clamp(camera.eye - distance * camera.look.direction(), -double{world_limit}, double{world_limit});
    world.player = {.feet = eye - glm::dvec3(0, Player::eye_height, 0),
                    .yaw = std::remainder(camera.look.yaw, 360.0),
                    .pitch = camera.look.pitch,
                    .is_flying = true};
    world.moment = view.moment;
    world.lens = {camera.field_of_view, std::remainder(camera.roll, 360.0), view.exposure};
    return world;
}

double film_seconds(const CameraPath& path, const PhotoSettings& settings) {
    return settings.film_seconds > 0 ? settings.film_seconds : path.natural_seconds();
}

int film_frames(const CameraPath& path, const PhotoSettings& settings) {
    return static_cast<int>(std::clamp(std::round(film_seconds(path, settings) * Shoot::frames_per_second), 2.0, 1e9));
}

Shoot::Shoot(PictureWriter& writer, link::Sight world, const PhotoSettings& settings, glm::ivec2 size)
    : writer_(writer), world_(std::move(world)), settings_(settings), size_(size) {}

Shoot::Shoot(PictureWriter& writer, link::Sight world, const PhotoSettings& settings, glm::ivec2 size, CameraPath path)
    : Shoot(writer, std::move(world), settings, size) {
    if (path.views().size() < 2) {
        throw Error("a film needs at least two marked views");
    }
    frames_ = film_frames(path, settings);
    const double fitting = is_in_browser ? most_pixels_in_browser / size.x / size.y : most_frames;
    if (const int most = static_cast<int>(std::min<double>(fitting, most_frames)); frames_ > most) {
        throw Error(fmt::format("a film of this size can have {}{}, and this one has {}; make it shorter{}",
                                counted(most, "frame"), is_in_browser ? " in a browser" : "", frames_,
                                is_in_browser ? " or smaller" : ""));
    }
    path.set_length(film_seconds(path, settings));
    path_ = std::move(path);
}

MarkedView Shoot::next_view() const {
    if (!path_) {
        return settings_.view;
    }
    MarkedView view = path_->at(static_cast<double>(delivered_) / (frames_ - 1));
    view.moment.seconds += static_cast<double>(delivered_) / frames_per_second;
    return view;
}

std::optional<StillOrder> Shoot::order() const {
    if (delivered_ == frames_ || writer_.backlog() > 1) {
        return std::nullopt;
    }
    const MarkedView view = next_view();
    return StillOrder{view, size_, settings_.options_for(view)};
}

std::optional<std::filesystem::path> Shoot::next_file() {
    if (!path_) {
        return std::nullopt;
    }
    if (!folder_) {
        const std::filesystem::path folder = new_screenshot_path("");
        make_folder(folder);
        path_->save(folder / "flight.path");
        folder_ = folder;
    }
    return *folder_ / fmt::format("frame_{:05}.png", delivered_ + 1);
}

void Shoot::deliver(Image image) {
    const MarkedView view = next_view();
    writer_.add(std::move(image), sight_from(world_, view, settings_.options_for(view)), next_file());
    ++delivered_;
    share_of_order_ = 0;
}

std::string Shoot::label() const {
    if (delivered_ == frames_) {
        return "Saving";
    }
    if (path_) {
        return fmt::format("Frame {} of {}", delivered_ + 1, frames_);
    }
    return share_of_order_ > 0 ? "Rendering" : "Loading";
}

std::string Shoot::summary() const {
    if (folder_) {
        return fmt::format("Saved {} in {}", counted(delivered_, "frame"), saved_name(*folder_));
    }
    return delivered_ > 0 ? "" : fmt::format("The {} was stopped, and nothing was saved", path_ ? "film" : "picture");
}

}  // namespace fieldstone::sandbox
