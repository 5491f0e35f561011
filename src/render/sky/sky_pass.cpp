#include "render/sky/sky_pass.h"

#include <algorithm>

#include <glm/geometric.hpp>

#include "render/gl/draw_state.h"

namespace fieldstone::render {
namespace {

// In parts of the view distance.
constexpr float start_of_fade = 0.85f;
constexpr float lowest_cloud = 0.05f;

/// A rectangle in normalised device coordinates that grows to hold the faded parts of boxes.
struct FadedBounds {
    /// The box is relative to the eye.
    void add(const View& view, glm::vec3 box_low, glm::vec3 box_high) {
        box_low.y = std::max(box_low.y, lowest_cloud * view.distance);
        if (box_low.y > box_high.y || glm::length(glm::max(-box_low, box_high)) < start_of_fade * view.distance) {
            return;
        }
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec3 share(corner & 1, corner >> 1 & 1, corner >> 2);
            const glm::vec4 clip = view.to_clip * glm::vec4(glm::mix(box_low, box_high, share), 1);
            low = glm::min(low, clip.w > 0 ? glm::vec2(clip) / clip.w : glm::vec2(-1));
            high = glm::max(high, clip.w > 0 ? glm::vec2(clip) / clip.w : glm::vec2(1));
        }
    }

    glm::vec2 low{1};
    glm::vec2 high{-1};
};

}  // namespace

void draw_sky(Shaders& shaders, FrameStats& stats) {
    DrawState().apply();
    shaders.draw_screen("sky.frag");
    ++stats.draw_calls;
}

void draw_night(Shaders& shaders, const Atmosphere& atmosphere, FrameStats& stats) {
    constexpr int stars = 4000;
    if (atmosphere.night > 0) {
        DrawState{.blend = Blend::add}.apply();
        shaders.use("night.vert", "night.frag");
        shaders.draw_vertices(0, 6 * (1 + stars));
        ++stats.draw_calls;
    }
}

std::optional<FadedSkyline> find_faded_skyline(const Scene& scene, glm::ivec2 size) {
    const View& view = scene.view;
    FadedBounds bounds;
    for (const std::span<const VisibleMesh> meshes : {scene.chunks, scene.bricks}) {
        for (const VisibleMesh& visible : meshes) {
            const glm::vec3 low = visible.origin - view.eye;
            const float side = visible.mesh->side();
            const glm::vec3 margin =
                glm::vec3(side, 0, side) * float{mesh::Cluster::margin} / float{mesh::Cluster::parts};
            bounds.add(view, low - margin, low + side * glm::vec3(1, visible.mesh->top, 1) + margin);
        }
    }
    if (view.is_parallel || bounds.low.x >= bounds.high.x || bounds.low.y >= bounds.high.y) {
        return std::nullopt;
    }
    const auto in_pixels = [&](glm::vec2 point) {
        return (0.5f + 0.5f * glm::clamp(point, -1.0f, 1.0f)) * glm::vec2(size);
    };

    // In the picture's corners, a range is furthest from its length along the line of sight.
    const float range = start_of_fade * view.distance;
    const float along = range * view.ranges.inner_start / static_cast<float>(View::near_reach);
    return FadedSkyline{glm::floor(in_pixels(bounds.low)), glm::ceil(in_pixels(bounds.high)),
                        view.depth_at(along, /*is_inner=*/range < 4 * DepthRanges::cube)};
}

void draw_sky_over(Shaders& shaders, const FadedSkyline& skyline, FrameStats& stats) {
    DrawState{.blend = Blend::over}.apply();
    glEnable(GL_SCISSOR_TEST);
    glScissor(skyline.low.x, skyline.low.y, skyline.high.x - skyline.low.x, skyline.high.y - skyline.low.y);
    shaders.use("screen.vert", "sky.frag", "OVER_HAZE");
    shaders.set("nearest_depth", skyline.nearest_depth);
    shaders.set("start_of_fade", start_of_fade);
    shaders.set("lowest_cloud", lowest_cloud);
    shaders.draw_vertices(0, 3);
    glDisable(GL_SCISSOR_TEST);
    ++stats.draw_calls;
}

void draw_precipitation(Shaders& shaders, const WeatherLevels& weather, FrameStats& stats) {
    constexpr float most_drops = 10'000;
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
