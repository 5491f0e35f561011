#include "exchange/maps/map.h"

#include <fmt/format.h>

#include "base/boxes.h"
#include "base/files/files.h"
#include "base/text.h"
#include "formats/elevation/heightmap_writer.h"
#include "jobs/parallel.h"
#include "terrain/compiled_recipe.h"

namespace fieldstone::exchange {

int MapJob::threads() const {
    return options.threads > 0 ? options.threads : jobs::thread_count(0) + 1;
}

void check_map(const std::filesystem::path& file, const MapOptions& options) {
    if (options.stride && !(*options.stride >= MapGrid::least_stride)) {
        throw Error("a map must have at least 0.001 blocks to a pixel");
    }
    const auto require_heightmap = [&](bool is_wanted, std::string_view what) {
        if (is_wanted && !options.is_heightmap) {
            throw Error(fmt::format("only a heightmap can {}; ask for one with --heightmap", what));
        }
    };
    const auto encoding = formats::heightmap_encoding_for(file);
    require_heightmap(encoding && encoding != formats::HeightmapEncoding::png,
                      "be a " + file.extension().string() + " file");
    require_heightmap(options.with_water, "give the water's height");
    require_heightmap(options.is_smooth, "be smooth");
    require_heightmap(options.fits_range, "be fitted to the land");
    require_heightmap(options.with_masks, "have masks");
    require_heightmap(options.engine != MapOptions::Engine::none, "be sized for an engine");
}

void refuse_empty_map() {
    throw Error("the box is empty, so there is nothing to map");
}

}  // namespace fieldstone::exchange

fieldstone::Exported fieldstone::export_map(const Region& region, const std::filesystem::path& file,
                                            const MapOptions& options, Progress* progress) {
    require_proper(region.box);
    require_safe_to_write(file, region.terrain.compiled()->source_files);
    exchange::check_map(file, options);
    if (1.0 + region.box.max.y - region.box.min.y > MapOptions::tallest_box) {
        throw Error("the box is too tall for a map: the limit is " + counted(MapOptions::tallest_box, "block"));
    }
    const exchange::MapGrid grid(region.box, options);
    Progress unwatched;
    const exchange::MapJob job{region, file, options, grid, progress != nullptr ? *progress : unwatched};
    Exported exported{fmt::format("{} x {} pixels at a scale of 1:{:.10g}", grid.size().x, grid.size().y, grid.stride)};
    if (options.is_heightmap) {
        exported.notes = exchange::write_heightmap(job);
    } else {
        exchange::write_colour_map(job);
    }
    return exported;
}
