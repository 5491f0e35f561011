// Changes the island's recipe as a slider would, and times the rebuilding of all that is in view: compiling,
// generating, meshing and uploading. Target: 250 ms on two cores.

#include <algorithm>
#include <cstdio>
#include <exception>

#include <fmt/format.h>

#include "base/process.h"
#include "fieldstone/renderer.h"

namespace fieldstone {
namespace {

void time_rebuilds(int view) {
    Recipe recipe = Recipe::built_in("island");
    const glm::dvec3 focus(0, 60, 0);
    World world(Terrain(recipe), {.view = view});
    Renderer renderer(world);
    renderer.load_all(focus);

    std::vector<double> times;
    for (int change = 0; change < 21; ++change) {
        const double start = seconds_since_start();
        recipe.set("sea", change % 2 == 0 ? "33" : "32");
        world.set_terrain(Terrain(recipe));
        renderer.load_all(focus);
        finish_drawing();
        times.push_back(1000 * (seconds_since_start() - start));
    }
    std::ranges::sort(times);
    fmt::print("view {}, {} chunks: median {:.0f} ms, slowest {:.0f} ms\n", view, world.stats().chunks,
               times[times.size() / 2], times.back());
}

}  // namespace
}  // namespace fieldstone

int main() {
    try {
        const fieldstone::Offscreen offscreen({64, 64});
        fieldstone::time_rebuilds(256);
        fieldstone::time_rebuilds(384);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
