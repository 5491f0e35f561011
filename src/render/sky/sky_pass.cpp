#include "render/sky/sky_pass.h"

#include <algorithm>

#include <glm/geometric.hpp>

#include "render/gl/draw_state.h"

namespace fieldstone::render {

void draw_sky(Shaders& shaders, const Atmosphere& atmosphere, FrameStats& stats, std::optional<float> faded_from) {
    constexpr int stars = 4000;
    DrawState{.blend = faded_from ? Blend::over : Blend::none}.apply();
    shaders.use("screen.vert", "sky.frag", faded_from ? "OVER_HAZE" : "");
    shaders.set("nearest_depth", faded_from.value_or(1));
    shaders.draw_vertices(0, 3);
    ++stats.draw_calls;
    if (atmosphere.night > 0) {
        DrawState{.blend = Blend::add}.apply();
        shaders.use("night.vert", "night.frag");
        shaders.draw_vertices(0, 6 * (1 + stars));
        ++stats.draw_calls;
    }
}

std::optional<float> depth_of_faded_skyline(const Scene& scene) {
    const View& view = scene.view;
    const float start_of_fade = 0.85f * view.distance;
    const float lowest_cloud = view.eye.y + 0.045f * view.distance;
    const auto is_in_front_of_clouds = [&](const VisibleMesh& visible) {
        const float side = visible.mesh->side();
        const auto is_high = [&](const mesh::Cluster& cluster) {
            return visible.origin.y +
                       side * static_cast<float>(cluster.high.y - mesh::Cluster::margin) / mesh::Cluster::parts >
                   lowest_cloud;
        };
        return visible.origin.y + side > lowest_cloud &&
               glm::distance(visible.origin + 0.5f * side, view.eye) + 0.87f * side > start_of_fade &&
               std::ranges::any_of(visible.mesh->clusters, is_high);
    };
    const auto has_any_in_front = [&](const auto& meshes) {
        return std::ranges::any_of(meshes.bricks, is_in_front_of_clouds) ||
               std::ranges::any_of(meshes.chunks, is_in_front_of_clouds);
    };
    if (view.is_parallel || !(has_any_in_front(scene) || std::ranges::any_of(scene.fading, has_any_in_front))) {
        return std::nullopt;
    }
    // In the picture's corners, a range is furthest from its length along the line of sight.
    const float along = start_of_fade * view.ranges.inner_start / static_cast<float>(View::near_reach);
    return view.depth_at(along, /*is_inner=*/start_of_fade < 4 * DepthRanges::cube);
}

void draw_precipitation(Shaders& shaders, const WeatherLevels& weather, FrameStats& stats) {
    constexpr float most_drops = 7000;
    DrawState{.blend = Blend::over}.apply();
    for (const auto& [level, variant] : {std::pair(weather.rain, ""), {weather.snow, "SNOW"}}) {
        if (level > 0) {
            shaders.use("precipitation.vert", "precipitation.frag", variant);
            shaders.draw_vertices(0, 6 * static_cast<int>(most_drops * std::min(level, 1.0f)));
            ++stats.draw_calls;
        }
    }
}

}  // namespace fieldstone::render
