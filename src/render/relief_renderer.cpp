#include "render/relief_renderer.h"

#include <algorithm>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_access.hpp>

namespace fieldstone::render {
namespace {

using world::ReliefMesh;

/// The ground's mottling repeats after this many blocks, so that floats hold its coordinates. See relief.vert.
constexpr double grain_period = 65'536;

/// Room around a tile for the trees on it.
constexpr glm::vec3 tree_room{9, 48, 9};

glm::mat4 clip_matrix(const ReliefFrame& frame) {
    const double aspect = static_cast<double>(frame.size.x) / frame.size.y;
    const double far = 2 * (frame.focus.reach() + terrain::HeightPlan::reach);
    const glm::dmat4 projection = glm::perspective(glm::radians(frame.camera.field_of_view), aspect, frame.near, far);
    const glm::dmat4 pitched = glm::rotate(projection, glm::radians(-frame.camera.look.pitch), glm::dvec3(1, 0, 0));
    return glm::rotate(pitched, glm::radians(frame.camera.look.yaw), glm::dvec3(0, 1, 0));
}

/// Whether a box is wholly beyond one of the four sides of the view.
bool is_out_of_view(const glm::mat4& to_clip, glm::vec3 low, glm::vec3 high) {
    return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int side) {
        const glm::vec4 plane = glm::row(to_clip, 3) + glm::row(to_clip, side / 2) * (side % 2 == 0 ? 1.0f : -1.0f);
        const glm::vec3 innermost = glm::mix(low, high, glm::greaterThan(glm::vec3(plane), glm::vec3(0)));
        return dot(plane, glm::vec4(innermost, 1)) < 0;
    });
}

void set(const Program& program, const char* name, double value) {
    glUniform1f(glGetUniformLocation(program.name(), name), static_cast<float>(value));
}

void set(const Program& program, const char* name, glm::vec3 value) {
    glUniform3f(glGetUniformLocation(program.name(), name), value.x, value.y, value.z);
}

/// Starts to use a program, and sets the uniforms that ground and trees share.
void use(const Program& program, const ReliefFrame& frame) {
    const glm::dvec3 eye = frame.camera.eye;
    glUseProgram(program.name());
    set(program, "centre", glm::dvec3(frame.focus.centre.x, eye.y, frame.focus.centre.y) - eye);
    set(program, "tree_reach", frame.style.shows_trees ? frame.focus.fine_within(ReliefMesh::tree_level) : 0);
    set(program, "water_line", frame.style.lines.water - eye.y);
    set(program, "tide", frame.style.lines.water - frame.sea_level);
}

}  // namespace

template <typename Mesh>
void ReliefRenderer::Geometry::upload(const Mesh& mesh, std::initializer_list<std::pair<GLuint, int>> attributes) {
    const auto fill = [&](GLenum target, const Buffer& buffer, const auto& items) {
        const std::size_t size = std::span(items).size_bytes();
        glBindBuffer(target, buffer.name());
        glBufferData(target, static_cast<GLsizeiptr>(size), items.data(), GL_STATIC_DRAW);
        bytes += size;
    };
    glBindVertexArray(layout.name());
    fill(GL_ARRAY_BUFFER, vertices, mesh.vertices);
    fill(GL_ELEMENT_ARRAY_BUFFER, indices, mesh.indices);
    index_type = sizeof(mesh.indices[0]) == sizeof(GLushort) ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    index_count = static_cast<GLsizei>(mesh.indices.size());

    std::size_t offset = 0;
    for (const auto& [location, width] : attributes) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, width, GL_FLOAT, GL_FALSE, sizeof(mesh.vertices[0]), buffer_offset(offset));
        offset += width * sizeof(float);
    }
}

void ReliefRenderer::Geometry::draw(FrameStats& stats) const {
    glBindVertexArray(layout.name());
    glDrawElements(GL_TRIANGLES, index_count, index_type, nullptr);
    stats.quads_drawn += index_count / 6;
    ++stats.draw_calls;
}

FrameStats ReliefRenderer::draw(const ReliefFrame& frame, std::span<const std::shared_ptr<const ReliefMesh>> tiles) {
    std::erase_if(uploads_, [](const auto& entry) { return entry.first.expired(); });
    FrameStats stats;
    if (frame.size.x <= 0 || frame.size.y <= 0) {
        return stats;
    }
    const glm::mat4 to_clip = clip_matrix(frame);
    find_visible(frame, to_clip, tiles);
    uniforms_.begin({.size = frame.size,
                     .to_clip = to_clip,
                     .view_distance = static_cast<float>(frame.focus.reach()),
                     .sky = frame.sky});
    glDisable(GL_BLEND);
    glEnable(GL_CULL_FACE);
    draw_trees(frame, stats);
    draw_ground(frame, stats);
    glDisable(GL_CULL_FACE);
    sky_.draw(stats);
    draw_marker(frame, stats);

    stats.chunks_drawn = visible_.size();
    for (const auto& [tile, upload] : uploads_) {
        stats.mesh_bytes += upload.ground.bytes + upload.trees.bytes;
    }
    return stats;
}

/// Nearest first, so that what is hidden is not shaded.
void ReliefRenderer::find_visible(const ReliefFrame& frame, const glm::mat4& to_clip,
                                  std::span<const std::shared_ptr<const ReliefMesh>> tiles) {
    const auto water_line = static_cast<float>(frame.style.lines.water - frame.camera.eye.y);
    const auto ebb = static_cast<float>(std::max(frame.sea_level - frame.style.lines.water, 0.0));
    visible_.clear();
    for (const std::shared_ptr<const ReliefMesh>& tile : tiles) {
        const glm::vec3 origin = tile->origin - frame.camera.eye;
        const auto width = static_cast<float>(tile->key.width());
        const glm::vec3 room = glm::max(tree_room, static_cast<float>(tile->key.stride()));
        const glm::vec3 low = origin + glm::vec3(0, tile->lowest - ebb, 0) - room;
        glm::vec3 high = origin + glm::vec3(width, tile->highest, width) + room;
        high.y = std::max(high.y, water_line);
        if (!tile->indices.empty() && !is_out_of_view(to_clip, low, high)) {
            visible_.push_back(
                {tile.get(), &uploaded(tile), origin, length(glm::vec2(origin.x, origin.z) + width / 2)});
        }
    }
    std::ranges::sort(visible_, {}, &Visible::distance);
}

const ReliefRenderer::Upload& ReliefRenderer::uploaded(const std::shared_ptr<const ReliefMesh>& tile) {
    const auto [entry, is_new] = uploads_.try_emplace(tile);
    if (is_new) {
        entry->second.ground.upload(*tile, {{0, 3}, {1, 3}, {2, 3}, {3, 1}, {4, 1}, {5, 1}, {6, 1}});
        entry->second.trees.upload(modeller_.model(*tile), {{0, 3}, {7, 3}, {1, 3}, {8, 3}});
    }
    return entry->second;
}

void ReliefRenderer::draw_ground(const ReliefFrame& frame, FrameStats& stats) const {
    const ReliefStyle& style = frame.style;
    use(ground_, frame);
    set(ground_, "rock_line", style.lines.rock - frame.camera.eye.y);
    set(ground_, "snow_line", style.lines.snow - frame.camera.eye.y);
    set(ground_, "blend", style.is_blended ? 1 : 0);
    set(ground_, "water_colour", style.water);
    set(ground_, "sand_colour", style.sand);
    set(ground_, "grass_colour", style.grass);
    set(ground_, "rock_colour", style.rock);
    set(ground_, "snow_colour", style.snow);
    set(ground_, "grain_origin", glm::mod(frame.camera.eye, grain_period));
    for (const Visible& visible : visible_) {
        set(ground_, "origin", visible.origin);
        visible.upload->ground.draw(stats);
    }
}

void ReliefRenderer::draw_trees(const ReliefFrame& frame, FrameStats& stats) const {
    use(trees_, frame);
    set(trees_, "is_tree", 1);
    for (const Visible& visible : visible_) {
        if (frame.style.shows_trees && visible.upload->trees.index_count > 0) {
            set(trees_, "origin", visible.origin);
            visible.upload->trees.draw(stats);
        }
    }
}

/// Over everything, so that it shows behind a hill too.
void ReliefRenderer::draw_marker(const ReliefFrame& frame, FrameStats& stats) const {
    constexpr int wedge_and_pin = 3 + 6;
    glUseProgram(marker_.name());
    set(marker_, "feet", frame.marker - frame.camera.eye);
    set(marker_, "heading", Look{frame.marker_yaw}.direction());
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, wedge_and_pin);
    glDisable(GL_BLEND);
    ++stats.draw_calls;
}

}  // namespace fieldstone::render
