#pragma once

// The user's settings and their file; docs/settings.md is the reference.

#include <filesystem>

#include "fieldstone/renderer.h"
#include "game/input/bindings.h"

namespace fieldstone::game {

struct Settings {
    struct Limits {
        double least;
        double most;
    };
    static constexpr Limits field_of_view_limits{30, 120};
    static constexpr Limits sensitivity_limits{0.1, 10};
    static constexpr Limits ui_scale_limits{0.5, 3};
    static constexpr Limits volume_limits{0, 100};

    std::optional<int> view;  ///< no value picks a default for the graphics device
    double field_of_view = 70;
    double sensitivity = 1;
    bool invert_y = false;
    double ui_scale = 1;
    bool vsync = true;
    std::optional<Quality> quality;  ///< no value picks a default for the graphics device
    double volume = 100;
    Bindings bindings;

    friend bool operator==(const Settings&, const Settings&) = default;
};

[[nodiscard]] std::filesystem::path settings_file();

/// Reads the settings, or returns the defaults if there is no such file. Throws `Error`, with the place of the fault,
/// for a damaged file.
[[nodiscard]] Settings load_settings(const std::filesystem::path& file);

/// Writes the settings. a damaged file in the way is first renamed, and its new path returned. Throws `Error`.
std::optional<std::filesystem::path> save_settings(const Settings& settings, const std::filesystem::path& file);

}  // namespace fieldstone::game
