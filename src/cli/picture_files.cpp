#include "cli/picture_files.h"

#include <utility>

#include "base/files/files.h"
#include "base/logging.h"
#include "link/picture_link.h"
#include "sandbox/launch.h"

namespace fieldstone::cli {

Option PictureFiles::no_link_option() {
    return flag("--no-link", "Leaves the link to the world out of the picture", omits_link_);
}

void PictureFiles::set_world(const Recipe& recipe, std::shared_ptr<const EditSource> edits) {
    world_ = link::Sight{recipe, std::move(edits)};
}

void PictureFiles::write(const Image& image, const Frame& shown, const std::filesystem::path& file) {
    write_file(file, link::png_with_link(image, link_of(shown)));
}

std::string PictureFiles::link_of(const Frame& shown) {
    if (omits_link_ || !world_) {
        return "";
    }
    const Camera& camera = shown.camera;
    link::Sight sight = *world_;
    sight.player = sandbox::record_of(
        sandbox::player_at({.feet = camera.eye - glm::dvec3(0, Player::eye_height, 0), .look = camera.look}));
    sight.moment = shown.moment;
    sight.lens = {camera.field_of_view, camera.roll, shown.exposure};
    const link::PictureLink made = link::link_for_picture(sight);
    if (!made.note.empty() && !std::exchange(has_warned_, true)) {
        log_line(LogLevel::warning, made.note);
    }
    return made.fragment;
}

}  // namespace fieldstone::cli
