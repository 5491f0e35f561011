#pragma once

#include <map>

#include <imgui.h>

#include "game/window.h"
#include "render/gl.h"

namespace fieldstone::game {

/// Dear ImGui on a window: the canvas that the HUD and the menu are drawn on.
class Overlay {
public:
    explicit Overlay(Window& window);
    ~Overlay();

    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    /// Starts a frame. ImGui sees the mouse only if `is_interactive`.
    void begin(bool is_interactive);
    static void end();

    /// Multiplies every length in the interface.
    [[nodiscard]] float scale() const { return scale_; }

    /// The texture of a block's icon, made on first use.
    [[nodiscard]] ImTextureID icon(Block block);

private:
    void rescale(float scale);

    Window& window_;
    float scale_ = 0;
    std::map<Block, render::Texture> icons_;
};

}  // namespace fieldstone::game
