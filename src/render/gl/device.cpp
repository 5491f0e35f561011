// Queries of the current OpenGL context.

#include "render/gl/device.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "fieldstone/renderer.h"
#include "render/gl/gl.h"

namespace fieldstone {

std::string render::device_name() {
    const GLubyte* name = glGetString(GL_RENDERER);
    constexpr GLenum unmasked_renderer = 0x9246;  // of WEBGL_debug_renderer_info
    if (is_webgl && name && std::string_view(reinterpret_cast<const char*>(name)) == "WebKit WebGL") {
        name = glGetString(unmasked_renderer);
    }
    return name ? reinterpret_cast<const char*>(name) : "an unknown device";
}

std::string render::driver_version() {
    const GLubyte* const version = glGetString(GL_VERSION);
    return version ? reinterpret_cast<const char*>(version) : "an unknown version";
}

int render::desktop_gl_version() {
#ifdef __EMSCRIPTEN__
    return 0;
#else
    return epoxy_is_desktop_gl() ? epoxy_gl_version() : 0;
#endif
}

bool render::has_extension(std::string_view name) {
    for (int index = gl_integer(GL_NUM_EXTENSIONS) - 1; index >= 0; --index) {
        if (reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index)) == name) {
            return true;
        }
    }
    return false;
}

void render::require_gl33() {
    if (const int version = desktop_gl_version(); version < 33) {
        throw Error(fmt::format("Fieldstone needs OpenGL 3.3, but {} offers {}; update the graphics driver",
                                device_name(),
                                version > 0 ? fmt::format("{}.{}", version / 10, version % 10) : driver_version()));
    }
}

bool is_software_rendering() {
    constexpr std::array software{"llvmpipe", "softpipe", "SwiftShader", "Software"};
    return std::ranges::any_of(software, [device = render::device_name()](const char* name) {
        return device.find(name) != std::string::npos;
    });
}

void finish_drawing() {
    glFinish();
}

Image read_pixels(glm::ivec2 size) {
    Image image(size);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    for (int y = 0; y < size.y / 2; ++y) {  // OpenGL's rows run from the bottom
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.x, &image.at(0, size.y - 1 - y));
    }
    for (glm::u8vec4& pixel : image.pixels) {
        pixel.a = 255;
    }
    return image;
}

}  // namespace fieldstone
