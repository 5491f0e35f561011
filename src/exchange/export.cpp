#include "exchange/export.h"

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/system.h"
#include "exchange/block_export.h"
#include "exchange/minecraft/world_export.h"
#include "exchange/surface/streaming.h"
#include "formats/file_formats.h"
#include "terrain/census.h"
#include "terrain/compiled_recipe.h"

namespace fieldstone::exchange {
namespace {

void check_world_export(const ExportOptions& options) {
    if (is_in_browser) {
        throw Error("a Minecraft world is a folder, which a page cannot write; export it with the desktop program");
    }
    if (options.is_smooth || options.millimetres != 1) {
        throw Error(fmt::format("a Minecraft world holds blocks, so it {}",
                                options.is_smooth ? "cannot be smooth" : "takes no scale"));
    }
}

}  // namespace

void check_export(const std::filesystem::path& file, const ExportOptions& options) {
    if (options.is_minecraft_world) {
        return check_world_export(options);
    }
    const formats::FileFormat& format = formats::format_to_write(file);
    if (options.millimetres != 1 && !format.takes_scale) {
        throw Error(fmt::format("only an {} file takes a scale; in a {} file a block is 1",
                                formats::scalable_extensions(), format.extension));
    }
    if (!(options.millimetres >= 0.001 && options.millimetres <= 1000)) {
        throw Error("the size of a block must be from 0.001 to 1000 millimetres");
    }
    if (options.is_smooth && format.write_mesh == nullptr) {
        throw Error(fmt::format("a {} file holds blocks, so it cannot be smooth", format.extension));
    }
}

Exported run_job(const Region& region, const std::filesystem::path& file, const ExportOptions& options,
                 Progress* progress, const std::function<Exported(const ExportJob&)>& work) {
    std::ignore = terrain::checked_stacks(region.box);
    Progress unwatched;
    return work({region, file, options, progress != nullptr ? *progress : unwatched});
}

const terrain::FormulaTerrain& formulas_of(const Region& region) {
    const terrain::FormulaTerrain* const formulas = region.terrain.compiled()->formulas();
    if (formulas == nullptr) {
        throw Error(
            "only formulas have a smooth surface, and this terrain comes from a generator; export its blocks instead");
    }
    return *formulas;
}

void refuse_empty_box() {
    throw Error("the box is empty, so there is nothing to export");
}

}  // namespace fieldstone::exchange

fieldstone::Exported fieldstone::export_region(const Region& region, const std::filesystem::path& file,
                                               const ExportOptions& options, Progress* progress) {
    exchange::check_export(file, options);
    if (options.is_minecraft_world && !is_in_browser) {  // the page is smaller without the writer
        exchange::minecraft::require_fitting_box(region.box);
        return exchange::run_job(region, file, options, progress, exchange::minecraft::write_world);
    }
    require_safe_to_write(file, region.terrain.compiled()->source_files);
    const formats::FileFormat& format = formats::format_to_write(file);
    return exchange::run_job(region, file, options, progress, [&](const exchange::ExportJob& job) {
        const ImportedAs imported = format.takes_imported ? ImportedAs::originals : ImportedAs::looks;
        return format.write_mesh != nullptr ? format.write_mesh(exchange::mesh_source_of(job), file)
                                            : format.write_blocks(exchange::block_source_of(job, imported), file);
    });
}
