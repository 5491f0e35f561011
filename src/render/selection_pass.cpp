#include "render/selection_pass.h"

#include <glm/common.hpp>

namespace fieldstone::render {

void SelectionPass::draw(const View& view, const Box& box, FrameStats& stats) const {
    constexpr int vertices_per_quad = 6;
    constexpr int edge_vertices = 12 * vertices_per_quad;
    constexpr int side_vertices = 6 * vertices_per_quad;

    // What lies far beyond the view is cut off, so that floats stay exact for a box of any size.
    const float bound = 4 * view.distance;
    const glm::vec3 low = glm::clamp(view.relative(box.min), -bound, bound);
    const glm::vec3 high = glm::clamp(view.relative(box.max) + 1.0f, -bound, bound);
    glUseProgram(program_.name());
    glUniform3f(glGetUniformLocation(program_.name(), "low"), low.x, low.y, low.z);
    glUniform3f(glGetUniformLocation(program_.name(), "high"), high.x, high.y, high.z);
    glDepthMask(GL_FALSE);
    glBindVertexArray(no_vertices_.name());

    const auto draw_part = [&](int first, int count, float opacity) {
        glUniform1f(glGetUniformLocation(program_.name(), "opacity"), opacity);
        glDrawArrays(GL_TRIANGLES, first, count);
        ++stats.draw_calls;
    };
    glDisable(GL_DEPTH_TEST);
    draw_part(0, edge_vertices, 0.3f);
    glEnable(GL_DEPTH_TEST);
    draw_part(edge_vertices, side_vertices, 0.13f);
    draw_part(0, edge_vertices, 1);
}

}  // namespace fieldstone::render
