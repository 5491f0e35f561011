#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include <glm/vec3.hpp>

#include "render/gl.h"

namespace fieldstone::render {

/// Consecutive quads of the pool, all of one chunk.
struct QuadRun {
    /// So that indices fit in 16 bits.
    static constexpr std::uint32_t most_quads = 16'384;

    std::uint32_t first = 0;
    std::uint32_t count = 0;
    glm::vec3 origin{};  ///< of the chunk, from the camera's block
};

inline constexpr int vertices_per_quad = 4;
inline constexpr int indices_per_quad = 6;

/// The vertex attributes that give the shader a run's origin and first quad. A base vertex would do for the latter,
/// but some macOS drivers leave it out of `gl_VertexID`.
inline constexpr GLuint origin_attribute = 0;
inline constexpr GLuint first_quad_attribute = 1;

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
