// Changes a recipe as a slider would, and times the rebuilding of all that is in view: compiling,
// generating, meshing and uploading. Target: 250 ms on two cores for the island.

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>

#include <fmt/format.h>

#include "base/process.h"
#include "fieldstone/renderer.h"

namespace fieldstone {
namespace {

struct Slider {
    const char* world;
    const char* parameter;
    std::array<const char*, 2> values;
    glm::dvec3 focus;
};

void time_rebuilds(const Slider& slider, int view) {
    Recipe recipe = Recipe::built_in(slider.world);
    const glm::dvec3 focus = slider.focus;
    World world(Terrain(recipe), {.view = view});
    Renderer renderer(world);
    renderer.load_all(focus);

    std::vector<double> times;
    for (int change = 0; change < 21; ++change) {
        const double start = seconds_since_start();
        recipe.set(slider.parameter, slider.values.at(change % 2));
        world.set_terrain(Terrain(recipe));
        renderer.load_all(focus);
        finish_drawing();
        times.push_back(1000 * (seconds_since_start() - start));
    }
    std::ranges::sort(times);
    fmt::print("{} at view {}, {} chunks: median {:.0f} ms, slowest {:.0f} ms\n", slider.world, view,
               world.stats().chunks, times[times.size() / 2], times.back());
}

}  // namespace
}  // namespace fieldstone

int main() {
    try {
        const fieldstone::Offscreen offscreen({64, 64});
        const fieldstone::Slider sea{"island", "sea", {"33", "32"}, {0, 60, 0}};
        fieldstone::time_rebuilds(sea, 256);
        fieldstone::time_rebuilds(sea, 384);
        fieldstone::time_rebuilds({"continents", "peaks", {"890", "880"}, {1700, 330, -1400}}, 256);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
