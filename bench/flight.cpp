// Flies 20,000 blocks over the overworld at view 256, loading and drawing all the way, and prints the memory in use.
// Target: it follows the terrain in view and does not grow with the distance flown.

#include <cstdio>
#include <exception>

#include <fmt/core.h>

#include "base/process.h"
#include "fieldstone/renderer.h"

namespace fieldstone {
namespace {

void fly() {
    constexpr glm::ivec2 size{1280, 720};
    constexpr int distance = 20'000;
    constexpr int step = 40;
    const Offscreen offscreen(size);
    World world(Terrain(Recipe::built_in("overworld")), {.view = 256});
    Renderer renderer(world);

    fmt::print("{:>8}{:>10}{:>14}{:>12}{:>12}\n", "flown", "chunks", "resident MiB", "block MiB", "mesh MiB");
    for (int flown = 0; flown <= distance; flown += step) {
        const Camera camera{{flown, 90, 0}, {90, -20}};
        renderer.load_all(camera.eye);
        const FrameStats frame = renderer.draw({camera, size});
        finish_drawing();
        if (flown % (distance / 10) == 0) {
            fmt::print("{:>8}{:>10}{:>14}{:>12}{:>12}\n", flown, world.stats().chunks, resident_bytes() >> 20,
                       world.stats().block_bytes >> 20, frame.mesh_bytes >> 20);
        }
    }
}

}  // namespace
}  // namespace fieldstone

int main() {
    try {
        fieldstone::fly();
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
