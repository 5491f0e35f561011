#include <fmt/format.h>

#include "base/text.h"
#include "exchange/maps/engines.h"
#include "exchange/maps/height_range.h"
#include "exchange/maps/masks.h"
#include "formula/evaluate/drainage_sampler.h"

namespace fieldstone::exchange {
namespace {

std::string note_on_values(formats::HeightmapEncoding encoding, Extent range) {
    switch (encoding) {
        case formats::HeightmapEncoding::geotiff: return "each pixel is its y as a float, and a block is a metre";
        case formats::HeightmapEncoding::raw:
            return fmt::format("0 is y = {} and 65,535 is y = {}, in 16 bits with the low byte first", range.low,
                               range.high);
        default: return fmt::format("black is y = {} and white is y = {}", range.low, range.high);
    }
}

void add_notes_on_clipping(const MapJob& job, Extent heights, const HeightTally& tally,
                           formats::HeightmapEncoding encoding, std::vector<std::string>& notes) {
    const auto share = [&](std::uint64_t pixels) {
        const double all = 1.0 * job.grid.size().x * job.grid.size().y;
        return fmt::format("{} ({:.3g}%)", counted(pixels, "pixel"), 100 * static_cast<double>(pixels) / all);
    };
    const bool is_fitted = job.options.fits_range;
    if (tally.clipped > 0) {
        notes.push_back(fmt::format("clipped at the top: in {} the surface is above y = {}{}", share(tally.clipped),
                                    heights.high, is_fitted ? "" : "; raise the box, or give --fit"));
    }
    if (tally.missing > 0) {
        notes.push_back(
            fmt::format("clipped at the bottom, or empty: in {} there is no ground from y = {} to {}, so {}{}",
                        share(tally.missing), heights.low, heights.high,
                        encoding == formats::HeightmapEncoding::geotiff ? "they have no data" : "they are 0",
                        is_fitted ? "" : "; if it lies deeper, lower the box, or give --fit"));
    }
}

void add_note_on_valleys(const terrain::CompiledRecipe& compiled, double stride, std::vector<std::string>& notes) {
    if (const terrain::FormulaTerrain* const formulas = compiled.formulas(); formulas != nullptr) {
        for (const formula::Drainage& drainage : formulas->graph.drainages()) {
            if (const double widest = formula::DrainageSampler::widest_spacing * drainage.settings.cell;
                stride > widest) {
                notes.push_back(
                    fmt::format("the valleys and lakes of drain are left out; a scale of up to {} keeps them", widest));
            }
        }
    }
}

}  // namespace

std::vector<std::string> write_heightmap(const MapJob& job) {
    const std::unique_ptr compiled = job.region.terrain.compiled()->without_trees();
    if (job.options.is_smooth && compiled->formulas() == nullptr) {
        throw Error(
            "only formulas have a smooth surface, and this terrain comes from a generator; map its blocks instead");
    }
    OutputFile output(job.file);
    const MapGrid& grid = job.grid;
    job.progress.expect(grid.strips.size());
    const HeightRange range =
        job.options.fits_range ? fit_height_range(job, *compiled) : HeightRange{job.heights(), job.heights()};

    const auto encoding = formats::heightmap_encoding_for(job.file).value_or(formats::HeightmapEncoding::png);
    const formats::HeightmapLayout layout{
        grid.size(), 1.0 * range.written.low, 1.0 * range.written.high, {grid.x.first, -grid.z.first}, grid.stride};
    const auto writer = formats::make_heightmap_writer(encoding, layout, output);
    MapMasks masks(job);
    const HeightTally tally = survey_heights(job, *compiled, range.surveyed, [&](auto heights, auto elevations) {
        writer->add_row(heights);
        if (job.options.with_masks) {
            masks.add_row(elevations);
        }
    });
    if (!tally.has_heights() && !tally.has_water) {
        refuse_empty_map();
    }

    std::vector<std::string> notes{note_on_values(encoding, range.written)};
    std::ranges::move(import_notes(job.options.engine, job.file, layout), std::back_inserter(notes));
    if (job.options.with_masks) {
        notes.push_back(masks.finish());
    }
    add_notes_on_clipping(job, range.surveyed, tally, encoding, notes);
    add_note_on_valleys(*compiled, grid.stride, notes);
    output.finish();
    return notes;
}

}  // namespace fieldstone::exchange
