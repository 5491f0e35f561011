#include "render/still/tiled_capture.h"

#include <algorithm>

#include <fmt/format.h>

#include "jobs/wait.h"
#include "render/gl/render_target.h"
#include "render/still/still_scene.h"

namespace fieldstone {
namespace render {

TiledCapture::TiledCapture(WorldRenderer& renderer, const Frame& frame, const StillOptions& options, int tile_side)
    : renderer_(renderer),
      particles_(frame.particles.begin(), frame.particles.end()),
      figures_(frame.figures.begin(), frame.figures.end()),
      models_(frame.models.begin(), frame.models.end()),
      frame_{.camera = frame.camera,
             .size = frame.size,
             .moment = frame.moment,
             .particles = particles_,
             .figures = figures_,
             .models = models_,
             .exposure = frame.exposure},
      options_(options) {
    require_valid_still(frame.size, options);
    tiles_ = cut_into_tiles(frame_, options, tile_side);
    try {
        image_ = Image(frame.size);
    } catch (const std::bad_alloc&) {
        throw Error(fmt::format("there is not enough memory for a picture of {}x{}; choose a smaller size",
                                frame.size.x, frame.size.y));
    }
    renderer_.hold_detail(still_detail(renderer_.quality(), frame_, options));
}

bool TiledCapture::step() {
    if (!is_loaded_) {
        renderer_.request_detail_for(frame_);
        if (renderer_.load_some(frame_.camera.eye)) {
            refiner_.begin(frame_, options_);
            is_loaded_ = true;
        }
    } else if (!refiner_.has_surroundings()) {
        refiner_.survey(frame_, stats_);
    } else if (tile_ < tiles_.size() && sample_ == options_.samples) {
        read_tile(tiles_[tile_]);
        ++tile_;
        sample_ = 0;
    } else if (tile_ < tiles_.size() && !is_waiting()) {
        refiner_.add_sample(frame_, tiles_[tile_], sample_, stats_);
        ++sample_;
    }
    return tile_ == tiles_.size();
}

/// Whether the next step depends on the workers or on the device.
bool TiledCapture::is_waiting() {
    return !is_loaded_ || !refiner_.can_sample(sample_);
}

void TiledCapture::read_tile(const StillTile& tile) {
    const RenderTarget target(tile.size);
    refiner_.present(frame_, tile, stats_);
    const Image pixels = read_pixels(tile.size);
    const int top = frame_.size.y - tile.origin.y - tile.size.y;
    for (int y = 0; y < tile.size.y; ++y) {
        std::copy_n(&pixels.pixels[static_cast<std::size_t>(y) * tile.size.x], tile.size.x,
                    &image_.at(tile.origin.x, top + y));
    }
}

double TiledCapture::progress() const {
    return (static_cast<double>(tile_) + sample_ / (options_.samples + 1.0)) / static_cast<double>(tiles_.size());
}

Image TiledCapture::finish() {
    while (!step()) {
        if (is_waiting()) {
            jobs::wait_for(std::chrono::milliseconds(2));
        }
    }
    return std::move(image_);
}

}  // namespace render

struct StillCapture::State : render::TiledCapture {
    using TiledCapture::TiledCapture;
};

StillCapture::StillCapture(Renderer& renderer, const Frame& frame, const StillOptions& options)
    : state_(std::make_unique<State>(renderer.world_renderer(), frame, options)) {}

StillCapture::~StillCapture() = default;

bool StillCapture::step() {
    return state_->step();
}

double StillCapture::progress() const {
    return state_->progress();
}

Image StillCapture::finish() {
    return state_->finish();
}

}  // namespace fieldstone
