#include "render/objects/particles.h"

#include <glm/gtc/type_ptr.hpp>

#include "base/hash.h"
#include "render/gl/draw_state.h"

namespace fieldstone::render {

void draw_particles(Shaders& shaders, const View& view, std::span<const Particle> particles, FrameStats& stats) {
    constexpr std::size_t most_at_once = 64;  // see particle.vert
    constexpr int vertices_per_cube = 36;
    DrawState{.writes_depth = true}.apply();
    shaders.use("particle.vert", "surface.frag");
    for (std::size_t first = 0; first < particles.size(); first += most_at_once) {
        std::vector<glm::vec4> values;
        for (const Particle& particle : particles.subspan(first, std::min(most_at_once, particles.size() - first))) {
            const glm::vec3 position = particle.position - corner_of(view.block);
            values.emplace_back(position - view.eye, particle.size);
            values.push_back(glm::vec4(particle.light.sky, particle.light.lamps) / 15.0f);
            const Block material = particle.block.material();
            values.emplace_back(static_cast<int>(material.kind()), material.index(),
                                to_unit(scramble(particle.variety)), 0);
        }
        glUniform4fv(shaders.location("particles"), static_cast<GLsizei>(values.size()), glm::value_ptr(values[0]));
        shaders.draw_vertices(0, static_cast<int>(values.size() / 3) * vertices_per_cube);
        ++stats.draw_calls;
    }
}

}  // namespace fieldstone::render
