#include "render/relief/relief_renderer.h"

#include <algorithm>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/matrix_access.hpp>

#include "render/sky/sky_pass.h"
#include "render/view.h"

namespace fieldstone::render {
namespace {

using world::ReliefMesh;

/// The ground's mottling repeats after this many blocks, so that floats hold its coordinates. See relief.vert.
constexpr double grain_period = 65'536;

/// Water that is up to this much above the sea level counts as sea.
constexpr double sea_swell = 2;

/// Room around a patch for the trees on it.
constexpr glm::vec3 tree_room{9, 48, 9};

glm::mat4 clip_matrix(const ReliefFrame& frame) {
    const double aspect = static_cast<double>(frame.size.x) / frame.size.y;
    const double far = 2 * (frame.focus.reach() + terrain::HeightPlan::reach);
    const glm::dmat4 projection = glm::perspective(glm::radians(frame.camera.field_of_view), aspect, frame.near, far);
    return view_projection(projection, frame.camera.look);
}

/// Whether a box is wholly beyond one of the four sides of the view.
bool is_out_of_view(const glm::mat4& to_clip, glm::vec3 low, glm::vec3 high) {
    return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int side) {
        const glm::vec4 plane = glm::row(to_clip, 3) + glm::row(to_clip, side / 2) * (side % 2 == 0 ? 1.0f : -1.0f);
        const glm::vec3 innermost = glm::mix(low, high, glm::greaterThan(glm::vec3(plane), glm::vec3(0)));
        return dot(plane, glm::vec4(innermost, 1)) < 0;
    });
}

/// A `ReliefVertex` as relief.vert takes it.
struct GroundVertex {
    glm::vec3 ground;
    glm::vec3 normal;
    glm::vec3 water_normal;
    glm::vec4 shape;
    glm::vec4 stream;
    glm::u8vec4 paint;
    glm::u8vec4 leaves;
    glm::u8vec4 slot_clearance_forest;
};

std::vector<GroundVertex> ground_vertices(const ReliefMesh& patch, BlockColours& colours) {
    static_assert(world::ReliefPaint::slots == 4, "the shaders have as many");
    const auto bytes_of = [&](Block block) {
        return glm::u8vec4(colours.of_top(block) * glm::vec4(255, 255, 255, 1) + 0.5f);
    };
    std::vector<GroundVertex> vertices(patch.vertices.size());
    std::ranges::transform(patch.vertices, vertices.begin(), [&](const world::ReliefVertex& vertex) {
        const world::ReliefPaint& paint = vertex.paint;
        return GroundVertex{
            .ground = vertex.ground,
            .normal = vertex.normal,
            .water_normal = vertex.water_normal,
            .shape = {vertex.water, vertex.drop, vertex.hollow, vertex.canopy},
            .stream = {vertex.stream.to_middle, vertex.stream.distance, vertex.stream.half_width},
            .paint = bytes_of(paint.block),
            .leaves = bytes_of(paint.leaves),
            .slot_clearance_forest = {paint.slot, 255 * paint.clearance / terrain::ColumnPaint::far_from_border,
                                      255 * paint.forest, 0}};
    });
    return vertices;
}

/// Sets the uniforms of relief.glsl.
void set_shared_uniforms(const Shaders& shaders, const ReliefFrame& frame) {
    const glm::dvec3 eye = frame.camera.eye;
    shaders.set("centre", glm::dvec3(frame.focus.centre.x, eye.y, frame.focus.centre.y) - eye);
    shaders.set("tree_reach", frame.style.shows_trees ? frame.focus.fine_within(ReliefMesh::tree_level) : 0);
    shaders.set("water_line", frame.style.lines.water - eye.y);
    shaders.set("water_rise", frame.style.lines.water - frame.sea_level);
}

}  // namespace

template <typename Vertex, typename Index>
void ReliefRenderer::Geometry::upload(const std::vector<Vertex>& corners, const std::vector<Index>& triangles,
                                      std::initializer_list<Attribute> attributes) {
    const auto fill = [&](GLenum target, const Buffer& buffer, const auto& items) {
        const std::size_t size = std::span(items).size_bytes();
        glBindBuffer(target, buffer.name());
        glBufferData(target, static_cast<GLsizeiptr>(size), items.data(), GL_STATIC_DRAW);
        bytes += size;
    };
    glBindVertexArray(layout.name());
    fill(GL_ARRAY_BUFFER, vertices, corners);
    fill(GL_ELEMENT_ARRAY_BUFFER, indices, triangles);
    index_type = sizeof(Index) == sizeof(GLushort) ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    index_count = static_cast<GLsizei>(triangles.size());

    GLuint location = 0;
    std::size_t offset = 0;
    for (const auto& [count, type] : attributes) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location++, count, type, GL_FALSE, sizeof(Vertex), buffer_offset(offset));
        offset += count * (type == GL_FLOAT ? sizeof(float) : 1);
    }
}

void ReliefRenderer::Geometry::draw(FrameStats& stats) const {
    glBindVertexArray(layout.name());
    glDrawElements(GL_TRIANGLES, index_count, index_type, nullptr);
    stats.quads_drawn += index_count / 6;
    ++stats.draw_calls;
}

FrameStats ReliefRenderer::draw(const ReliefFrame& frame, std::span<const std::shared_ptr<const ReliefMesh>> patches) {
    std::erase_if(uploads_, [](const auto& entry) { return entry.first.expired(); });
    FrameStats stats;
    if (frame.size.x <= 0 || frame.size.y <= 0) {
        return stats;
    }
    const glm::mat4 to_clip = clip_matrix(frame);
    find_visible(frame, to_clip, patches);
    const Atmosphere atmosphere = uniforms_.bind(
        {frame.size, to_clip, frame.camera.eye, static_cast<float>(frame.focus.reach()), frame.sky, frame.moment});
    glViewport(0, 0, frame.size.x, frame.size.y);
    DrawState{.writes_depth = true, .culled = GL_BACK}.apply();
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_trees(frame, stats);
    draw_ground(frame, stats);
    draw_sky(shaders_, stats);
    draw_night(shaders_, atmosphere, stats);
    draw_marker(frame, stats);

    stats.chunks_drawn = visible_.size();
    for (const auto& [patch, upload] : uploads_) {
        stats.mesh_bytes += upload.ground.bytes + upload.trees.bytes;
    }
    return stats;
}

/// The patches are sorted nearest first, so that what is hidden is not shaded.
void ReliefRenderer::find_visible(const ReliefFrame& frame, const glm::mat4& to_clip,
                                  std::span<const std::shared_ptr<const ReliefMesh>> patches) {
    const auto water_line = static_cast<float>(frame.style.lines.water - frame.camera.eye.y);
    const auto water_drop = static_cast<float>(std::max(frame.sea_level - frame.style.lines.water, 0.0));
    visible_.clear();
    for (const std::shared_ptr<const ReliefMesh>& patch : patches) {
        const glm::vec3 origin = patch->origin - frame.camera.eye;
        const auto width = static_cast<float>(patch->key.width());
        const glm::vec3 room = glm::max(tree_room, static_cast<float>(patch->key.stride()));
        const glm::vec3 low = origin + glm::vec3(0, patch->lowest - water_drop, 0) - room;
        glm::vec3 high = origin + glm::vec3(width, patch->highest, width) + room;
        high.y = std::max(high.y, water_line);
        if (!patch->indices.empty() && !is_out_of_view(to_clip, low, high)) {
            visible_.push_back(
                {patch.get(), &uploaded(patch), origin, length(glm::vec2(origin.x, origin.z) + width / 2)});
        }
    }
    std::ranges::sort(visible_, {}, &Visible::distance);
}

const ReliefRenderer::Upload& ReliefRenderer::uploaded(const std::shared_ptr<const ReliefMesh>& patch) {
    const auto [entry, is_new] = uploads_.try_emplace(patch);
    if (is_new) {
        constexpr Attribute bytes{4, GL_UNSIGNED_BYTE};
        entry->second.ground.upload(ground_vertices(*patch, colours_), patch->indices,
                                    {{3}, {3}, {3}, {4}, {4}, bytes, bytes, bytes});
        const TreeMesh trees = model_trees(*patch, colours_);
        entry->second.trees.upload(trees.vertices, trees.indices, {{3}, {3}, {3}, {4}});
    }
    return entry->second;
}

void ReliefRenderer::draw_ground(const ReliefFrame& frame, FrameStats& stats) {
    const ReliefStyle& style = frame.style;
    shaders_.use("relief.vert", "relief.frag", style.is_painted ? "PAINTED" : "");
    set_shared_uniforms(shaders_, frame);
    shaders_.set("sea_top", frame.is_all_sea ? 4.0 * world_limit : frame.sea_level + sea_swell - frame.camera.eye.y);
    shaders_.set("shows_forest", style.shows_trees ? 1 : 0);
    shaders_.set("rock_line", style.lines.rock - frame.camera.eye.y);
    shaders_.set("peak_line", style.lines.snow - frame.camera.eye.y);
    shaders_.set("blend", style.is_blended || style.is_painted ? 1 : 0);
    shaders_.set("water_colour", style.water);
    shaders_.set("sand_colour", style.sand);
    shaders_.set("grass_colour", style.grass);
    shaders_.set("rock_colour", style.rock);
    shaders_.set("snow_colour", style.snow);
    shaders_.set("grain_origin", glm::mod(frame.camera.eye, grain_period));
    for (const Visible& visible : visible_) {
        shaders_.set("origin", visible.origin);
        visible.upload->ground.draw(stats);
    }
}

void ReliefRenderer::draw_trees(const ReliefFrame& frame, FrameStats& stats) {
    shaders_.use("relief_tree.vert", "relief_tree.frag");
    set_shared_uniforms(shaders_, frame);
    for (const Visible& visible : visible_) {
        if (frame.style.shows_trees && visible.upload->trees.index_count > 0) {
            shaders_.set("origin", visible.origin);
            visible.upload->trees.draw(stats);
        }
    }
}

/// The marker is drawn over everything, so that it shows behind a hill too.
void ReliefRenderer::draw_marker(const ReliefFrame& frame, FrameStats& stats) {
    constexpr int wedge_and_pin = 3 + 6;
    shaders_.use("marker.vert", "marker.frag");
    shaders_.set("feet", frame.marker - frame.camera.eye);
    shaders_.set("heading", Look{frame.marker_yaw}.direction());
    DrawState{.depth_test = GL_ALWAYS, .blend = Blend::over}.apply();
    shaders_.draw_vertices(0, wedge_and_pin);
    ++stats.draw_calls;
}

}  // namespace fieldstone::render
