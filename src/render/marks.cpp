#include "render/marks.h"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "render/block_faces.h"
#include "render/gl/draw_state.h"
#include "voxel/block_types.h"

namespace fieldstone::render {
namespace {

constexpr int edge_vertices = 12 * 6;
constexpr int side_vertices = 6 * 6;

/// Draws a quad of the current program for each `per_quad` points.
void draw_from_points(const Shaders& shaders, std::span<const glm::vec3> points, int per_quad, FrameStats& stats) {
    constexpr std::size_t most_at_once = 64;  // see outline.vert and ghost.vert
    for (std::size_t first = 0; first < points.size(); first += most_at_once) {
        const auto count = static_cast<int>(std::min(most_at_once, points.size() - first));
        glUniform3fv(shaders.location("points"), count, glm::value_ptr(points[first]));
        shaders.draw_vertices(0, count / per_quad * 6);
        ++stats.draw_calls;
    }
}

void draw_edges(Shaders& shaders, const View& view, const PlacedBlock& placed, glm::vec4 ink, FrameStats& stats) {
    std::vector<glm::vec3> points;
    for (const BlockEdge& edge : edges_of(placed.block)) {
        points.insert(points.end(), edge.begin(), edge.end());
    }
    DrawState{.blend = Blend::over}.apply();
    shaders.use("outline.vert", "outline.frag");
    shaders.set("corner", view.relative(placed.position));
    shaders.set("ink", glm::vec3(ink));
    shaders.set("opacity", ink.a);
    draw_from_points(shaders, points, 2, stats);
}

}  // namespace

void draw_outline(Shaders& shaders, const View& view, const PlacedBlock& placed, FrameStats& stats) {
    draw_edges(shaders, view, placed, {0, 0, 0, 0.7f}, stats);
}

void draw_ghost(Shaders& shaders, const View& view, const PlacedBlock& placed, FrameStats& stats) {
    require_known(placed.block);
    std::vector<glm::vec3> points;
    for (const BlockFace& face : faces_of(placed.block)) {
        points.insert(points.end(), face.corners.begin(), face.corners.end());
    }
    DrawState{.culled = GL_BACK, .blend = Blend::over}.apply();
    shaders.use("ghost.vert", "ghost.frag");
    shaders.set("corner", view.relative(placed.position));
    draw_from_points(shaders, points, 4, stats);
    draw_edges(shaders, view, placed, {0.6f, 0.85f, 1, 0.6f}, stats);
}

void draw_ghost_layer(Shaders& shaders, FrameStats& stats) {
    shaders.use("screen.vert", "ghost_layer.frag");
    const auto draw_part = [&](GLenum depth_test, double strength) {
        DrawState{.depth_test = depth_test, .blend = Blend::over}.apply();
        shaders.set("strength", strength);
        shaders.draw_vertices(0, 3);
        ++stats.draw_calls;
    };
    draw_part(GL_GREATER, 0.3);
    draw_part(GL_LEQUAL, 1);
}

void draw_selection(Shaders& shaders, const View& view, const Box& box, FrameStats& stats) {
    // What lies far beyond the view is cut off, so that floats stay exact for a box of any size.
    const float bound = 4 * view.distance;
    shaders.use("selection.vert", "selection.frag");
    shaders.set("low", glm::clamp(view.relative(box.min), -bound, bound));
    shaders.set("high", glm::clamp(view.relative(box.max) + 1.0f, -bound, bound));

    const auto draw_part = [&](GLenum depth_test, int first, int count, double opacity) {
        DrawState{.depth_test = depth_test, .blend = Blend::over}.apply();
        shaders.set("opacity", opacity);
        shaders.draw_vertices(first, count);
        ++stats.draw_calls;
    };
    draw_part(GL_ALWAYS, 0, edge_vertices, 0.3);
    draw_part(GL_LEQUAL, edge_vertices, side_vertices, 0.13);
    draw_part(GL_LEQUAL, 0, edge_vertices, 1);
}

}  // namespace fieldstone::render
