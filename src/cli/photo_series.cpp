#include "cli/photo_series.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.h"
#include "cli/progress_watcher.h"
#include "jobs/wait.h"

namespace fieldstone::cli {

PhotoSeries::PhotoSeries(const PhotoArguments& arguments, std::filesystem::path output, const Moment& moment)
    : still_(arguments.still),
      frames_per_second_(arguments.frames_per_second),
      output_(std::move(output)),
      has_stills_(arguments.is_still()) {
    if (!arguments.is_given("--path")) {
        return;
    }
    path_ = sandbox::CameraPath::load(arguments.path_file, moment);
    if (path_.views().size() < 2) {
        throw Error(fmt::format("a film needs at least two views, but {} has {}", arguments.path_file,
                                counted(path_.views().size(), "view")));
    }
    count_ = std::max(
        static_cast<int>(std::lround(frames_per_second_ * arguments.seconds.value_or(path_.natural_seconds()))), 1);
    has_stills_ |=
        std::ranges::any_of(path_.views(), [](const sandbox::MarkedView& marked) { return marked.blur > 0; });
}

std::filesystem::path PhotoSeries::file(int index) const {
    if (!is_film()) {
        return output_;
    }
    const std::string stem = output_.has_filename() ? output_.stem().string() : "frame";
    return output_.parent_path() / fmt::format("{}_{:05}.png", stem, index + 1);
}

Frame PhotoSeries::frame(int index, Frame plain) const {
    if (is_film()) {
        const sandbox::MarkedView marked = view(index);
        plain.camera = marked.camera;
        plain.moment = marked.moment;
        plain.moment.seconds += index / frames_per_second_;
        plain.exposure = marked.exposure;
    }
    return plain;
}

StillOptions PhotoSeries::options(int index) const {
    StillOptions options = still_;
    if (is_film()) {
        const sandbox::MarkedView marked = view(index);
        options.is_film_frame = true;
        options.blur = marked.blur;
        options.focus_distance = marked.focus_distance;
    }
    return options;
}

void PhotoSeries::render(Renderer& renderer, const Frame& plain, const Writer& write) const {
    ProgressWatcher().watch([&](Progress& progress) {
        for (int index = 0; index < count_; ++index) {
            const Frame shown = frame(index, plain);
            if (has_stills_) {
                StillCapture capture(renderer, shown, options(index));
                for (double done = 0; !capture.step(); done = capture.progress()) {
                    progress.report((index + done) / count_);
                    if (capture.progress() == done) {  // the workers or the device may need the processor
                        jobs::wait_for(std::chrono::milliseconds(2));
                    }
                }
                write(capture.finish(), shown, file(index));
            } else {
                progress.report(static_cast<double>(index) / count_);
                renderer.load_all(shown);
                renderer.draw(shown);
                write(read_pixels(shown.size), shown, file(index));
            }
        }
    });
}

}  // namespace fieldstone::cli
