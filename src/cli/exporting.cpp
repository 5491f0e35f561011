#include "cli/exporting.h"

#include <fmt/format.h>

#include "base/interruption.h"
#include "base/text.h"
#include "cli/progress_watcher.h"

namespace fieldstone::cli {

void write_region(const WorldArguments& world, const Box& box, const std::string& file,
                  const std::function<Exported(const Region&, Progress&)>& write) {
    const OpenWorld open = world.open_to_read();
    const Region region = world.region_of(open, box);
    catch_interruptions();
    const Exported exported = ProgressWatcher().watch([&](Progress& progress) { return write(region, progress); });
    fmt::print("wrote {}: {}\n", printable(file), exported.summary);
    for (const std::string& note : exported.notes) {
        fmt::print("{}\n", note);
    }
}

}  // namespace fieldstone::cli
