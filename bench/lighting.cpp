// Times light: placing and removing a lamp, and generating and lighting the overworld on one thread.
// Targets: 5 ms, and 15 times Luanti's blocks a second.

#include <algorithm>
#include <cstdio>
#include <exception>
#include <thread>

#include <fmt/core.h>

#include "base/process.h"
#include "world/sky_survey.h"
#include "world/streamer.h"

namespace fieldstone {
namespace {

struct NoSink final : world::MeshSink {
    void show(ChunkPos /*position*/, const world::ChunkMesh& /*mesh*/) override {}
    void hide(ChunkPos /*position*/) override {}
};

/// Until every mesh that the lamp changes has been handed over.
void time_lamps(std::string_view scene, BlockPos middle) {
    world::Streamer streamer(Terrain(Recipe::built_in("overworld")), {.view = 128});
    NoSink sink;
    const auto finish = [&] {
        do {
            streamer.update(chunk_of(middle));
            streamer.deliver(sink, ~std::size_t{0});
            std::this_thread::yield();
        } while (!streamer.is_complete());
    };
    streamer.start_meshing();
    finish();
    std::vector<double> placing;
    std::vector<double> removing;
    for (int i = 0; i < 100; ++i) {
        BlockPos at = middle + glm::ivec3(i % 10 * 7 - 32, 60, i / 10 * 7 - 32);
        while (!streamer.block_at(at + glm::ivec3(0, -1, 0)).value_or(blocks::stone).is_opaque()) {
            --at.y;
        }
        for (const auto& [block, times] : {std::pair(Block::named("lamp"), &placing), {blocks::air, &removing}}) {
            const double start = seconds_since_start();
            streamer.set_block(at, block);
            finish();
            times->push_back(1000 * (seconds_since_start() - start));
        }
    }
    std::ranges::sort(placing);
    std::ranges::sort(removing);
    fmt::print("a lamp {}: placing takes {:.2f} ms (99th percentile {:.2f}), removing {:.2f} ms\n", scene, placing[50],
               placing[98], removing[50]);
}

/// As the streamer's workers do it. The border that lighting reads is generated too, and not counted.
void time_generating_and_lighting() {
    constexpr Box lit{{-10, -4, -10}, {9, 3, 9}};  // in chunks
    const double start = seconds_since_start();
    const Terrain terrain(Recipe::built_in("overworld"));
    terrain::ChunkGenerator generator(*terrain.blueprint());
    std::unordered_map<ChunkPos, ChunkRef, ChunkPosHash> chunks;
    std::unordered_map<ChunkPos, std::shared_ptr<const light::ColumnTops>, ChunkPosHash> tops;
    const Box all = grown(lit, 1);
    for_each_position({all.min, {all.max.x, all.min.y, all.max.z}}, [&](BlockPos foot) {
        const world::SkySurvey survey(generator, terrain.sky().ceiling, {foot.x, 0, foot.z}, {});
        tops[{foot.x, 0, foot.z}] = survey.tops();
        for (ChunkPos at{foot.x, foot.y, foot.z}; at.y <= all.max.y; ++at.y) {
            chunks[at] = survey.generated(at.y) ? survey.generated(at.y) : generator.generate(at);
        }
    });
    const double generated = seconds_since_start();

    light::Lighter lighter;
    int plain = 0;
    for_each_position(lit, [&](BlockPos p) {
        Neighbourhood around;
        light::Skyline skyline;
        for_each_neighbour_offset([&](glm::ivec3 offset) {
            around.at(offset) = chunks.at(ChunkPos{p.x, p.y, p.z} + offset);
            skyline[3 * (offset.z + 1) + offset.x + 1] = tops.at({p.x + offset.x, 0, p.z + offset.z});
        });
        plain += lighter.light(around, skyline, p.y * chunk_size).is_plain() ? 1 : 0;
    });
    const double end = seconds_since_start();
    fmt::print(
        "640 x 256 x 640 blocks: generating {:.2f} s, lighting {:.2f} s ({} chunks are evenly lit): {:.0f} million a "
        "second\n",
        generated - start, end - generated, plain, volume_of(lit) * chunk_volume / (end - start) / 1e6);
}

}  // namespace
}  // namespace fieldstone

int main() {
    try {
        fieldstone::time_lamps("in the open", {0, 20, 0});
        fieldstone::time_lamps("in a forest", {-800, 20, -780});
        fieldstone::time_generating_and_lighting();
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
