#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "render/gl/gl.h"

namespace fieldstone::render {

/// Where the blocks of uniforms are bound.
inline constexpr GLuint frame_uniforms_binding = 0;
inline constexpr GLuint shadow_uniforms_binding = 1;
inline constexpr GLuint packet_uniforms_binding = 2;
inline constexpr GLuint far_light_uniforms_binding = 6;
inline constexpr GLuint surroundings_uniforms_binding = 7;

/// The texture units. A sampler in a shader gets the unit that has its name.
enum class Unit : std::uint8_t {
    quads,
    materials,
    block_textures,
    block_coverage,
    noise,
    shadow_map,
    tint_colour,
    tint_depth,
    backdrop_colour,
    backdrop_depth,
    surface_depth,
    source,
    bloom,
    land_map,
    sun_map,
    near_map,
    light_shafts,
    surroundings,
    bounced,
    pyramid,
    packets,
    model_texture,
};

/// Binds a texture to a unit, and leaves unit 0 active.
void bind_texture(Unit unit, GLenum target, const Texture& texture);

/// Links programs from the files of the shaders/ folders when they are first used, and keeps them. A file is known by
/// its name alone, whichever folder it is in.
///
/// Each file is preceded by the GLSL version, the prelude, the variant's macros and `common.glsl`. A line
/// `#include "file"` brings in another file, once.
class Shaders {
public:
    /// `prelude` has the lines of GLSL that precede every shader.
    explicit Shaders(std::string prelude) : prelude_(std::move(prelude)) {}

    /// Makes a program current, with each word of `variant` defined as a macro. Throws `Error` with the driver's log.
    void use(std::string_view vertex_file, std::string_view fragment_file, std::string_view variant = "");

    /// Defines a macro, or no longer, in the programs whose fragment shaders mention it. That is for work which most
    /// frames can leave out, since a software renderer runs both sides of a branch.
    void switch_macro(std::string_view name, bool is_on);

    /// Makes the program of a compute shader current, which needs OpenGL 4.5.
    void use_compute(std::string_view file, std::string_view variant = "") { use(file, "", variant); }

    /// Uses a program of `screen.vert`, and draws its triangle.
    void draw_screen(std::string_view fragment_file, std::string_view variant = "");

    /// Draws vertices that the current program makes from their numbers alone.
    void draw_vertices(int first, int count) const;

    // The current program's uniforms.
    [[nodiscard]] GLint location(const char* name) const { return glGetUniformLocation(current_, name); }
    void set(const char* name, double value) const { glUniform1f(location(name), static_cast<float>(value)); }
    void set_integer(const char* name, int value) const { glUniform1i(location(name), value); }
    void set(const char* name, glm::vec2 value) const { glUniform2f(location(name), value.x, value.y); }
    void set(const char* name, glm::vec3 value) const { glUniform3f(location(name), value.x, value.y, value.z); }
    void set(const char* name, glm::dvec3 value) const { set(name, glm::vec3(value)); }

private:
    [[nodiscard]] bool mentions(std::string_view file, std::string_view macro);

    std::string prelude_;
    std::map<std::string, Program> programs_;
    std::set<std::string, std::less<>> switched_on_;
    std::map<std::string, bool> mentions_;  ///< by a file's name and a macro's
    GLuint current_ = 0;
    VertexArray no_vertices_;
};

}  // namespace fieldstone::render
