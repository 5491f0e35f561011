#pragma once

// The engine's names as the interface shows them.

#include <cctype>
#include <string>

#include "fieldstone/renderer.h"

namespace fieldstone::sandbox {

[[nodiscard]] inline std::string_view name_of(Season season) {
    return season_names.at(static_cast<std::size_t>(season));
}

[[nodiscard]] inline std::string_view name_of(WeatherKind kind) {
    return weather_names.at(static_cast<std::size_t>(kind));
}

[[nodiscard]] inline std::string_view name_of(Quality quality) {
    return quality_names.at(static_cast<std::size_t>(quality));
}

/// "Winter" for "winter".
[[nodiscard]] inline std::string capitalised(std::string_view name) {
    std::string label(name);
    if (!label.empty()) {
        label.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(label.front())));
    }
    return label;
}

}  // namespace fieldstone::sandbox
