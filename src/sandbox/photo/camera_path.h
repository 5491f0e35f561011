#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fieldstone/renderer.h"

namespace fieldstone::sandbox {

/// The levels of the weather, in the order of a path's file.
inline constexpr std::array weather_levels{&WeatherLevels::cloud, &WeatherLevels::fog,     &WeatherLevels::rain,
                                           &WeatherLevels::snow,  &WeatherLevels::wetness, &WeatherLevels::snow_cover};

/// A camera with its settings, and the moment that it sees.
struct MarkedView {
    static constexpr double least_field_of_view = 1;
    static constexpr double most_field_of_view = 150;
    static constexpr double most_exposure = 8;  ///< in either direction

    Camera camera;
    Moment moment;
    double exposure = 0;        ///< as in `Frame`
    double blur = 0;            ///< as in `StillOptions`
    double focus_distance = 0;  ///< as in `StillOptions`
};

/// A smooth flight through marked views. docs/command-line.md describes its file.
class CameraPath {
public:
    static constexpr std::size_t most_views = 1000;
    static constexpr std::size_t most_file_bytes = 1 << 20;

    /// Adds a view at the end. Throws `Error` if the path is full, or a number is outside its limits.
    void add(const MarkedView& view);

    /// Sets the seconds that the flight takes. Throws `Error` unless they are from 0.01 to 3600.
    void set_length(double seconds);

    [[nodiscard]] std::span<const MarkedView> views() const { return views_; }

    /// The view at a share of the way, from 0 to 1. The eye moves at an even pace, and the camera turns the short way.
    /// The time of day runs forwards, unless it goes back by less than six hours. The day counts on from the
    /// first view's, and `Moment::seconds` is that view's, for the caller to add to. Throws `Error` for a path with no
    /// views.
    [[nodiscard]] MarkedView at(double share) const;

    /// The seconds that the flight takes by default: its length, or else four from each view to the next, on average.
    [[nodiscard]] double natural_seconds() const;

    /// The text of the path's file.
    [[nodiscard]] std::string text() const;

    /// The first view takes from `start` what it leaves out of its moment. Throws `Error` with the name, the line and
    /// the cause.
    [[nodiscard]] static CameraPath parse(std::string_view text, std::string_view name, const Moment& start = {});

    // These throw `Error` with the cause. A file is written whole or not at all.
    [[nodiscard]] static CameraPath load(const std::filesystem::path& file, const Moment& start = {});
    void save(const std::filesystem::path& file) const;

private:
    std::vector<MarkedView> views_;
    std::optional<double> length_;
};

}  // namespace fieldstone::sandbox
