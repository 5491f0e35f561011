#pragma once

#include <memory>

struct GLFWwindow;

namespace fieldstone::game {

/// A Wayland compositor's requests for frames. It makes none while a window is hidden, and tells of that in no other
/// way, so a swap that waited for one could block for ever. The window swaps at once and waits for these instead.
class WaylandFrames {
public:
    /// Null for a window that is not Wayland's.
    [[nodiscard]] static std::unique_ptr<WaylandFrames> of(GLFWwindow* window);

    virtual ~WaylandFrames() = default;

    /// Call it before a swap, unless it is waiting.
    virtual void ask() = 0;

    /// Whether the compositor has yet to answer. GLFW's event functions receive the answer.
    [[nodiscard]] virtual bool is_waiting() const = 0;
};

}  // namespace fieldstone::game
