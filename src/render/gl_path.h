#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include <glm/vec4.hpp>

#include "render/gl.h"

namespace fieldstone::render {

/// Consecutive quads of the pool, all of one mesh.
struct QuadRun {
    /// So that indices fit in 16 bits.
    static constexpr std::uint32_t most_quads = 16'384;

    std::uint32_t first = 0;
    std::uint32_t count = 0;
    glm::vec4 cube{};  ///< the mesh's origin from the camera's block, and its side
};

inline constexpr int vertices_per_quad = 4;
inline constexpr int indices_per_quad = 6;

/// The vertex attributes that give the shader a run's cube and first quad. A base vertex would do for the latter,
/// but some macOS drivers leave it out of `gl_VertexID`.
inline constexpr GLuint cube_attribute = 0;
inline constexpr GLuint first_quad_attribute = 1;

/// An indirect draw command followed by its attributes; cull.comp writes the same. Each draw is one instance whose
/// number is the draw's own, so instanced attributes read from the same record, with no need for `gl_DrawID`.
struct DrawRecord {
    GLuint index_count;
    GLuint instance_count;
    GLuint first_index;
    GLuint base_vertex;
    GLuint base_instance;
    glm::vec4 cube;
    GLuint first_quad;
};

/// One multi-draw of records in a buffer. Needs OpenGL 4.5.
void draw_records(const Buffer& buffer, std::size_t offset, std::size_t count);

/// All that differs between OpenGL 4.5 and 3.3: how bytes reach a buffer, and how draws are issued.
class GlPath {
public:
    static constexpr std::size_t largest_upload = 4 << 20;

    virtual ~GlPath() = default;

    [[nodiscard]] virtual std::string_view name() const = 0;

    virtual void upload(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) = 0;

    /// Draws the runs in order with the bound program and vertex array. Returns the number of draw calls.
    virtual std::size_t draw(std::span<const QuadRun> runs) = 0;
};

/// Plain uploads, and a draw call for each run.
[[nodiscard]] std::unique_ptr<GlPath> make_gl33_path();

/// Uploads through a persistently mapped ring, and one multi-draw for all runs.
[[nodiscard]] std::unique_ptr<GlPath> make_gl45_path();

}  // namespace fieldstone::render
