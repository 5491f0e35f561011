#pragma once

#include <optional>

#include "base/weather_changes.h"
#include "cli/subcommand.h"
#include "fieldstone/physics.h"
#include "fieldstone/renderer.h"
#include "store/records.h"

namespace fieldstone::cli {

/// In the order of `Culling`.
inline constexpr std::array<std::string_view, 4> culling_names{"auto", "none", "processor", "compute"};

/// The arguments of the commands that draw.
struct ViewArguments {
    std::optional<glm::dvec3> eye;
    std::optional<Look> look;
    std::optional<int> view;
    glm::ivec2 size{1280, 720};
    std::string gpu = "auto";
    RendererOptions renderer;
    std::optional<double> hours;
    std::optional<Season> season;
    std::optional<WeatherChoice> weather;
    std::optional<int> moon;
    bool relief = false;

    void add_options(std::vector<Option>& options);

    /// Adds only the options that need no world: the view distance, the size, the quality, the device and the OpenGL
    /// path.
    void add_display_options(std::vector<Option>& options);

    /// `otherwise`, with what the arguments say of it, and with its weather fully set in.
    [[nodiscard]] WorldClock clock(WorldClock otherwise, const WeatherClimate& climate) const;

    /// Flying at `eye` if that is given; otherwise where a save left the player, or else at the terrain's spawn.
    [[nodiscard]] Player starting_player(const Terrain& terrain, const std::optional<PlayerRecord>& saved = {}) const;
};

[[nodiscard]] Option drag_to_look_option(bool& is_given);

}  // namespace fieldstone::cli
