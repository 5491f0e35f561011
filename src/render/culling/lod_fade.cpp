#include "render/culling/lod_fade.h"

#include <algorithm>
#include <limits>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::render {
namespace {

constexpr double fade_seconds = 0.5;

// The share of a fade that one frame takes: at least, at most, and while the clock stands still.
constexpr double least_fade_step = 1.0 / 64;
constexpr double most_fade_step = 1.0 / 4;
constexpr double timeless_fade_step = 1.0 / 16;

/// A fade also ends once the eye has flown this share of the way to it, so that detail keeps up with a fast flight.
constexpr double share_flown_in_fade = 0.25;

constexpr float nothing_fading = std::numeric_limits<float>::max();

double fade_step(double seconds) {
    return seconds > 0 ? std::clamp(seconds / fade_seconds, least_fade_step, most_fade_step) : timeless_fade_step;
}

float nearest_of(const View& view, std::span<const VisibleMesh> meshes) {
    float nearest = nothing_fading;
    for (const VisibleMesh& visible : meshes) {
        const glm::vec3 point = glm::clamp(view.eye, visible.origin, visible.origin + visible.mesh->side());
        nearest = std::min(nearest, glm::distance(view.eye, point));
    }
    return nearest;
}

}  // namespace

const world::LodSelection& LodFade::incoming() const {
    return is_fading() ? *incoming_ : world_streamer_.selection();
}

void LodFade::note_delivery(bool has_changed) {
    is_behind_ |= has_changed;
    if (has_changed && is_fading()) {
        refresh(outgoing_);
        refresh(incoming_);
    }
}

void LodFade::advance(double seconds) {
    const world::DetailRange before = std::exchange(range_, world_streamer_.range());
    const double step = fade_step(seconds - std::exchange(seconds_, seconds));
    if (const bool was_loading = is_loading(before); std::exchange(must_finish_, false) || was_loading) {
        progress_ = 1;
        is_behind_ = false;
        if (!cut_at_) {
            follow(incoming_, world_streamer_.selection());
        }
        return;
    }
    const double flight = share_flown_in_fade * std::max<double>(nearest_, range_.full_view);
    progress_ += std::max(step, cuts_.step() / flight);
    progress_ = nearest_ == nothing_fading ? 1 : std::min(progress_, 1.0);
    if (!is_fading() && std::exchange(is_behind_, false) && !incoming_->has_levels_of(world_streamer_.selection())) {
        std::swap(outgoing_, incoming_);
        refresh(outgoing_);
        follow(incoming_, world_streamer_.selection());
        progress_ = step;
    }
}

/// Whether this frame is a cut, or comes so soon after a cut that it should show each new mesh without delay.
bool LodFade::is_loading(const world::DetailRange& before) {
    if (cuts_.advance(range_.eye, world_streamer_.chunks().terrain().compiled()) || !range_.has_shape_of(before)) {
        cut_at_ = range_.eye;
    }
    if (!cut_at_) {
        return false;
    }
    if (world_streamer_.is_complete() || glm::distance(*cut_at_, range_.eye) > CutFinder::longest_loading_flight) {
        cut_at_.reset();
    }
    return true;
}

void LodFade::follow(SelectionPtr& selection, const world::LodSelection& model) {
    world_streamer_.choose(*spare_, &model);
    std::swap(selection, spare_);
}

void LodFade::refresh(SelectionPtr& selection) {
    if (!world_streamer_.try_to_keep(*selection)) {
        follow(selection, *selection);
    }
}

void LodFade::sort_meshes(const View& view, const MeshPool& pool, std::span<const VisibleMesh> chunks) {
    find_bricks(view, pool, incoming(), bricks_);
    if (!is_fading()) {
        chunks_.assign(chunks.begin(), chunks.end());
        return;
    }
    auto& [leaving, coming] = sides_;
    leaving = {.low = static_cast<float>(progress_), .high = 1};
    coming = {.low = 0, .high = leaving.low};
    chunks_.clear();
    for (const VisibleMesh& chunk : chunks) {
        const ChunkPos position = chunk_of(view.block + glm::ivec3(chunk.origin));
        if (!incoming_->has_chunk(position)) {
            leaving.chunks.push_back(chunk);
        } else {
            (outgoing_->has_chunk(position) ? chunks_ : coming.chunks).push_back(chunk);
        }
    }
    sort_bricks(view, pool);
    nearest_ = std::min({nearest_of(view, leaving.chunks), nearest_of(view, leaving.bricks),
                         nearest_of(view, coming.chunks), nearest_of(view, coming.bricks)});
}

/// A brick of both selections gets the caps of both. A cap that one selection does not need is buried there.
void LodFade::sort_bricks(const View& view, const MeshPool& pool) {
    std::vector<VisibleMesh>& leaving = sides_[0].bricks;
    find_bricks(view, pool, *outgoing_, leaving);
    constexpr std::uint8_t is_unmatched = 1U << all_faces.size();
    unmatched_caps_.assign(pool.brick_ids(), 0);
    const auto unmatched_caps_of = [&](const VisibleMesh& brick) -> std::uint8_t& {
        return unmatched_caps_[pool.id_of(*brick.mesh)];
    };
    for (const VisibleMesh& brick : leaving) {
        unmatched_caps_of(brick) = brick.caps | is_unmatched;
    }
    std::size_t steady = 0;
    for (VisibleMesh brick : bricks_) {
        const std::uint8_t match = std::exchange(unmatched_caps_of(brick), 0);
        brick.caps = static_cast<std::uint8_t>((brick.caps | match) & ~is_unmatched);
        (match != 0 ? bricks_[steady++] : sides_[1].bricks.emplace_back()) = brick;
    }
    bricks_.resize(steady);
    std::erase_if(leaving, [&](const VisibleMesh& brick) { return unmatched_caps_of(brick) == 0; });
}

}  // namespace fieldstone::render
