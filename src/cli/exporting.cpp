#include "cli/exporting.h"

#include <fmt/core.h>

#include "base/interruption.h"
#include "base/text.h"
#include "cli/progress_watcher.h"

namespace fieldstone::cli {

void write_region(const WorldArguments& world, const Box& box, const std::string& file,
                  const std::function<exchange::Exported(const exchange::Region&, Progress&)>& write) {
    const OpenWorld open = world.open_to_read();
    const exchange::Region region{world.compile(open.recipe), open.edits(), box};
    catch_interruptions();
    const exchange::Exported exported =
        ProgressWatcher().watch([&](Progress& progress) { return write(region, progress); });
    fmt::print("wrote {}: {}\n", printable(file), exported.summary);
    for (const std::string& note : exported.notes) {
        fmt::print("{}\n", note);
    }
}

}  // namespace fieldstone::cli
