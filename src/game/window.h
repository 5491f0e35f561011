#pragma once

#include <memory>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "game/event.h"

struct GLFWwindow;

namespace fieldstone::game {

/// The game's one window, with a current OpenGL context.
class Window {
public:
    /// Throws `Error`, with what to do, if there is no display or its OpenGL is too old.
    Window(const std::string& title, glm::ivec2 size);

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    [[nodiscard]] GLFWwindow* handle() { return window_.get(); }

    /// The events since the last call. While the window is minimised this waits a little for one.
    [[nodiscard]] std::vector<Event> poll();
    void present();

    /// Whether the user has asked to close the window since the last call.
    [[nodiscard]] bool take_close_request();

    /// Brings it back if it is minimised.
    void restore();

    /// In pixels; zero while the window is minimised.
    [[nodiscard]] glm::ivec2 framebuffer_size() const;

    /// How much larger than usual the interface should be, in the window's own coordinates.
    [[nodiscard]] float interface_scale() const;

    /// The pixels to one of the window's own coordinates.
    [[nodiscard]] float pixel_density() const;

    /// Hides the cursor and reports its motion without limits. Returns false where that cannot be done.
    [[nodiscard]] bool capture_mouse();
    void release_mouse();
    [[nodiscard]] glm::dvec2 cursor() const;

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

    Library library_;
    std::vector<Event> events_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    glm::ivec2 windowed_position_{};
    glm::ivec2 windowed_size_{};
    bool has_vsync_ = true;
};

}  // namespace fieldstone::game
