#pragma once

#include <map>

#include "render/frame_uniforms.h"
#include "render/gl/shader_program.h"
#include "render/relief/relief_style.h"
#include "render/relief/relief_trees.h"
#include "render/shader_prelude.h"
#include "world/relief/relief_streamer.h"

namespace fieldstone::render {

/// What to draw of a relief.
struct ReliefFrame {
    Camera camera;
    glm::ivec2 size{};
    double near = 1;  ///< nothing is closer to the eye than this
    world::ReliefFocus focus;
    Sky sky;
    Moment moment;
    ReliefStyle style;
    double sea_level = 0;     ///< the water line at which the water is as the recipe has it
    bool is_all_sea = false;  ///< whether a lower line drains the water above the sea level too
    glm::dvec3 marker{};
    double marker_yaw = 0;
};

/// Draws relief patches, their trees, the sky and a marker into the bound framebuffer, with OpenGL 3.3.
class ReliefRenderer {
public:
    /// Uploads each patch when it first comes into view. Two triangles count as a quad, and a patch as a chunk.
    FrameStats draw(const ReliefFrame& frame, std::span<const std::shared_ptr<const world::ReliefMesh>> patches);

private:
    /// A member of a vertex: some floats, or some bytes that the shader sees as floats from 0 to 255.
    struct Attribute {
        int count = 0;
        GLenum type = GL_FLOAT;
    };

    struct Geometry {
        VertexArray layout;
        Buffer vertices;
        Buffer indices;
        GLenum index_type = GL_UNSIGNED_SHORT;
        GLsizei index_count = 0;
        std::size_t bytes = 0;

        /// The attributes take the locations from 0 on.
        template <typename Vertex, typename Index>
        void upload(const std::vector<Vertex>& corners, const std::vector<Index>& triangles,
                    std::initializer_list<Attribute> attributes);
        void draw(FrameStats& stats) const;
    };

    struct Upload {
        Geometry ground;
        Geometry trees;
    };

    struct Visible {
        const world::ReliefMesh* patch = nullptr;
        const Upload* upload = nullptr;
        glm::vec3 origin{};  ///< relative to the eye
        float distance = 0;
    };

    void find_visible(const ReliefFrame& frame, const glm::mat4& to_clip,
                      std::span<const std::shared_ptr<const world::ReliefMesh>> patches);
    const Upload& uploaded(const std::shared_ptr<const world::ReliefMesh>& patch);
    void draw_ground(const ReliefFrame& frame, FrameStats& stats);
    void draw_trees(const ReliefFrame& frame, FrameStats& stats);
    void draw_marker(const ReliefFrame& frame, FrameStats& stats);

    Shaders shaders_{shader_prelude(Effects())};
    FrameUniforms uniforms_;
    BlockColours colours_;
    std::map<std::weak_ptr<const world::ReliefMesh>, Upload, std::owner_less<>> uploads_;
    std::vector<Visible> visible_;
};

}  // namespace fieldstone::render
