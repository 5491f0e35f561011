// Preloaded into the program, this makes any OpenGL driver act as NVIDIA's does: a context has exactly the version that
// was asked for, and no later one. GLFW and epoxy find the driver's functions by name, so it stands in for `dlsym`.

#include <string>
#include <string_view>

#include <dlfcn.h>

namespace {

// EGL and GLX name these attributes differently.
constexpr int egl_major = 0x3098;
constexpr int egl_minor = 0x30fb;
constexpr int egl_end = 0x3038;
constexpr int glx_major = 0x2091;
constexpr int glx_minor = 0x2092;
constexpr unsigned gl_version = 0x1f02;

std::string version = "0.0 exactly";

void* (*real_egl_create)(void*, void*, void*, const int*);
void* (*real_glx_create)(void*, void*, void*, int, const int*);
const char* (*real_get_string)(unsigned);
void* (*real_glx_find)(const char*);

void note_version(const int* attributes) {
    for (; attributes != nullptr && attributes[0] != 0 && attributes[0] != egl_end; attributes += 2) {
        if (attributes[0] == egl_major || attributes[0] == glx_major) {
            version[0] = static_cast<char>('0' + attributes[1]);
        } else if (attributes[0] == egl_minor || attributes[0] == glx_minor) {
            version[2] = static_cast<char>('0' + attributes[1]);
        }
    }
}

void* egl_create(void* display, void* config, void* shared, const int* attributes) {
    note_version(attributes);
    return real_egl_create(display, config, shared, attributes);
}

void* glx_create(void* display, void* config, void* shared, int is_direct, const int* attributes) {
    note_version(attributes);
    return real_glx_create(display, config, shared, is_direct, attributes);
}

const char* get_string(unsigned name) {
    return name == gl_version ? version.c_str() : real_get_string(name);
}

template <typename Function>
void* swap_in(Function* ours, Function*& real, void* found) {
    real = reinterpret_cast<Function*>(found);
    return reinterpret_cast<void*>(ours);
}

void* glx_find(const char* name) {
    void* const found = real_glx_find(name);
    return std::string_view(name) == "glXCreateContextAttribsARB" ? swap_in(glx_create, real_glx_create, found) : found;
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" void* dlsym(void* library, const char* symbol) noexcept {
    static const auto real_dlsym =
        reinterpret_cast<void* (*)(void*, const char*)>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34"));
    void* const found = real_dlsym(library, symbol);
    const std::string_view name = found != nullptr ? symbol : "";
    if (name == "eglCreateContext") {
        return swap_in(egl_create, real_egl_create, found);
    }
    if (name == "glXGetProcAddress" || name == "glXGetProcAddressARB") {
        return swap_in(glx_find, real_glx_find, found);
    }
    return name == "glGetString" ? swap_in(get_string, real_get_string, found) : found;
}
