#include "game/window.h"

#include <cmath>
#include <span>
#include <utility>

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include "base/system.h"
#include "fieldstone/error.h"

namespace fieldstone::game {
namespace {

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

void post(GLFWwindow* window, const Event& event) {
    static_cast<std::vector<Event>*>(glfwGetWindowUserPointer(window))->push_back(event);
}

void listen_to(GLFWwindow* handle) {
    using Kind = Event::Kind;
    glfwSetKeyCallback(handle, [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
        if (key != GLFW_KEY_UNKNOWN) {
            // Windows reports AltGr, which types characters, as Ctrl and Alt.
            const bool with_ctrl =
                (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0 && (modifiers & GLFW_MOD_ALT) == 0;
            post(window, {.kind = action == GLFW_REPEAT ? Kind::repeat : Kind::key,
                          .code = key,
                          .is_down = action != GLFW_RELEASE,
                          .with_ctrl = with_ctrl,
                          .with_shift = (modifiers & GLFW_MOD_SHIFT) != 0});
        }
    });
    glfwSetCharCallback(handle, [](GLFWwindow* window, unsigned code) {
        post(window, {Kind::character, static_cast<int>(code)});
    });
    glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
        post(window, {Kind::button, button, action == GLFW_PRESS});
    });
    glfwSetCursorPosCallback(handle, [](GLFWwindow* window, double x, double y) {
        post(window, {.kind = Kind::cursor, .vector = {x, y}});
    });
    glfwSetScrollCallback(handle, [](GLFWwindow* window, double x, double y) {
        post(window, {.kind = Kind::scroll, .vector = {x, y}});
    });
    glfwSetCursorEnterCallback(handle, [](GLFWwindow* window, int entered) {
        post(window, {Kind::hover, 0, entered == GLFW_TRUE});
    });
    glfwSetDropCallback(handle, [](GLFWwindow* window, int count, const char** files) {
        if (count > 0) {
            post(window, {.kind = Kind::drop, .file = files[0]});
        }
    });
    glfwSetWindowFocusCallback(handle, [](GLFWwindow* window, int focused) {
        post(window, {Kind::focus, 0, focused == GLFW_TRUE});
    });
}

GLFWwindow* create_window(const std::string& title, glm::ivec2 size) {
    // A driver gives the newest version that is compatible with the one asked for.
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Fieldstone");
    GLFWwindow* const window = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    if (!window) {
        throw Error(
            fmt::format("Fieldstone needs OpenGL 3.3, and this display does not offer it ({}); update the graphics "
                        "driver, or set LIBGL_ALWAYS_SOFTWARE=1 to draw with Mesa on the processor",
                        last_glfw_error()));
    }
    return window;
}

/// The monitor that holds a point of the desktop, or else the primary one.
GLFWmonitor* monitor_at(glm::ivec2 point) {
    int count = 0;
    GLFWmonitor** const monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        glm::ivec2 corner;
        glfwGetMonitorPos(monitor, &corner.x, &corner.y);
        const glm::ivec2 inside = point - corner;
        const GLFWvidmode* const mode = glfwGetVideoMode(monitor);
        if (mode && inside.x >= 0 && inside.y >= 0 && inside.x < mode->width && inside.y < mode->height) {
            return monitor;
        }
    }
    return glfwGetPrimaryMonitor();
}

}  // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE) {
        throw Error(
            fmt::format("there is no display to open a window on ({}); run this on a desktop, or render a picture "
                        "with: fieldstone shot -o picture.png",
                        last_glfw_error()));
    }
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(const std::string& title, glm::ivec2 size) : window_(create_window(title, size), glfwDestroyWindow) {
    glfwMakeContextCurrent(handle());
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(handle(), &events_);
    listen_to(handle());
}

std::vector<Event> Window::poll() {
    if (framebuffer_size().x == 0) {
        glfwWaitEventsTimeout(0.1);
    } else {
        glfwPollEvents();
    }
    return std::exchange(events_, {});
}

void Window::present() {
    glfwSwapBuffers(handle());
}

bool Window::take_close_request() {
    const bool is_requested = glfwWindowShouldClose(handle()) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle(), GLFW_FALSE);
    return is_requested;
}

void Window::restore() {
    if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_TRUE) {
        glfwRestoreWindow(handle());
    }
}

glm::ivec2 Window::framebuffer_size() const {
    glm::ivec2 size(0);
    if (glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_FALSE) {
        glfwGetFramebufferSize(window_.get(), &size.x, &size.y);
    }
    return size.x > 0 && size.y > 0 ? size : glm::ivec2(0);
}

float Window::interface_scale() const {
    float content_scale = 1;
    glfwGetWindowContentScale(window_.get(), &content_scale, nullptr);
    return content_scale / pixel_density();
}

float Window::pixel_density() const {
    int width = 0;
    glfwGetWindowSize(window_.get(), &width, nullptr);
    const int pixels = framebuffer_size().x;
    return pixels > 0 && width > 0 ? std::round(20 * static_cast<float>(pixels) / static_cast<float>(width)) / 20 : 1;
}

bool Window::capture_mouse() {
    // These desktops accept the request, but their pointer is absolute and a captured view would spin.
    for (const char* variable : {"WSL_DISTRO_NAME", "VNCDESKTOP", "XRDP_SESSION"}) {
        if (environment(variable)) {
            return false;
        }
    }
    glfwGetError(nullptr);
    glfwSetInputMode(handle(), GLFW_CURSOR, GLFW_CURSOR_DISABLED);
    if (glfwGetError(nullptr) != GLFW_NO_ERROR) {
        release_mouse();
        return false;
    }
    if (glfwRawMouseMotionSupported() == GLFW_TRUE) {
        glfwSetInputMode(handle(), GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    }
    return true;
}

void Window::release_mouse() {
    glfwSetInputMode(handle(), GLFW_CURSOR, GLFW_CURSOR_NORMAL);
}

glm::dvec2 Window::cursor() const {
    glm::dvec2 position(0);
    glfwGetCursorPos(window_.get(), &position.x, &position.y);
    return position;
}

void Window::toggle_full_screen() {
    if (glfwGetWindowMonitor(handle())) {
        glfwSetWindowMonitor(handle(), nullptr, windowed_position_.x, windowed_position_.y, windowed_size_.x,
                             windowed_size_.y, GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(handle(), &windowed_position_.x, &windowed_position_.y);
    glfwGetWindowSize(handle(), &windowed_size_.x, &windowed_size_.y);
    GLFWmonitor* const monitor = monitor_at(windowed_position_ + windowed_size_ / 2);
    if (const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr) {
        glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(handle(), title.c_str());
}

void Window::set_vsync(bool is_on) {
    if (std::exchange(has_vsync_, is_on) != is_on) {
        glfwSwapInterval(is_on ? 1 : 0);
    }
}

}  // namespace fieldstone::game
