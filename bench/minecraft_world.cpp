// Exports a square of `continents` as a Minecraft world on two threads: `minecraft_world [SIDE]`. The targets are 60 s
// and 500 MiB for the usual side of 4,096 blocks, and the same memory for twice that side.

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

double mebibytes_in(const std::filesystem::path& folder) {
    std::uintmax_t bytes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        bytes += entry.is_regular_file() ? entry.file_size() : 0;
    }
    return static_cast<double>(bytes) / (1 << 20);
}

void measure(int side) {
    const testing::TemporaryFolder folder;
    const Box box{{-side / 2, -256, -side / 2}, {side / 2 - 1, 1535, side / 2 - 1}};  // from under the sea to the sky
    const Exported exported = export_region({Terrain(Recipe::built_in("continents")), box}, folder / "world",
                                            {.threads = 2, .is_minecraft_world = true});
    const double seconds = seconds_since_start();
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{0} x {0} blocks: {1:.1f} s, {2} MiB of memory, {3:.0f} MiB of files; {4}\n", side, seconds,
               usage.ru_maxrss / 1024, mebibytes_in(folder.path()), exported.summary);
}

}  // namespace
}  // namespace fieldstone

int main(int argc, char** argv) try {
    fieldstone::measure(argc > 1 ? static_cast<int>(fieldstone::parse_whole_number(argv[1]).value()) : 4096);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
