#pragma once

#include <memory>
#include <string>

#include <glm/vec2.hpp>

#include "game/input.h"

struct GLFWwindow;

namespace fieldstone::game {

/// The game's one window, with a current OpenGL context. Its events go to an `Input`, which must outlive it.
class Window {
public:
    /// Throws `Error`, with what to do, if there is no display or its OpenGL is too old.
    Window(const std::string& title, glm::ivec2 size, Input& input);

    [[nodiscard]] GLFWwindow* handle() { return window_.get(); }

    /// Delivers the waiting events. While the window is minimised this waits a little for one.
    void poll() const;
    void present();

    [[nodiscard]] bool should_close() const;
    void close();

    /// In pixels; zero while the window is minimised.
    [[nodiscard]] glm::ivec2 framebuffer_size() const;

    /// How much larger than usual the interface should be, in the window's own coordinates.
    [[nodiscard]] float interface_scale() const;

    [[nodiscard]] bool has_focus() const;

    /// Hides the cursor and reports its motion without limits. Returns false where that cannot be done.
    [[nodiscard]] bool capture_mouse();
    void release_mouse();
    [[nodiscard]] glm::dvec2 cursor() const;

    void toggle_full_screen();

private:
    struct Library {
        Library();
        ~Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
    };

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    glm::ivec2 windowed_position_{};
    glm::ivec2 windowed_size_{};
};

}  // namespace fieldstone::game
