#pragma once

#include <optional>

#include "render/gl/render_target.h"
#include "view/default_view.h"
#include "view/world_view.h"
#include "web/quality_governor.h"

namespace fieldstone::web {

/// The page's canvas, as the current WebGL context shows it. Destroy this when that context is lost.
class Screen {
public:
    /// The size to give the canvas, for its size in CSS pixels and the screen's pixels to each of those.
    [[nodiscard]] glm::ivec2 pixels_for(glm::dvec2 css_size, double density) const;

    /// Draws on the canvas, which must have that size.
    void draw(view::WorldView& view, glm::ivec2 size, view::DrawOptions options);

    /// A picture with no outlines, which the canvas does not show.
    [[nodiscard]] Image photograph(view::WorldView& view, glm::ivec2 size) const;

    void count_frame(double seconds);

    /// A quality keeps the screen's own density. No value lets both follow the frames' times.
    void choose(std::optional<Quality> quality) { chosen_ = quality; }

    [[nodiscard]] Rung rung() const { return chosen_ ? Rung{*chosen_, most_density} : governor_.rung(); }

    /// The view distance that suits the device.
    [[nodiscard]] int view_distance() const { return view_distance_; }

private:
    static constexpr double most_density = 2;

    int view_distance_ = view::suitable_view();
    QualityGovernor governor_{is_software_rendering()};
    std::optional<Quality> chosen_;
    std::optional<render::RenderTarget> target_;  ///< the canvas's own depth cannot be copied
};

}  // namespace fieldstone::web
