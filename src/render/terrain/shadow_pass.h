#pragma once

#include "render/gl/attachments.h"
#include "render/scene.h"
#include "render/terrain/quad_drawer.h"
#include "render/terrain/shadow_cascades.h"

namespace fieldstone::render {

/// Keeps the terrain's shadow map up to date, and the map of the tints that coloured glass gives the light. A cascade
/// is drawn again only when the light has turned, its square has moved, or a mesh in it has changed.
class ShadowPass {
public:
    /// `drawer`, `pool` and `shaders` must outlive the pass.
    ShadowPass(QuadDrawer& drawer, const MeshPool& pool, Shaders& shaders, const Effects& effects)
        : drawer_(drawer), pool_(pool), shaders_(shaders), effects_(effects) {}

    /// Finds the meshes that cast shadows. Call it once a frame, before the methods below.
    void find_casters(const Scene& scene);

    /// Whether there is coloured glass among the casters. Only then is there a map of tints.
    [[nodiscard]] bool has_tints() const { return !tinting_.empty(); }
    [[nodiscard]] TargetFormat tint_format() const;

    /// Draws the stale cascades into the bound map, which must be as the last call left it. Binds the `Shadows` block
    /// too.
    void draw(const Scene& scene, const ShadowCascades& cascades);

    /// Does the same for the map of tints.
    void draw_tints(const Scene& scene, const ShadowCascades& cascades);

private:
    /// All that a cascade's picture depends on.
    struct Contents {
        ShadowCascades::Square square;
        std::uint64_t casters = 0;  ///< a hash of the casting meshes' serial numbers

        friend bool operator==(const Contents&, const Contents&) = default;
    };

    /// Puts the meshes that a cascade covers in `covered_`.
    [[nodiscard]] Contents cover(const Scene& scene, const ShadowCascades& cascades, int index,
                                 std::span<const VisibleMesh> meshes);
    void draw_cascade(const Scene& scene, const ShadowCascades& cascades, int index);
    void draw_tint_cascade(const Scene& scene, const ShadowCascades& cascades, int index);
    void draw_batch(const Scene& scene, const ShadowCascades& cascades, int index, const DrawStyle& style);

    QuadDrawer& drawer_;
    const MeshPool& pool_;
    Shaders& shaders_;
    Effects effects_;
    Buffer uniforms_;
    std::vector<VisibleMesh> casters_;
    std::vector<VisibleMesh> tinting_;  ///< the casters that have coloured glass
    std::vector<VisibleMesh> covered_;  ///< the casters of one cascade
    QuadBatch batch_;
    std::array<std::optional<Contents>, ShadowCascades::most> drawn_;
    std::array<std::optional<Contents>, ShadowCascades::most> drawn_tints_;
};

}  // namespace fieldstone::render
