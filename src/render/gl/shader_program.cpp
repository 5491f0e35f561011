#include "render/gl/shader_program.h"

#include <algorithm>
#include <array>
#include <set>
#include <sstream>
#include <vector>

#include <fmt/format.h>

#include "base/embedded_file.h"
#include "fieldstone/error.h"

namespace fieldstone {

std::span<const EmbeddedFile> embedded_shaders();

namespace render {
namespace {

/// The samplers' names, in the order of `Unit`.
constexpr std::array sampler_names{
    "quads",       "materials",  "block_textures",  "block_coverage", "noise",         "shadow_map",
    "tint_colour", "tint_depth", "backdrop_colour", "backdrop_depth", "surface_depth", "source",
    "bloom",       "land_map",   "sun_map",         "near_map",       "light_shafts",  "surroundings",
    "bounced",     "pyramid",    "packets",         "model_texture"};

/// The text of a file with its includes expanded. A file that is in `included` already gives no text.
std::string shader_text(std::string_view file, std::set<std::string>& included) {
    const auto found = std::ranges::find(embedded_shaders(), file, &EmbeddedFile::name);
    if (found == embedded_shaders().end()) {
        throw std::logic_error(fmt::format("there is no shader {}", file));
    }
    constexpr std::string_view directive = "#include \"";
    std::string text(included.emplace(file).second ? found->text : "");
    for (std::size_t start = 0; (start = text.find(directive, start)) != std::string::npos;) {
        const std::size_t name = start + directive.size();
        const std::size_t end = text.find('"', name);
        text.replace(start, end + 1 - start, shader_text(text.substr(name, end - name), included));
    }
    return text;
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

std::string_view first_lines(GLenum stage) {
    if (is_webgl) {
        return "#version 300 es\n#define WEBGL\n";
    }
    return stage == GL_COMPUTE_SHADER ? "#version 450 core\n" : "#version 330 core\n";
}

Shader compile(GLenum stage, std::string_view file, std::string_view definitions) {
    std::set<std::string> included;
    const std::string text =
        fmt::format("{}{}{}{}{}", first_lines(stage), stage == GL_VERTEX_SHADER ? "#define IS_VERTEX_SHADER\n" : "",
                    definitions, shader_text("common.glsl", included), shader_text(file, included));
    const char* const start = text.c_str();
    Shader shader(stage);
    glShaderSource(shader.name(), 1, &start, nullptr);
    glCompileShader(shader.name());
    return shader;
}

void set_bindings(GLuint program) {
    for (const auto& [name, binding] : {std::pair("Frame", frame_uniforms_binding),
                                        {"Shadows", shadow_uniforms_binding},
                                        {"FarLight", far_light_uniforms_binding},
                                        {"Surroundings", surroundings_uniforms_binding},
                                        {"Packets", packet_uniforms_binding}}) {
        if (const GLuint block = glGetUniformBlockIndex(program, name); block != GL_INVALID_INDEX) {
            glUniformBlockBinding(program, block, binding);
        }
    }
    glUseProgram(program);
    for (GLint unit = 0; unit < std::ssize(sampler_names); ++unit) {
        glUniform1i(glGetUniformLocation(program, sampler_names[unit]), unit);
    }
}

/// Asking how a shader has compiled waits for the driver, which in a browser is another process. So that is asked only
/// if the program has failed.
Program link(std::string_view vertex_file, std::string_view fragment_file, std::string_view definitions) {
    std::vector<std::pair<Shader, std::string_view>> stages;
    stages.emplace_back(compile(fragment_file.empty() ? GL_COMPUTE_SHADER : GL_VERTEX_SHADER, vertex_file, definitions),
                        vertex_file);
    if (!fragment_file.empty()) {
        stages.emplace_back(compile(GL_FRAGMENT_SHADER, fragment_file, definitions), fragment_file);
    }
    Program program;  // a program keeps its shaders alive
    for (const auto& [shader, file] : stages) {
        glAttachShader(program.name(), shader.name());
    }
    glLinkProgram(program.name());
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program.name(), GL_LINK_STATUS, &is_linked);
    if (is_linked == GL_FALSE) {
        for (const auto& [shader, file] : stages) {
            require_success(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, file);
        }
        require_success(program.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, vertex_file);
    }
    set_bindings(program.name());
    return program;
}

}  // namespace

void bind_texture(Unit unit, GLenum target, const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(target, texture.name());
    glActiveTexture(GL_TEXTURE0);
}

void Shaders::use(std::string_view vertex_file, std::string_view fragment_file, std::string_view variant) {
    std::string macros(variant);
    for (const std::string& macro : switched_on_) {
        macros += mentions(fragment_file, macro) ? " " + macro : "";
    }
    const std::string key = fmt::format("{} {} {}", vertex_file, fragment_file, macros);
    auto found = programs_.find(key);
    if (found == programs_.end()) {
        std::string definitions = prelude_;
        std::istringstream words(macros);
        for (std::string word; words >> word;) {
            definitions += fmt::format("#define {}\n", word);
        }
        found = programs_.emplace(key, link(vertex_file, fragment_file, definitions)).first;
    }
    current_ = found->second.name();
    glUseProgram(current_);
}

void Shaders::switch_macro(std::string_view name, bool is_on) {
    if (is_on) {
        switched_on_.emplace(name);
    } else {
        switched_on_.erase(std::string(name));
    }
}

bool Shaders::mentions(std::string_view file, std::string_view macro) {
    const auto [found, is_new] = mentions_.try_emplace(fmt::format("{} {}", file, macro));
    if (is_new && !file.empty()) {
        std::set<std::string> included;
        found->second = shader_text(file, included).find(macro) != std::string::npos;
    }
    return found->second;
}

void Shaders::draw_screen(std::string_view fragment_file, std::string_view variant) {
    use("screen.vert", fragment_file, variant);
    draw_vertices(0, 3);
}

void Shaders::draw_vertices(int first, int count) const {
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, first, count);
}

}  // namespace render
}  // namespace fieldstone
