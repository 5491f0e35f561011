#include "exchange/export.h"

#include "base/files/files.h"
#include "base/system.h"
#include "exchange/block_export.h"
#include "exchange/minecraft/world_export.h"
#include "exchange/print/print_export.h"
#include "exchange/scene/scene.h"
#include "formats/file_formats.h"
#include "terrain/census.h"
#include "terrain/compiled_recipe.h"

namespace fieldstone::exchange {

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
        if (format.write_print != nullptr) {
            return exchange::write_print(job, format);
        }
        const ImportedAs imported = format.takes_imported ? ImportedAs::originals : ImportedAs::looks;
        return format.write_mesh != nullptr ? format.write_mesh(exchange::scene::source_of(job), file)
                                            : format.write_blocks(exchange::block_source_of(job, imported), file);
    });
}
