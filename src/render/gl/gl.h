#pragma once

// Owners of OpenGL objects.

#include <memory>
#include <type_traits>
#include <utility>

#ifdef __EMSCRIPTEN__
// These declare all of OpenGL, though only WebGL 2's part of it can be linked.
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
#else
#include <epoxy/gl.h>
#endif

#include "base/system.h"

namespace fieldstone::render {

inline constexpr bool is_webgl = is_in_browser;

/// Owns the name of one object. `Kind` has static `create(...)` and `destroy(name)`.
template <typename Kind>
class GlObject {
public:
    template <typename... Arguments>
    explicit GlObject(Arguments... arguments) : name_(Kind::create(arguments...)) {}
    ~GlObject() { Kind::destroy(name_); }

    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_;
};

/// For the objects that come from a pair such as `glGenBuffers` and `glDeleteBuffers`.
template <auto* Generate, auto* Delete>
struct GeneratedKind {
    static GLuint create() {
        GLuint name = 0;
        (*Generate)(1, &name);
        return name;
    }
    static void destroy(GLuint name) { (*Delete)(1, &name); }
};

struct ShaderKind {
    static GLuint create(GLenum stage) { return glCreateShader(stage); }
    static void destroy(GLuint name) { glDeleteShader(name); }
};

struct ProgramKind {
    static GLuint create() { return glCreateProgram(); }
    static void destroy(GLuint name) { glDeleteProgram(name); }
};

using Buffer = GlObject<GeneratedKind<&glGenBuffers, &glDeleteBuffers>>;
using Texture = GlObject<GeneratedKind<&glGenTextures, &glDeleteTextures>>;
using VertexArray = GlObject<GeneratedKind<&glGenVertexArrays, &glDeleteVertexArrays>>;
using Framebuffer = GlObject<GeneratedKind<&glGenFramebuffers, &glDeleteFramebuffers>>;
using Renderbuffer = GlObject<GeneratedKind<&glGenRenderbuffers, &glDeleteRenderbuffers>>;
using TimerQuery = GlObject<GeneratedKind<&glGenQueries, &glDeleteQueries>>;
using Shader = GlObject<ShaderKind>;
using Program = GlObject<ProgramKind>;

struct DeleteFence {
    void operator()(GLsync fence) const { glDeleteSync(fence); }
};
using Fence = std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteFence>;

/// A fence that follows all commands so far.
[[nodiscard]] inline Fence make_fence() {
    return Fence(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
}

/// Whether the device has done all that came before a fence. The call does not wait.
[[nodiscard]] inline bool has_passed(const Fence& fence) {
    return glClientWaitSync(fence.get(), 0, 0) != GL_TIMEOUT_EXPIRED;
}

inline void wait_for(const Fence& fence) {
    constexpr GLuint64 one_second = 1'000'000'000;
    while (glClientWaitSync(fence.get(), GL_SYNC_FLUSH_COMMANDS_BIT, one_second) == GL_TIMEOUT_EXPIRED) {
    }
}

[[nodiscard]] inline GLint gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/// OpenGL takes offsets into a bound buffer as pointers.
[[nodiscard]] inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace fieldstone::render
