// Fills a grid of 512 x 512 x 512 blocks from each of ten surfaces as people paste them, and makes its smooth mesh, on
// one thread: `surfaces [NAME]`. Times are the processor's. Filling is also timed without pruning by bounds.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <exception>

#include <fmt/format.h>

#include "fieldstone/region.h"
#include "terrain/chunk_generator.h"
#include "voxel/cell_masks.h"

namespace fieldstone {
namespace {

struct Surface {
    std::string_view name;
    std::string_view formula;
};

constexpr std::array<Surface, 10> surfaces{{
    {"sphere", "x^2 + y^2 + z^2 = 240^2"},
    {"torus", "(sqrt(x^2 + z^2) - 170)^2 + y^2 = 70^2"},
    {"gyroid", "sin(x/40) cos(y/40) + sin(y/40) cos(z/40) + sin(z/40) cos(x/40) = 0"},
    {"schwarz", "cos(x/40) + cos(y/40) + cos(z/40) = 0"},
    {"heart", "a = x/190; b = y/190; c = z/190; (a^2 + 2.25 c^2 + b^2 - 1)^3 - a^2 b^3 - 0.1125 c^2 b^3 = 0"},
    {"tanglecube", "a = x/100; b = y/100; c = z/100; a^4 - 5a^2 + b^4 - 5b^2 + c^4 - 5c^2 + 11.8 = 0"},
    {"double_torus", "a = x/140; b = y/140; c = z/140; (a^2 (1 - a^2) - c^2)^2 + b^2 / 2 = 0.025"},
    {"octahedron", "|x| + |y| + |z| = 250"},
    {"drilled_cube",
     "max(|x| - 180, |y| - 180, |z| - 180, sqrt(x^2 + y^2 + z^2) - 240,"
     "    100 - sqrt(min(x^2 + y^2, y^2 + z^2, z^2 + x^2))) = 0"},
    {"rippled_ball", "sqrt(x^2 + y^2 + z^2) = 200 + 20 sin(x y / 3000) cos((y + z) / 30)"},
}};

constexpr Box grid{{-256, -256, -256}, {255, 255, 255}};

template <typename Work>
double least_milliseconds(int runs, Work work) {
    std::clock_t least = 0;
    for (int run = 0; run < runs; ++run) {
        const std::clock_t start = std::clock();
        work();
        least = std::min(std::clock() - start, run == 0 ? std::numeric_limits<std::clock_t>::max() : least);
    }
    return 1e3 * static_cast<double>(least) / CLOCKS_PER_SEC;
}

std::vector<ChunkRef> chunks_of(std::string_view formula, formula::Skipping skipping) {
    const Terrain terrain(Recipe::from_formula(formula));
    terrain::ChunkGenerator generator(*terrain.compiled(), skipping);
    std::vector<ChunkRef> chunks;
    const Stacks stacks(grid);
    for (std::size_t i = 0; i < stacks.size(); ++i) {
        for (ChunkPos at = stacks[i].low; at.y <= stacks[i].high_y; ++at.y) {
            chunks.push_back(generator.generate(at));
        }
    }
    return chunks;
}

void measure(const Surface& surface) {
    std::vector<ChunkRef> chunks;
    const double unpruned = least_milliseconds(1, [&] { chunks = chunks_of(surface.formula, formula::Skipping::off); });
    const double filling = least_milliseconds(3, [&] { chunks = chunks_of(surface.formula, formula::Skipping::on); });
    std::uint64_t solid = 0;
    for (const ChunkRef& chunk : chunks) {
        solid += count_cells(chunk->opaque());
    }
    std::size_t triangles = 0;
    const double meshing = least_milliseconds(1, [&] {
        const Region region{Terrain(Recipe::from_formula(surface.formula)), grid};
        for (const MeshPart& part : mesh_of(region, {.is_smooth = true, .threads = 1})) {
            triangles += part.indices.size() / 3;
        }
    });
    fmt::print("| {} | {:.1f} ms | {:.0f} ms | {} | {:.0f} ms | {} |\n", surface.name, filling, unpruned, solid,
               meshing, triangles);
}

}  // namespace
}  // namespace fieldstone

int main(int count, char** arguments) try {
    fmt::print(
        "| Surface | Filling | Without pruning | Solid blocks | Smooth mesh | Triangles "
        "|\n|---|---|---|---|---|---|\n");
    for (const fieldstone::Surface& surface : fieldstone::surfaces) {
        if (count < 2 || surface.name == arguments[1]) {
            fieldstone::measure(surface);
        }
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
