#include "cli/picture_files.h"

#include <utility>

#include "base/files/files.h"
#include "base/logging.h"
#include "link/picture_link.h"
#include "sandbox/photo/shoot.h"

namespace fieldstone::cli {

Option PictureFiles::no_link_option() {
    return flag("--no-link", "Leaves the link to the world out of the picture", omits_link_);
}

void PictureFiles::set_world(link::Sight world, const StillOptions& still) {
    world_ = std::move(world);
    still_ = still;
}

void PictureFiles::write(const Image& image, const Frame& shown, const std::filesystem::path& file) {
    write_file(file, link::png_with_link(image, link_of(shown)));
}

std::string PictureFiles::link_of(const Frame& shown) {
    if (omits_link_ || !world_) {
        return "";
    }
    const link::PictureLink made =
        link::link_for_picture(sandbox::sight_from(*world_, {shown.camera, shown.moment, shown.exposure}, still_));
    if (!made.note.empty() && !std::exchange(has_warned_, true)) {
        log_line(LogLevel::warning, made.note);
    }
    return made.fragment;
}

}  // namespace fieldstone::cli
