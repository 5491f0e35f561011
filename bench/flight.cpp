// Flies over the overworld at 100 blocks a second by the clock, at view 16,384, and draws as fast as it can.
// Targets: the main thread's own work stays under 4 ms a frame at the 99th percentile, and memory stays flat.

#include <algorithm>
#include <cstdio>
#include <exception>

#include <fmt/format.h>

#include "base/process.h"
#include "base/system.h"
#include "fieldstone/renderer.h"

namespace fieldstone {
namespace {

void fly() {
    constexpr int distance = 12'000;
    constexpr int speed = 100;
    constexpr int stage = distance / 6;
    Frame frame{.camera = {{0, 110, 0}, {90, -8}}, .size = {1280, 720}};
    const Offscreen offscreen(frame.size);
    World world(Terrain(Recipe::built_in("overworld")), {.view = 16'384, .full_view = 32});
    Renderer renderer(world, {.quality = Quality::fast});
    renderer.load_all(frame);
    renderer.draw(frame);

    fmt::print("{:>8}{:>10}{:>8}{:>14}{:>12}{:>12}\n", "flown", "chunks", "tiles", "resident MiB", "block MiB",
               "mesh MiB");
    std::vector<double> own_ms;
    const double start = seconds_since_start();
    for (int next_report = 0; next_report <= distance; frame.camera.eye.x = speed * (seconds_since_start() - start)) {
        const double before_update = thread_seconds();
        world.update(frame.camera.eye);
        const double update_ms = 1000 * (thread_seconds() - before_update);
        const FrameStats drawn = renderer.draw(frame);
        finish_drawing();
        own_ms.push_back(update_ms + drawn.own_milliseconds);
        if (frame.camera.eye.x >= next_report) {
            const WorldStats held = world.stats();
            fmt::print("{:>8}{:>10}{:>8}{:>14}{:>12}{:>12}\n", next_report, held.chunks, held.far_tiles,
                       resident_bytes() >> 20, held.block_bytes >> 20, drawn.mesh_bytes >> 20);
            next_report += stage;
        }
    }
    std::ranges::sort(own_ms);
    fmt::print("{} frames; the main thread's own work: median {:.2f} ms, 99th percentile {:.2f} ms\n", own_ms.size(),
               own_ms[own_ms.size() / 2], own_ms[own_ms.size() * 99 / 100]);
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
