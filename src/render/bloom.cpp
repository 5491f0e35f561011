#include "render/bloom.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include "render/gl/draw_state.h"

namespace fieldstone::render {

/// Downsamples the bright parts through a chain of half-sized targets, and then adds each level to the next larger.
RenderGraph::Image add_bloom(RenderGraph& graph, Shaders& shaders, RenderGraph::Image light, glm::ivec2 size,
                             FrameStats& stats, int finest) {
    using Image = RenderGraph::Image;
    constexpr int bloom_levels = 5;
    const auto blur = [&](Image from, Image on, Blend blend, std::string_view variant) {
        return graph.pass("bloom", {{from, Unit::source}}, on, [&shaders, &stats, blend, variant] {
            DrawState{.depth_test = GL_ALWAYS, .blend = blend}.apply();
            shaders.draw_screen("bloom.frag", variant);
            ++stats.draw_calls;
        });
    };
    std::vector<Image> levels{light};
    for (int level = 1; level <= bloom_levels; ++level) {
        const TargetFormat format{glm::max(size >> level, 1), GL_RGBA16F};
        levels.push_back(blur(levels.back(), graph.target(fmt::format("bloom {}", level), format), Blend::none,
                              level == 1 ? "BRIGHT" : ""));
    }
    for (int level = bloom_levels - 1; level >= finest; --level) {
        levels[level] = blur(levels[level + 1], levels[level], Blend::add, "");
    }
    return levels[finest];
}

}  // namespace fieldstone::render
