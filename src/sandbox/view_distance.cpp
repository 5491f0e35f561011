#include "sandbox/view_distance.h"

#include <fmt/format.h>

#include "base/system.h"

namespace fieldstone::sandbox {

int ViewDistance::for_terrain(const Terrain& terrain) const {
    return is_exact ? blocks : terrain.sky().limit_view(blocks);
}

std::string budget_notice(const World& world) {
    const WorldStats stats = world.stats();
    if (stats.detail == 1 && stats.view == world.view()) {
        return "";
    }
    const std::string cut = stats.view < world.view() ? fmt::format("less detail and a view of {} blocks", stats.view)
                                                      : fmt::format("{:.0f}% of the detail", 100 * stats.detail);
    if (stats.is_device_full) {
        return fmt::format("The graphics card's memory is full, so this world gets {}.", cut);
    }
    return fmt::format("This world is too dense for the memory budget, so it gets {}.{}", cut,
                       is_in_browser ? "" : " --memory raises the budget.");
}

}  // namespace fieldstone::sandbox
