#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "game/input/event.h"
#include "game/wayland_frames.h"

struct GLFWcursor;
struct GLFWwindow;

namespace fieldstone::game {

/// The game's one window, with a current OpenGL context.
class Window {
public:
    /// `gpu` is as for `Offscreen`. Throws `Error`, with what to do, if there is no display or no such device, or its
    /// OpenGL is too old.
    Window(const std::string& title, glm::ivec2 size, std::string_view gpu);

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// The events since the last call. The call waits a little for an event while the window is minimised or hidden, or
    /// its picture `is_at_rest`.
    [[nodiscard]] std::vector<Event> poll(bool is_at_rest = false);
    void present();

    /// Whether the user has asked to close the window since the last call.
    [[nodiscard]] bool take_close_request();

    /// Brings the window back if it is minimised.
    void restore();

    /// The size in the window's own coordinates.
    [[nodiscard]] glm::ivec2 size() const;

    /// The size in pixels, which is zero while the window is minimised or hidden.
    [[nodiscard]] glm::ivec2 framebuffer_size() const;

    /// How much larger than usual the interface should be, in the window's own coordinates.
    [[nodiscard]] float interface_scale() const;

    /// The number of pixels in one unit of the window's own coordinates.
    [[nodiscard]] float pixel_density() const;

    /// Hides the cursor and reports its motion without limits. Returns false where that cannot be done.
    [[nodiscard]] bool capture_mouse();
    void release_mouse();
    [[nodiscard]] glm::dvec2 cursor() const;

    /// `shape` is one of GLFW's standard cursor shapes.
    void set_cursor_shape(int shape);

    void toggle_full_screen();
    void set_title(const std::string& title);
    void set_vsync(bool is_on);

private:
    struct Library {
        Library();
        ~Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
    };

    [[nodiscard]] GLFWwindow* handle() { return window_.get(); }

    /// The seconds that are left for the compositor to ask for the next frame.
    [[nodiscard]] double time_left_to_wait() const;

    Library library_;
    std::vector<Event> events_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    std::unique_ptr<WaylandFrames> wayland_frames_;  ///< null on other desktops
    double presented_at_ = 0;
    double asked_at_ = 0;                 ///< when the pending frame callback was requested
    bool is_hidden_ = false;              ///< whether a Wayland compositor hides the window
    std::map<int, GLFWcursor*> cursors_;  ///< by shape; GLFW owns them
    int cursor_shape_ = 0;
    glm::ivec2 windowed_position_{};
    glm::ivec2 windowed_size_{};
    bool has_vsync_ = true;
};

}  // namespace fieldstone::game
