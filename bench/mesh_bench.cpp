// Meshing hilly terrain with caves: 64 blocks high, four materials in layers, and only chunks that hold surface.

#include <unordered_map>
#include <vector>

#include <benchmark/benchmark.h>

#include "fieldstone/terrain.h"
#include "mesh/mesher.h"
#include "mesh/regions.h"
#include "support/plain_mesher.h"
#include "terrain/chunk_generator.h"
#include "voxel/chunk_builder.h"

namespace fieldstone {
namespace {

constexpr std::string_view recipe = R"toml(
    version = 1
    terms.h = "36 + 48 * fbm2(x / 128, z / 128, 5) / 1.9375"  # divided by the sum of the octaves' amplitudes
    terrain.solid = "y < h and perlin3(x / 24, y / 24, z / 24) <= 0.35"
    paint = [{ block = "grass", where = "y > h - 1" }, { block = "dirt", where = "y > h - 4" },
             { block = "gravel", where = "y > h - 12" }]
)toml";

const std::vector<Neighbourhood>& surface_chunks() {
    static const std::vector<Neighbourhood> chunks = [] {
        const Terrain terrain(Recipe::parse(recipe));
        terrain::ChunkGenerator generator(*terrain.compiled());
        std::unordered_map<ChunkPos, ChunkRef, ChunkPosHash> world;
        const auto chunk_at = [&](ChunkPos at) { return world.try_emplace(at, generator.generate(at)).first->second; };
        std::vector<Neighbourhood> found;
        for_each_position({{0, 0, 0}, {7, 1, 7}}, [&](BlockPos p) {
            if (!chunk_at({p.x, p.y, p.z})->is_uniform()) {
                found.push_back(testing::neighbourhood_of({p.x, p.y, p.z}, chunk_at));
            }
        });
        return found;
    }();
    return chunks;
}

/// Runs `work(index)`, which returns the number of quads that it made, over the chunks in turn.
template <typename Work>
void measure(benchmark::State& state, Work work) {
    const std::size_t count = surface_chunks().size();
    std::size_t quads = 0;
    std::size_t next = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        quads += work(next++ % count);
    }
    using benchmark::Counter;
    state.counters["per_block"] = Counter(chunk_volume, Counter::kIsIterationInvariantRate | Counter::kInvert);
    state.counters["quads"] = Counter(static_cast<double>(quads), Counter::kAvgIterations);
}

void mesh_with_gathering(benchmark::State& state) {
    mesh::Mesher mesher;
    mesh::Mesh mesh;
    measure(state, [&](std::size_t i) {
        mesher.build(surface_chunks()[i], {}, mesh);
        return mesh.quads.size();
    });
}

/// Streets of two-storey houses. Half of their blocks are shaped: roofs, floors, windows, doors and fences.
Neighbourhood town(bool has_shapes) {
    const Terrain terrain(Recipe::parse(R"toml(
        version = 2
        terms = { u = "floor(x % 16) - 8", v = "floor(z % 16) - 8", w = "floor(y)", ring = "max(abs(u), abs(v))" }
        terrain.solid = """w == 0 or (w > 0 and ring == 4 and w < 12 - abs(v)) or (ring < 4 and w == 4)
                           or (ring < 6 and w == 12 - abs(v)) or (ring == 7 and w == 1)"""
        paint = [{ block = "grass", where = "w == 0" },
                 { block = "planks_fence[east=true,west=true]", where = "ring == 7 and abs(v) == 7" },
                 { block = "planks_fence[north=true,south=true]", where = "ring == 7" },
                 { block = "red_roof_tiles_stairs", where = "w == 12 - abs(v) and v > 0" },
                 { block = "red_roof_tiles_stairs[facing=south]", where = "w == 12 - abs(v)" },
                 { block = "planks_slab[type=top]", where = "ring < 4" },
                 { block = "planks_door", where = "u == 0 and v == 4 and w < 3" },
                 { block = "glass_pane[east=true,west=true]", where = "abs(u) == 2 and w % 4 == 2" },
                 { block = "log", where = "abs(u) == abs(v)" }, { block = "plaster" }]
    )toml"));
    terrain::ChunkGenerator generator(*terrain.compiled());
    return testing::neighbourhood_of({}, [&](ChunkPos at) {
        const ChunkRef chunk = generator.generate(at);
        ChunkBuilder builder(*chunk);
        chunk->for_each_shaped([&](LocalPos p, Block block) { builder.set(p, has_shapes ? block : block.material()); });
        return builder.build();
    });
}

/// Target: with shapes, at most 3 times the time without.
void mesh_town(benchmark::State& state, bool has_shapes) {
    const Neighbourhood chunks = town(has_shapes);
    mesh::Mesher mesher;
    mesh::Mesh mesh;
    measure(state, [&](std::size_t /*index*/) {
        mesher.build(chunks, {}, mesh);
        return mesh.quads.size();
    });
    int shaped = 0;
    int built = 0;
    for_each_position({{0, 1, 0}, {31, 31, 31}}, [&](BlockPos p) {
        shaped += chunks.centre().at(local_of(p)).is_shaped() ? 1 : 0;
        built += chunks.centre().at(local_of(p)).is_solid() ? 1 : 0;
    });
    state.counters["shaped_share"] = static_cast<double>(shaped) / built;
}

void gathering_alone(benchmark::State& state) {
    mesh::Mesher mesher;
    measure(state, [&](std::size_t i) {
        mesher.gather(surface_chunks()[i]);
        return 0;
    });
}

void regions_for_culling(benchmark::State& state) {
    mesh::RegionFinder finder;
    measure(state, [&](std::size_t i) {
        benchmark::DoNotOptimize(finder.find(surface_chunks()[i].centre()));
        return 0;
    });
}

void plain_mesher_without_gathering(benchmark::State& state) {
    const std::vector<testing::PaddedBlocks> padded(surface_chunks().begin(), surface_chunks().end());
    std::vector<mesh::Quad> quads;
    measure(state, [&](std::size_t i) {
        testing::mesh_plainly(padded[i], quads);
        return quads.size();
    });
}

BENCHMARK(mesh_with_gathering);
BENCHMARK_CAPTURE(mesh_town, cubes, false);
BENCHMARK_CAPTURE(mesh_town, shapes, true);
BENCHMARK(gathering_alone);
BENCHMARK(regions_for_culling);
BENCHMARK(plain_mesher_without_gathering);

}  // namespace
}  // namespace fieldstone
