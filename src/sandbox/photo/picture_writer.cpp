#include "sandbox/photo/picture_writer.h"

#include <ctime>
#include <mutex>

#include <fmt/chrono.h>

#include "base/files/files.h"
#include "base/logging.h"
#include "base/system.h"
#include "jobs/wait.h"
#include "link/picture_link.h"
#include "sandbox/labels.h"

namespace fieldstone::sandbox {

std::filesystem::path new_screenshot_path(std::string_view extension) {
    const std::filesystem::path folder = user_data_folder() / "screenshots";
    make_folder(folder);
    static std::mutex clock_mutex;  // std::localtime has one result for all threads
    const std::scoped_lock lock(clock_mutex);
    const std::time_t now = std::time(nullptr);
    return unused_path(folder, fmt::format("{:%Y-%m-%d_%H-%M-%S}", *std::localtime(&now)), extension);
}

std::string write_linked_picture(const Image& image, const link::Sight& sight, const std::filesystem::path& file) {
    const link::PictureLink made = link::link_for_picture(sight);
    write_file(file, link::png_with_link(image, made.fragment));
    return made.note.empty() ? "" : capitalised(made.note) + ".";
}

PictureWriter::~PictureWriter() {
    while (!waiting_.empty()) {
        jobs::wait_for(std::chrono::milliseconds(1));
        if (const std::optional<Outcome> outcome = update(); outcome && !outcome->notice.empty()) {
            log_line(outcome->has_failed ? LogLevel::error : LogLevel::info, outcome->notice);
        }
    }
}

void PictureWriter::add(Image image, link::Sight sight, std::optional<std::filesystem::path> file) {
    waiting_.push_back({std::move(image), std::move(sight), std::move(file)});
    start_next();
}

std::optional<PictureWriter::Outcome> PictureWriter::update() {
    std::optional<Outcome> outcome = writing_.take();
    if (outcome) {
        waiting_.pop_front();
        start_next();
    }
    return outcome;
}

void PictureWriter::start_next() {
    if (!waiting_.empty() && !writing_.is_busy()) {
        writing_.start([&picture = waiting_.front()](const std::stop_token&) { return write(picture); });
    }
}

PictureWriter::Outcome PictureWriter::write(const Picture& picture) {
    try {
        const std::filesystem::path file = picture.file ? *picture.file : new_screenshot_path(".png");
        const std::string remark = write_linked_picture(picture.image, picture.sight, file);
        return {picture.file ? "" : fmt::format("{}Saved {}", remark.empty() ? "" : remark + " ", saved_name(file))};
    } catch (const std::exception& error) {
        return {capitalised(error.what()), /*has_failed=*/true};
    }
}

std::string saved_name(const std::filesystem::path& path) {
    return (is_in_browser ? path.filename() : path).string();
}

}  // namespace fieldstone::sandbox
