#include "render/still/still_scene.h"

#include <algorithm>
#include <numbers>

#include <glm/gtc/matrix_access.hpp>
#include <glm/trigonometric.hpp>

namespace fieldstone::render {

Effects still_effects(Quality quality, bool is_parallel) {
    const Effects best = Effects::of(Quality::high);
    Effects effects = Effects::of(std::max(quality, Quality::balanced));
    effects.samples = 1;
    effects.is_still = true;
    effects.is_parallel = is_parallel;
    effects.leaf_reach = best.leaf_reach;
    effects.plant_reach = best.plant_reach;
    if (is_parallel) {  // nothing gets smaller with its distance from the eye
        effects.shadow_cascades = best.shadow_cascades;
        effects.leaf_reach = effects.plant_reach = 384;
        effects.coarse_pixels = 0;
    }
    return effects;
}

double still_detail(Quality quality, const Frame& frame, const StillOptions& options) {
    const double widest_pixels = still_effects(quality, false).widest_pixels;
    const glm::dvec2 size = frame.size;
    double detail = size.y / (2 * std::tan(glm::radians(frame.camera.field_of_view) / 2)) / widest_pixels;
    if (options.projection == StillProjection::panorama) {
        detail = size.y / std::numbers::pi / widest_pixels;
    } else if (options.projection == StillProjection::isometric) {
        // Level ground reaches this far in the picture's corners. Whole blocks reach twice as far as the detail.
        const double slope = std::max(std::abs(frame.camera.look.direction().y), 0.4);
        const double reach = 0.6 * options.isometric_height * std::hypot(size.x / size.y, 1 / slope);
        detail = reach * std::min(size.y / options.isometric_height / widest_pixels, 0.5);
    }
    return std::clamp(detail, world::DetailRange::least_detail, (WorldOptions::longest_full_view - chunk_size) / 2.0);
}

std::span<const VisibleMesh> find_parallel_chunks(const View& view, const MeshPool& pool,
                                                  world::WorldStreamer& world_streamer,
                                                  std::vector<VisibleMesh>& visible) {
    visible.clear();
    for (const auto& [position, chunk] : pool.chunks()) {
        const glm::vec3 origin = view.relative(origin_of(position));
        if (view.may_see(origin, glm::vec3(chunk_size)) && world_streamer.selection().has_chunk(position)) {
            visible.push_back({&chunk.mesh, origin});
        }
    }
    const glm::vec3 ahead = glm::row(view.to_clip, 2);
    std::ranges::sort(visible, {}, [&](const VisibleMesh& chunk) {
        return std::tuple(glm::dot(chunk.origin, ahead), chunk.origin.x, chunk.origin.y, chunk.origin.z);
    });
    return visible;
}

}  // namespace fieldstone::render
