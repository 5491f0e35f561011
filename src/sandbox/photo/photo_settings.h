#pragma once

// What a photographer can set, and the sliders that both front ends show for it.

#include <array>
#include <optional>
#include <span>
#include <string>

#include "fieldstone/still.h"
#include "sandbox/photo/camera_path.h"

namespace fieldstone::sandbox {

struct PhotoSettings {
    MarkedView view;
    StillProjection projection = StillProjection::perspective;
    double isometric_height = StillOptions().isometric_height;
    int samples = StillOptions().samples;
    double film_seconds = 0;  ///< 0 gives the path's natural length

    /// The options of a still of any view, such as one on the way between two marks.
    [[nodiscard]] StillOptions options_for(const MarkedView& shown) const;
};

/// In the order of `StillProjection`.
inline constexpr std::array<std::string_view, 3> projection_labels{"normal", "panorama", "isometric"};

enum class PhotoTab : std::uint8_t { view, picture, film };

/// In the order of `PhotoTab`.
inline constexpr std::array<std::string_view, 3> photo_tab_labels{"view", "picture", "film"};

/// A slider, whose positions are the whole numbers from 0 to `scale.steps`.
struct PhotoSlider {
    struct Scale {
        double least = 0;
        double most = 1;
        int steps = 1;
        bool is_logarithmic = false;
        bool has_automatic = false;  ///< the first position gives 0, which leaves the value to the engine
    };

    std::string_view label;
    PhotoTab tab;
    Scale scale;
    double (*get)(const PhotoSettings&);
    void (*set)(PhotoSettings&, double value);
    std::string (*text_of)(double value);
    std::optional<StillProjection> only_for;

    /// The position that is nearest to the present value.
    [[nodiscard]] int position(const PhotoSettings& settings) const;

    /// A position beyond an end counts as that end.
    void move(PhotoSettings& settings, int position) const;

    [[nodiscard]] std::string text(const PhotoSettings& settings) const;

    /// Whether the value matters to the chosen projection.
    [[nodiscard]] bool applies_to(const PhotoSettings& settings) const {
        return only_for.value_or(settings.projection) == settings.projection;
    }
};

[[nodiscard]] std::span<const PhotoSlider> photo_sliders();

/// Narrows the view by some notches of the wheel, within the range of its slider.
void zoom_photo(PhotoSettings& settings, double notches);

}  // namespace fieldstone::sandbox
