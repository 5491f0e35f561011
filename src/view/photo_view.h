#pragma once

#include "fieldstone/still.h"
#include "sandbox/sandbox.h"
#include "view/held_picture.h"

namespace fieldstone::view {

/// Draws photo mode: quick frames while the camera moves, a still that refines while it rests, and the pictures of a
/// shoot. It needs a current OpenGL context all its life.
class PhotoView {
public:
    /// The sandbox and the renderer must outlive this object.
    PhotoView(sandbox::Sandbox& sandbox, Renderer& renderer)
        : sandbox_(sandbox), photo_(sandbox.photo()), renderer_(renderer) {}

    /// Draws into the bound framebuffer. Returns nothing for a frame that shows no new picture of the world.
    std::optional<FrameStats> draw(glm::ivec2 size);

    /// Lets a capture load its part of the world, between two frames. Returns whether that is done.
    bool load_for_shoot();

private:
    [[nodiscard]] Frame frame_of(const sandbox::MarkedView& view, glm::ivec2 size) const;
    [[nodiscard]] FrameStats draw_live(glm::ivec2 size);
    [[nodiscard]] FrameStats refine(const Frame& frame, StillOptions options);
    void render_order(sandbox::Shoot& shoot);
    void follow_shoot();
    void take_figures(glm::dvec3 eye);

    sandbox::Sandbox& sandbox_;
    sandbox::PhotoMode& photo_;
    Renderer& renderer_;
    std::vector<Figure> figures_;  ///< the other players, who stand still while the still refines
    Still still_{renderer_};
    bool is_refining_ = false;
    bool can_refine_ = true;  ///< false once the device has had no room for a still
    int shoot_count_ = 0;
    std::optional<StillCapture> capture_;
    std::optional<HeldPicture> held_;  ///< what the screen shows during a shoot
};

}  // namespace fieldstone::view
