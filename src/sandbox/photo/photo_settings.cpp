#include "sandbox/photo/photo_settings.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/weather_changes.h"
#include "sandbox/labels.h"

namespace fieldstone::sandbox {
namespace {

constexpr PhotoSlider::Scale field_of_view_scale{5, 120, 115};
constexpr PhotoSlider::Scale isometric_height_scale{8, 8192, 80, /*is_logarithmic=*/true};

std::string degrees_text(double degrees) {
    return fmt::format("{:.0f}°", degrees);
}

std::string blocks_text(double blocks) {
    return blocks < 10 ? fmt::format("{:.1f} blocks", blocks) : fmt::format("{:.0f} blocks", blocks);
}

template <typename Enum>
Enum enum_at(double index) {
    return static_cast<Enum>(std::lround(index));
}

template <typename Enum>
std::string enum_text(double index) {
    return capitalised(name_of(enum_at<Enum>(index)));
}

constexpr auto all_photo_sliders = std::to_array<PhotoSlider>({
    {"Field of view", PhotoTab::view, field_of_view_scale,
     [](const PhotoSettings& it) { return it.view.camera.field_of_view; },
     [](PhotoSettings& it, double value) { it.view.camera.field_of_view = value; }, degrees_text},
    {"Roll",
     PhotoTab::view,
     {-90, 90, 180},
     [](const PhotoSettings& it) { return it.view.camera.roll; },
     [](PhotoSettings& it, double value) { it.view.camera.roll = value; },
     degrees_text},
    {"Time",
     PhotoTab::view,
     {0, 24 - 1.0 / 12, 24 * 12 - 1},
     [](const PhotoSettings& it) { return it.view.moment.hours; },
     [](PhotoSettings& it, double value) { it.view.moment.hours = value; },
     time_text},
    {"Season",
     PhotoTab::view,
     {0, season_names.size() - 1, season_names.size() - 1},
     [](const PhotoSettings& it) { return static_cast<double>(it.view.moment.season); },
     [](PhotoSettings& it, double value) { it.view.moment.season = enum_at<Season>(value); },
     enum_text<Season>},
    {"Weather",
     PhotoTab::view,
     {0, weather_names.size() - 1, weather_names.size() - 1},
     [](const PhotoSettings& it) { return static_cast<double>(nearest_weather(it.view.moment.weather)); },
     [](PhotoSettings& it, double value) { it.view.moment.weather = WeatherLevels::of(enum_at<WeatherKind>(value)); },
     enum_text<WeatherKind>},
    {"Exposure",
     PhotoTab::view,
     {-4, 4, 80},
     [](const PhotoSettings& it) { return it.view.exposure; },
     [](PhotoSettings& it, double value) { it.view.exposure = value; },
     [](double stops) { return fmt::format("{:+.1f}", stops); }},
    {"Blur",
     PhotoTab::view,
     {0, 5, 50},
     [](const PhotoSettings& it) { return it.view.blur; },
     [](PhotoSettings& it, double value) { it.view.blur = value; },
     [](double blur) { return blur > 0 ? fmt::format("{:.1f}", blur) : "None"; },
     StillProjection::perspective},
    {"Focus",
     PhotoTab::view,
     {1, 4096, 120, /*is_logarithmic=*/true, /*has_automatic=*/true},
     [](const PhotoSettings& it) { return it.view.focus_distance; },
     [](PhotoSettings& it, double value) { it.view.focus_distance = value; },
     blocks_text,
     StillProjection::perspective},
    {"Height", PhotoTab::picture, isometric_height_scale, [](const PhotoSettings& it) { return it.isometric_height; },
     [](PhotoSettings& it, double value) { it.isometric_height = value; }, blocks_text, StillProjection::isometric},
    {"Samples",
     PhotoTab::picture,
     {1, 1024, 10, /*is_logarithmic=*/true},
     [](const PhotoSettings& it) { return static_cast<double>(it.samples); },
     [](PhotoSettings& it, double value) { it.samples = static_cast<int>(std::lround(value)); },
     [](double samples) { return fmt::format("{:.0f}", samples); }},
    {"Length",
     PhotoTab::film,
     {0, 120, 120, /*is_logarithmic=*/false, /*has_automatic=*/true},
     [](const PhotoSettings& it) { return it.film_seconds; },
     [](PhotoSettings& it, double value) { it.film_seconds = value; },
     [](double seconds) { return fmt::format("{:.0f} s", seconds); }},
});

}  // namespace

StillOptions PhotoSettings::options_for(const MarkedView& shown) const {
    return {.samples = samples,
            .blur = shown.blur,
            .focus_distance = shown.focus_distance,
            .projection = projection,
            .isometric_height = isometric_height};
}

int PhotoSlider::position(const PhotoSettings& settings) const {
    const double value = std::clamp(get(settings), scale.least, scale.most);
    const double share = scale.is_logarithmic ? std::log(value / scale.least) / std::log(scale.most / scale.least)
                                              : (value - scale.least) / (scale.most - scale.least);
    return static_cast<int>(std::lround(share * scale.steps));
}

void PhotoSlider::move(PhotoSettings& settings, int position) const {
    const int step = std::clamp(position, 0, scale.steps);
    const double value = scale.is_logarithmic
                             ? scale.least * std::pow(scale.most / scale.least, static_cast<double>(step) / scale.steps)
                             : scale.least + (scale.most - scale.least) * step / scale.steps;
    set(settings, scale.has_automatic && step == 0 ? 0 : value);
}

std::string PhotoSlider::text(const PhotoSettings& settings) const {
    return scale.has_automatic && get(settings) == 0 ? "Automatic" : text_of(get(settings));
}

std::span<const PhotoSlider> photo_sliders() {
    return all_photo_sliders;
}

void zoom_photo(PhotoSettings& settings, double notches) {
    const bool is_isometric = settings.projection == StillProjection::isometric;
    const PhotoSlider::Scale& scale = is_isometric ? isometric_height_scale : field_of_view_scale;
    double& height = is_isometric ? settings.isometric_height : settings.view.camera.field_of_view;
    if (notches != 0) {
        height = std::clamp(height * std::pow(1.1, -notches), scale.least, scale.most);
    }
}

}  // namespace fieldstone::sandbox
