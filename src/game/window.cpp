#include "game/window.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/process.h"
#include "base/system.h"
#include "fieldstone/error.h"
#include "render/gl/gl_versions.h"
#include "render/gl/gpu.h"

namespace fieldstone::game {
namespace {

/// The longest wait for an event, in seconds, while there is nothing to draw. The game goes on between waits.
constexpr double longest_wait = 0.1;

// These hints are GLFW 3.4's, and 3.3 ignores them. The tarball has the newer library and is compiled with the older
// headers.
[[maybe_unused]] constexpr int platform_hint = 0x50003;
[[maybe_unused]] constexpr int x11_platform = 0x60004;
constexpr int wayland_app_id_hint = 0x26001;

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

void start_glfw() {
#ifdef __linux__
    if (!environment("WAYLAND_DISPLAY")) {
        glfwInitHint(platform_hint, x11_platform);  // or GLFW would guess at a compositor that was not named
    }
#endif
    if (glfwInit() == GLFW_FALSE) {
        throw Error(
            fmt::format("there is no display to open a window on ({}); run this on a desktop, or render a picture "
                        "with: fieldstone shot -o picture.png",
                        last_glfw_error()));
    }
}

/// Creates a window with the newest wanted OpenGL version that the driver has. Returns null if it has none of them.
GLFWwindow* try_window(const std::string& title, glm::ivec2 size) {
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Fieldstone");
    glfwWindowHintString(wayland_app_id_hint, "fieldstone");  // the name of the .desktop file
    for (const auto [major, minor] : render::wanted_gl_versions) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        if (GLFWwindow* const window = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr)) {
            return window;
        }
    }
    return nullptr;
}

GLFWwindow* create_window(const std::string& title, glm::ivec2 size, std::string_view gpu) {
    const render::EnvironmentVariables variables = render::offload_variables_of_this_machine(gpu);
    for (const auto& [name, value] : variables) {
        set_environment(name, value);
    }
    GLFWwindow* window = try_window(title, size);
    if (!window && gpu == "auto" && !variables.empty()) {  // the desktop is not set up to draw on the faster device
        for (const auto& variable : variables) {
            set_environment(variable.first, "");
        }
        glfwTerminate();
        start_glfw();
        window = try_window(title, size);
    }
    if (!window) {
        throw Error(
            fmt::format("Fieldstone needs OpenGL 3.3, and this display does not offer it ({}); update the graphics "
                        "driver, or use --gpu software to draw with Mesa on the processor",
                        last_glfw_error()));
    }
    return window;
}

std::span<GLFWmonitor*> monitors() {
    int count = 0;
    GLFWmonitor** const first = glfwGetMonitors(&count);
    return {first, static_cast<std::size_t>(count)};
}

/// The first monitor with a content scale, or else the primary one.
GLFWmonitor* monitor_with_scale(float scale) {
    for (GLFWmonitor* monitor : monitors()) {
        float its_scale = 1;
        glfwGetMonitorContentScale(monitor, &its_scale, nullptr);
        if (std::ceil(its_scale) == std::ceil(scale)) {
            return monitor;
        }
    }
    return glfwGetPrimaryMonitor();
}

/// The monitor that holds a point of the desktop, or else the primary one.
GLFWmonitor* monitor_at(glm::ivec2 point) {
    for (GLFWmonitor* monitor : monitors()) {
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
    start_glfw();
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(const std::string& title, glm::ivec2 size, std::string_view gpu)
    : window_(create_window(title, size, gpu), glfwDestroyWindow), wayland_frames_(WaylandFrames::of(handle())) {
    glfwMakeContextCurrent(handle());
    glfwSwapInterval(wayland_frames_ ? 0 : 1);
    glfwSetWindowUserPointer(handle(), &events_);
    listen_to(handle());
}

std::vector<Event> Window::poll(bool is_at_rest) {
    if (is_at_rest || framebuffer_size().x == 0) {
        glfwWaitEventsTimeout(longest_wait);
    } else {
        glfwPollEvents();
    }
    // A Wayland window that is not asked for its next frame in time counts as hidden. It still draws one frame a
    // second, in case the compositor waits for a frame before it shows the window again.
    is_hidden_ = wayland_frames_ && wayland_frames_->is_waiting() && time_left_to_wait() <= 0 &&
                 seconds_since_start() < presented_at_ + 1;
    return std::exchange(events_, {});
}

double Window::time_left_to_wait() const {
    return asked_at_ + longest_wait - seconds_since_start();
}

void Window::present() {
    while (has_vsync_ && wayland_frames_ && wayland_frames_->is_waiting() && time_left_to_wait() > 0) {
        glfwWaitEventsTimeout(std::max(time_left_to_wait(), 0.0));
    }
    const bool asks = wayland_frames_ && !wayland_frames_->is_waiting();
    if (asks) {
        wayland_frames_->ask();
    }
    glfwSwapBuffers(handle());
    presented_at_ = seconds_since_start();
    asked_at_ = asks ? presented_at_ : asked_at_;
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

glm::ivec2 Window::size() const {
    glm::ivec2 size(0);
    glfwGetWindowSize(window_.get(), &size.x, &size.y);
    return glm::max(size, 1);
}

glm::ivec2 Window::framebuffer_size() const {
    glm::ivec2 size(0);
    if (!is_hidden_ && glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_FALSE) {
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
    const int pixels = framebuffer_size().x;
    return pixels > 0 ? std::round(20 * static_cast<float>(pixels) / static_cast<float>(size().x)) / 20 : 1;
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

void Window::set_cursor_shape(int shape) {
    if (std::exchange(cursor_shape_, shape) != shape) {
        const auto [entry, is_new] = cursors_.try_emplace(shape);
        if (is_new) {
            entry->second = glfwCreateStandardCursor(shape);
        }
        glfwSetCursor(handle(), entry->second);
    }
}

void Window::toggle_full_screen() {
    if (glfwGetWindowMonitor(handle())) {
        glfwSetWindowMonitor(handle(), nullptr, windowed_position_.x, windowed_position_.y, windowed_size_.x,
                             windowed_size_.y, GLFW_DONT_CARE);
        return;
    }
    windowed_size_ = size();
    GLFWmonitor* monitor = nullptr;
    if (wayland_frames_) {  // a window has no position there, and only its scale hints at its monitor
        monitor = monitor_with_scale(interface_scale() * pixel_density());
    } else {
        glfwGetWindowPos(handle(), &windowed_position_.x, &windowed_position_.y);
        monitor = monitor_at(windowed_position_ + windowed_size_ / 2);
    }
    if (const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr) {
        glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(handle(), title.c_str());
}

void Window::set_vsync(bool is_on) {
    if (std::exchange(has_vsync_, is_on) != is_on && !wayland_frames_) {
        glfwSwapInterval(is_on ? 1 : 0);
    }
}

}  // namespace fieldstone::game
