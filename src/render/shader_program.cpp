#include "render/shader_program.h"

#include <algorithm>
#include <array>
#include <string>

#include <fmt/core.h>

#include "base/embedded_file.h"
#include "fieldstone/error.h"
#include "mesh/quad.h"

namespace fieldstone {

std::span<const EmbeddedFile> embedded_shaders();

namespace render {
namespace {

std::string_view shader_text(std::string_view file) {
    const auto found = std::ranges::find(embedded_shaders(), file, &EmbeddedFile::name);
    if (found == embedded_shaders().end()) {
        throw std::logic_error(fmt::format("there is no shader {}", file));
    }
    return found->text;
}

std::string preamble() {
    std::string text = "#version 330 core\n";
    for (const mesh::QuadField& field : mesh::quad_field::all) {
        text += fmt::format("#define quad_{}(words) int(words[{}] >> {}u & {}u)\n", field.name, field.word, field.shift,
                            (1U << field.bits) - 1);
    }
    return text + fmt::format("const int kind_liquid = {};\nconst int kind_coloured = {};\n",
                              static_cast<int>(Block::Kind::liquid), static_cast<int>(Block::Kind::coloured));
}

/// The queries and logs of shaders and of programs have the same shape.
void require_success(GLuint object, GLenum status, PFNGLGETSHADERIVPROC query, PFNGLGETSHADERINFOLOGPROC read_log,
                     std::string_view file) {
    GLint succeeded = GL_FALSE;
    query(object, status, &succeeded);
    if (succeeded == GL_FALSE) {
        std::array<char, 4096> log{};
        read_log(object, log.size(), nullptr, log.data());
        throw Error(
            fmt::format("the graphics driver rejected the shader {}; updating it may help:\n{}", file, log.data()));
    }
}

Shader compile(GLenum stage, std::string_view file) {
    const std::string text =
        fmt::format("{}{}\n#line 1\n{}", preamble(), shader_text("common.glsl"), shader_text(file));
    const char* const start = text.c_str();
    Shader shader(stage);
    glShaderSource(shader.name(), 1, &start, nullptr);
    glCompileShader(shader.name());
    require_success(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, file);
    return shader;
}

}  // namespace

Program link_program(std::string_view vertex_file, std::string_view fragment_file) {
    const Shader vertex = compile(GL_VERTEX_SHADER, vertex_file);
    const Shader fragment = compile(GL_FRAGMENT_SHADER, fragment_file);
    Program program;
    glAttachShader(program.name(), vertex.name());
    glAttachShader(program.name(), fragment.name());
    glLinkProgram(program.name());
    require_success(program.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, vertex_file);
    glUniformBlockBinding(program.name(), glGetUniformBlockIndex(program.name(), "Frame"), frame_uniforms_binding);
    return program;
}

}  // namespace render
}  // namespace fieldstone
