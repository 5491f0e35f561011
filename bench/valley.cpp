// Exports a square of `overworld` as a smooth .glb of 200,000 triangles on two threads: `valley [SIDE]`. The targets
// are 10 s and 15 MB for the usual side of 800 blocks, and 500 MiB of memory for ten times that area.

#include <cstdio>
#include <exception>

#include <fmt/format.h>
#include <sys/resource.h>

#include "base/process.h"
#include "base/text.h"
#include "fieldstone/region.h"
#include "support/temporary_folder.h"

namespace fieldstone {
namespace {

void measure(int side) {
    const testing::TemporaryFolder folder;
    const std::filesystem::path file = folder / "valley.glb";
    const Region valley{Terrain(Recipe::built_in("overworld")),
                        {{-side / 2, -64, -side / 2}, {side / 2 - 1, 319, side / 2 - 1}}};
    const Exported exported = export_region(valley, file, {.is_smooth = true, .threads = 2, .triangles = 200'000});
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{0} x {0} blocks: {1:.1f} s, {2} MiB of memory, a file of {3:.1f} MB; {4}\n", side,
               seconds_since_start(), usage.ru_maxrss / 1024, static_cast<double>(file_size(file)) / 1e6,
               exported.summary);
}

}  // namespace
}  // namespace fieldstone

int main(int argc, char** argv) try {
    fieldstone::measure(argc > 1 ? static_cast<int>(fieldstone::parse_whole_number(argv[1]).value()) : 800);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
