#include "game/session/display_settings.h"

namespace fieldstone::game {

DisplaySettings::DisplaySettings(const GameOptions& options, const Settings& settings)
    : settings_(settings),
      view_option_(options.view),
      first_view_setting_(settings.view),
      quality_option_(options.renderer.quality),
      first_quality_setting_(settings.quality) {}

sandbox::ViewDistance DisplaySettings::view() const {
    if (view_option_ && settings_.view == first_view_setting_) {
        return {.blocks = *view_option_, .is_exact = true};
    }
    return {.blocks = settings_.view.value_or(view::suitable_view())};
}

std::optional<Quality> DisplaySettings::quality() const {
    return quality_option_ && settings_.quality == first_quality_setting_ ? quality_option_ : settings_.quality;
}

}  // namespace fieldstone::game
