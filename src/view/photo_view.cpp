#include "view/photo_view.h"

#include <algorithm>
#include <utility>

#include "base/process.h"
#include "sandbox/labels.h"

namespace fieldstone::view {
namespace {

// A graphics card is given several steps of a capture in a frame, but not so many that it falls far behind.
constexpr int most_capture_steps = 4;
constexpr double capture_seconds = 0.02;

}  // namespace

std::optional<FrameStats> PhotoView::draw(glm::ivec2 size) {
    follow_shoot();
    sandbox::Shoot* const shoot = photo_.shoot();
    if (!shoot || !held_) {
        FrameStats stats = draw_live(size);
        if (shoot) {
            held_.emplace(read_pixels(size));
        }
        return stats;
    }
    try {
        render_order(*shoot);
    } catch (const std::bad_alloc&) {
        photo_.fail("there is not enough memory for a picture of that size");
    } catch (const Error& error) {
        photo_.fail(error.what());
    }
    if (held_) {
        held_->draw(size);
    }
    return std::nullopt;
}

void PhotoView::follow_shoot() {
    if (std::exchange(shoot_count_, photo_.shoot_count()) != photo_.shoot_count() || photo_.shoot() == nullptr) {
        capture_.reset();
        held_.reset();
    }
}

bool PhotoView::load_for_shoot() {
    follow_shoot();
    return !capture_ || capture_->progress() > 0 || capture_->step() || capture_->progress() > 0;
}

Frame PhotoView::frame_of(const sandbox::MarkedView& view, glm::ivec2 size) const {
    return {.camera = view.camera, .size = size, .moment = view.moment, .figures = figures_, .exposure = view.exposure};
}

void PhotoView::take_figures(glm::dvec3 eye) {
    const std::vector<sandbox::NamedFigure> seen = sandbox_.multiplayer().avatars().seen_from(eye);
    figures_.resize(seen.size());
    std::ranges::transform(seen, figures_.begin(), &sandbox::NamedFigure::figure);
}

/// Only a still can be isometric. So a still also follows a camera that moves, on a device that is quick enough.
FrameStats PhotoView::draw_live(glm::ivec2 size) {
    const sandbox::MarkedView view = photo_.view();
    is_refining_ = photo_.is_resting() && (is_refining_ || sandbox_.world().is_complete());
    if (!is_refining_) {
        take_figures(view.camera.eye);
        still_.restart();
    }
    const Frame frame = frame_of(view, size);
    StillOptions options = photo_.settings().options_for(view);
    if (options.projection == StillProjection::panorama) {
        options.projection = StillProjection::perspective;
        options.blur = 0;
    }
    const bool is_isometric = options.projection == StillProjection::isometric;
    if (can_refine_ && (is_refining_ || (is_isometric && !photo_.are_samples_slow()))) {
        try {
            return refine(frame, options);
        } catch (const Error& error) {
            can_refine_ = false;
            sandbox_.notify(sandbox::capitalised(error.what()), 10);
        }
    }
    return renderer_.draw(frame);
}

FrameStats PhotoView::refine(const Frame& frame, StillOptions options) {
    const int wanted = options.samples;
    if (!photo_.is_quiet()) {
        options.samples = std::clamp(still_.samples(), 1, wanted);
    }
    const FrameStats stats = still_.refine(frame, options);
    photo_.report_refinement(is_refining_ ? std::min(static_cast<double>(still_.samples()) / wanted, 1.0) : 0);
    return stats;
}

void PhotoView::render_order(sandbox::Shoot& shoot) {
    if (!capture_) {
        const std::optional<sandbox::StillOrder> order = shoot.order();
        if (!order) {
            return;
        }
        capture_.emplace(renderer_, frame_of(order->view, order->size), order->options);
    }
    const double end = seconds_since_start() + capture_seconds;
    bool is_finished = capture_->step();
    for (int step = 1; step < most_capture_steps && !is_finished && seconds_since_start() < end; ++step) {
        is_finished = capture_->step();
    }
    shoot.report(capture_->progress());
    if (is_finished) {
        Image image = capture_->finish();
        capture_.reset();
        held_.emplace(image);
        shoot.deliver(std::move(image));
    }
}

}  // namespace fieldstone::view
