#include "fieldstone/error.h"
#include "render/headless_context.h"

#ifdef __APPLE__

namespace fieldstone::render {

struct HeadlessContext::Handles {};

HeadlessContext::HeadlessContext() {
    throw Error("drawing without a window needs EGL, which macOS does not have");
}

HeadlessContext::~HeadlessContext() = default;

}  // namespace fieldstone::render

#else

#include <array>
#include <vector>

#include <epoxy/egl.h>

namespace fieldstone::render {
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

}  // namespace

struct HeadlessContext::Handles {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;
};

HeadlessContext::HeadlessContext() : handles_(std::make_unique<Handles>()) {
    constexpr std::array<EGLint, 7> attributes{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    bool found_driver = false;
    for (EGLDisplay display : epoxy_has_egl() ? headless_displays() : std::vector<EGLDisplay>()) {
        if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
            continue;
        }
        found_driver = true;
        handles_->display = display;
        handles_->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        if (handles_->context != EGL_NO_CONTEXT &&
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, handles_->context) == EGL_TRUE) {
            return;
        }
        eglTerminate(display);
    }
    throw Error(found_driver ? "Fieldstone needs OpenGL 3.3, and the graphics driver is older; update it, or set "
                               "LIBGL_ALWAYS_SOFTWARE=1 to draw with Mesa on the processor"
                             : "found no EGL driver to draw with; install one, such as the packages libegl1, "
                               "libegl-mesa0 and libgl1-mesa-dri");
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(handles_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(handles_->display, handles_->context);
}

}  // namespace fieldstone::render

#endif
