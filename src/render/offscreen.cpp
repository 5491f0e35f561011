#include <array>
#include <vector>

#include <epoxy/egl.h>
#include <fmt/core.h>

#include "fieldstone/error.h"
#include "fieldstone/renderer.h"
#include "render/render_target.h"

namespace fieldstone {
namespace {

/// Ways to reach a driver without a display: each device, graphics cards first, then Mesa's own way.
std::vector<EGLDisplay> headless_displays() {
    std::vector<EGLDisplay> displays;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (EGLint i = 0; i < count; ++i) {
            displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
        }
    }
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    }
    return displays;
}

/// A core context that is current while this lives. A driver gives the newest version that is compatible with 3.3.
class HeadlessContext {
public:
    HeadlessContext() {
        constexpr std::array<EGLint, 7> attributes{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        bool found_driver = false;
        for (EGLDisplay display : epoxy_has_egl() ? headless_displays() : std::vector<EGLDisplay>()) {
            if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
                continue;
            }
            found_driver = true;
            display_ = display;
            context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
            if (context_ != EGL_NO_CONTEXT &&
                eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) {
                return;
            }
            eglTerminate(display);
        }
        throw Error(found_driver ? "Fieldstone needs OpenGL 3.3, and the graphics driver is older; update it, or set "
                                   "LIBGL_ALWAYS_SOFTWARE=1 to draw with Mesa on the processor"
                                 : "found no EGL driver to draw with; install one, such as the packages libegl1, "
                                   "libegl-mesa0 and libgl1-mesa-dri");
    }

    ~HeadlessContext() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

struct Offscreen::Surface {
    HeadlessContext context;
    std::optional<render::RenderTarget> target;
};

Offscreen::Offscreen(glm::ivec2 size) : surface_(std::make_unique<Surface>()) {
    const int largest = std::min(largest_side, render::gl_integer(GL_MAX_RENDERBUFFER_SIZE));
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > largest) {
        throw Error(fmt::format("a picture's sides must be from 1 to {} pixels, not {}x{}", largest, size.x, size.y));
    }
    surface_->target.emplace(size);
}

Offscreen::~Offscreen() = default;

}  // namespace fieldstone
