#include "sandbox/tools/live_preview.h"

#include <utility>

#include "base/coordinates.h"
#include "sandbox/building/model_ghost.h"

namespace fieldstone::sandbox {
namespace {

std::vector<Ghost> ghosts_of(const CommandPreview& preview, bool is_pale, Progress& progress) {
    constexpr Block red = Block::coloured(0xff5040);
    constexpr Block blue = Block::coloured(0x9fd8ff);
    std::vector<Ghost> ghosts;
    const auto add = [&](const std::optional<Region>& region, float opacity) {
        if (GhostMesh mesh = region ? ghost_mesh_of(*region, progress) : nullptr) {
            ghosts.push_back({.mesh = std::move(mesh), .position = corner_of(region->box.min), .opacity = opacity});
        }
    };
    add(preview.removed(red), 0.3f);
    add(preview.added(is_pale ? std::optional(blue) : std::nullopt), is_pale ? 0.5f : 0.75f);
    return ghosts;
}

}  // namespace

void LivePreview::update(const PreviewRequest& wanted) {
    std::optional<Result> result = working_.take();
    if (is_held_) {
        is_held_ = !site_.is_idle();
        is_current_ = false;
        started_ = {};
        working_.request_stop();
        return is_held_ ? void() : show({});
    }
    follow_world();
    const auto fits = [&](const PreviewRequest& other) {
        return !wanted.command.empty() && other.style == wanted.style;
    };
    // Blocks that came in every frame would make each mesh stale before it was shown.
    bool has_new_blocks = false;
    if (result && !result->request.command.empty() && fits(result->request)) {
        has_new_blocks = result->request.style == PreviewRequest::Style::blocks;
        show(std::move(*result));
    } else if (!shown_.request.command.empty() && !fits(shown_.request) &&
               (wanted.command.empty() || wanted.style == PreviewRequest::Style::ghost)) {
        show({});  // a ghost stays until the blocks that follow it are there
    }
    if (!fits(started_)) {
        started_ = {};
        working_.request_stop();
    }
    if (!wanted.command.empty() && wanted != started_ && !working_.is_busy() && !has_new_blocks) {
        start(wanted);
    }
    is_current_ = wanted.command.empty() || (!working_.is_busy() && shown_.request == wanted);
}

void LivePreview::follow_world() {
    if (event_count_ != site_.event_count() || !terrain_ || terrain_->compiled() != world_.terrain().compiled()) {
        event_count_ = site_.event_count();
        terrain_ = world_.terrain();
        previewer_.reset();
        started_.command.clear();
    }
}

/// Work that has been stopped gives a result with no request.
void LivePreview::start(const PreviewRequest& request) {
    if (!previewer_) {
        previewer_ = std::make_shared<CommandPreviewer>(site_, *terrain_);
    }
    started_ = request;
    working_.start([request, previewer = previewer_](const std::stop_token& stop) {
        Progress progress;
        const std::stop_callback on_stop(stop, [&] { progress.cancel(); });
        Result result{request};
        try {
            result.preview = previewer->preview(request.command, &progress);
            if (request.style == PreviewRequest::Style::ghost) {
                result.ghosts = ghosts_of(result.preview, request.is_pale, progress);
            }
        } catch (const Error& error) {
            result.fault = error.what();
        }
        return stop.stop_requested() ? Result() : result;
    });
}

void LivePreview::show(Result result) {
    if (result.request.style == PreviewRequest::Style::blocks) {
        result.preview.show_in(site_);
    } else if (shown_.request.style == PreviewRequest::Style::blocks) {
        site_.end_preview();
    }
    shown_ = std::move(result);
}

}  // namespace fieldstone::sandbox
