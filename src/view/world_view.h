#pragma once

#include <optional>
#include <vector>

#include "sandbox/game_loop.h"
#include "view/ghost_models.h"
#include "view/photo_view.h"
#include "view/relief_mode.h"

namespace fieldstone::view {

/// How one frame of a `WorldView` is drawn.
struct DrawOptions {
    std::optional<Quality> quality;  ///< no value leaves the choice to the renderer
    bool outlines_target = false;    ///< the block under the crosshair, and the ghost of a shaped block
    bool shows_selection = true;     ///< or the box of a model that is being placed, and the ghosts of meshes
    bool times_passes = false;
};

/// Draws a sandbox's world, as blocks, in relief or in photo mode. It needs a current OpenGL context all its life.
class WorldView {
public:
    /// The sandbox and the screens must outlive this object.
    WorldView(sandbox::Sandbox& sandbox, const sandbox::Screens& screens, const RendererOptions& options, int threads);

    /// Centres the relief on the player. Call it whenever the relief screen opens.
    void open_relief();

    /// Moves the relief's camera and streams its surface, if the relief is open.
    void update(const sandbox::Actions& actions, double seconds, bool has_new_terrain);

    /// Takes in finished work and asks for more, between two frames. Returns whether the picture is complete.
    bool stream();

    void draw(glm::ivec2 size, const DrawOptions& options);

    /// From top to bottom, in degrees.
    void set_field_of_view(double degrees) { field_of_view_ = degrees; }
    [[nodiscard]] double field_of_view() const { return field_of_view_; }

    [[nodiscard]] sandbox::DisplayState display_state(const sandbox::ViewDistance& distance) const;

    /// A world with no surface stays on screen as blocks, while the relief's panel says why.
    [[nodiscard]] bool draws_relief() const { return screens_.relief && relief_->has_surface(); }

    /// Call these only while the relief screen is open.
    [[nodiscard]] ReliefMode& relief() { return *relief_; }
    [[nodiscard]] const ReliefMode& relief() const { return *relief_; }

    [[nodiscard]] Camera camera() const;
    [[nodiscard]] const Renderer& renderer() const { return renderer_; }
    [[nodiscard]] bool is_complete() const;

    // The statistics of the last frame, and the other players in it.
    [[nodiscard]] const FrameStats& stats() const { return stats_; }
    [[nodiscard]] std::span<const sandbox::NamedFigure> figures() const { return figures_; }

private:
    [[nodiscard]] std::vector<sandbox::Ghost> ghost_meshes() const;
    [[nodiscard]] std::optional<Box> outlined_box() const;
    [[nodiscard]] FrameStats draw_blocks(glm::ivec2 size, const DrawOptions& options);

    sandbox::Sandbox& sandbox_;
    const sandbox::Screens& screens_;
    int threads_;
    double field_of_view_ = Camera().field_of_view;
    double aspect_ = 1;  ///< of the last picture with outlines, which a screenshot is not
    Renderer renderer_;
    GhostModels ghost_models_;
    std::optional<ReliefMode> relief_;  ///< kept once it has been used, with its colours and bands
    std::optional<PhotoView> photo_;    ///< only during photo mode, since a still takes much memory
    FrameStats stats_;
    std::vector<sandbox::NamedFigure> figures_;
};

}  // namespace fieldstone::view
