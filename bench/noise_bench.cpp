// Noise through the whole formula evaluator, from binding a chunk's columns to its last layer of doubles.
// Targets: perlin3 at least 20 times as fast as stb_perlin, and five octaves of erosion at 150 ns a column or less.

#include <algorithm>
#include <array>
#include <vector>

#include <benchmark/benchmark.h>

#include "base/coordinates.h"
#include "formula/compile/compiler.h"
#include "formula/evaluate/evaluator.h"

// stb_perlin is compiled here rather than linked, so that it gets the same optimisation as ours.
#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

namespace fieldstone {
namespace {

void evaluate_chunks(benchmark::State& state, const char* text, int layers, const char* simd = "auto") {
    if (const auto targets = formula::simd_targets();
        simd != std::string_view("auto") && std::ranges::count(targets, simd) == 0) {
        state.SkipWithError("this processor lacks the instruction set");
        return;
    }
    formula::Compiler compiler(1);
    const std::array outputs{compiler.number({text})};
    const formula::Tape tape = compile_tape(compiler.graph(), outputs, formula::Layout::grid);
    formula::Evaluator evaluator(tape, formula::kernels_for(simd));

    std::array<double, chunk_size> coordinates{};
    double next = 0.5;
    for ([[maybe_unused]] const auto iteration : state) {
        for (double& coordinate : coordinates) {
            coordinate = next++;
        }
        evaluator.bind({coordinates, coordinates});
        for (int layer = 0; layer < layers; ++layer) {
            benchmark::DoNotOptimize(evaluator.evaluate(0, coordinates[layer]));
        }
    }
    state.SetItemsProcessed(state.iterations() * chunk_area * layers);
}

void stb_perlin3(benchmark::State& state) {
    std::vector<float> samples(chunk_volume);
    int start = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const auto scaled = [&](int i) { return static_cast<float>(start + i) * (1 / 47.3f); };
        for_each_position({{0, 0, 0}, {31, 31, 31}}, [&](BlockPos p) {
            samples[(p.y * chunk_size + p.z) * chunk_size + p.x] =
                stb_perlin_noise3(scaled(p.x), scaled(p.y), scaled(p.z), 0, 0, 0);
        });
        benchmark::DoNotOptimize(samples.data());
        start = (start + chunk_size) % 100'000;
    }
    state.SetItemsProcessed(state.iterations() * chunk_volume);
}

constexpr const char* plain_perlin = "perlin3(x / 47.3, y / 47.3, z / 47.3)";
constexpr const char* warped_perlin =
    "perlin3(x / 47.3 + perlin3(x / 90, y / 90, z / 90, 1), y / 47.3 + perlin3(x / 90, y / 90, z / 90, 2),"
    "        z / 47.3 + perlin3(x / 90, y / 90, z / 90, 3))";
constexpr const char* five_octaves = "fbm2(x / 128, z / 128, 5)";

BENCHMARK(stb_perlin3);
BENCHMARK_CAPTURE(evaluate_chunks, perlin3, plain_perlin, chunk_size);
BENCHMARK_CAPTURE(evaluate_chunks, perlin3_with_avx2, plain_perlin, chunk_size, "avx2");
BENCHMARK_CAPTURE(evaluate_chunks, perlin3_wavelength_8, "perlin3(x / 8, y / 8, z / 8)", chunk_size);
BENCHMARK_CAPTURE(evaluate_chunks, perlin3_warped, warped_perlin, chunk_size);
BENCHMARK_CAPTURE(evaluate_chunks, perlin3_warped_with_avx2, warped_perlin, chunk_size, "avx2");
BENCHMARK_CAPTURE(evaluate_chunks, fbm2_five_octaves, five_octaves, 1);
BENCHMARK_CAPTURE(evaluate_chunks, fbm2_five_octaves_with_avx2, five_octaves, 1, "avx2");
BENCHMARK_CAPTURE(evaluate_chunks, erosion_five_octaves, "erode(200 * fbm2(x / 900, z / 900, 3), 0.6, 128, 5)", 1);

}  // namespace
}  // namespace fieldstone
