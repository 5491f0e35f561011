#include "exchange/maps/height_range.h"

#include <cmath>

#include "jobs/parallel.h"

namespace fieldstone::exchange {
namespace {

/// How far above and below the box a fitted heightmap looks for land.
constexpr int fitting_reach = 16'384;

/// The longer side, in pixels, of the coarse heightmap that tells roughly where the land is.
constexpr int preview_side = 64;

/// Returns the height that a pixel shows, which is at most `top`.
double tally_height(const Elevation& elevation, bool with_water, double top, HeightTally& tally) {
    const bool is_wet = !std::isnan(elevation.water);
    const double height = is_wet && with_water ? elevation.water : elevation.ground;
    tally.has_water = tally.has_water || is_wet;
    if (std::isnan(height)) {
        ++tally.missing;
        return height;
    }
    tally.clipped += height > top + thinnest_film ? 1 : 0;
    const double kept = std::min(height, top);
    tally.lowest = std::min(tally.lowest, kept);
    tally.highest = std::max(tally.highest, kept);
    return kept;
}

HeightTally survey_in_advance(const MapJob& job, const terrain::CompiledRecipe& compiled, Extent heights) {
    job.progress.expect(job.progress.steps() + job.grid.strips.size());
    return survey_heights(job, compiled, heights);
}

/// From 2 blocks to a pixel, a survey passes over empty heights without making their chunks.
HeightTally survey_preview(const MapJob& job, const terrain::CompiledRecipe& compiled, Extent heights) {
    const MapOptions options{.stride = std::max(stride_for(job.region.box, preview_side), 2.0),
                             .threads = job.options.threads,
                             .with_water = job.options.with_water};
    const MapGrid grid(job.region.box, options);
    return survey_in_advance({job.region, job.file, options, grid, job.progress}, compiled, heights);
}

}  // namespace

Extent HeightTally::rounded() const {
    const auto low = static_cast<int>(std::floor(lowest));
    return {low, std::max(static_cast<int>(std::ceil(highest)), low + 1)};
}

HeightTally survey_heights(const MapJob& job, const terrain::CompiledRecipe& compiled, Extent heights,
                           const HeightRowVisitor& visit) {
    HeightTally tally;
    std::vector<double> shown(job.grid.x.blocks.size());
    jobs::parallel_for_in_order(
        job.threads(), job.grid.strips.size(),
        [&] { return std::make_unique<ElevationSurvey>(job, compiled, heights); },
        [&](const auto& survey, std::size_t strip) { return survey->survey(job.grid.strips[strip]); },
        [&](const std::vector<Elevation>& elevations) {
            job.progress.advance();
            for (std::size_t first = 0; first < elevations.size(); first += shown.size()) {
                const std::span row = std::span(elevations).subspan(first, shown.size());
                std::ranges::transform(row, shown.begin(), [&](const Elevation& elevation) {
                    return tally_height(elevation, job.options.with_water, heights.high, tally);
                });
                if (visit) {
                    visit(shown, row);
                }
            }
        });
    return tally;
}

HeightRange fit_height_range(const MapJob& job, const terrain::CompiledRecipe& compiled) {
    Extent heights = job.heights();
    const Extent reach =
        Extent{heights.low - fitting_reach, heights.high + fitting_reach}.within({-world_limit, world_limit + 1});
    const HeightTally preview = survey_preview(job, compiled, reach);
    const bool has_top = preview.clipped == 0;  // land that rises without end is left to the box
    if (has_top && preview.has_heights()) {
        const Extent seen = preview.rounded();
        const int margin = 2 * chunk_size + seen.size() / 4;
        heights =
            Extent{std::min(heights.low, seen.low - margin), std::max(heights.high, seen.high + margin)}.within(reach);
    }
    HeightTally tally = survey_in_advance(job, compiled, heights);

    // A spire or a shaft may lie between the preview's pixels. Where the preview has holes too, they are empty space.
    const Extent wider{tally.missing > 0 && preview.missing == 0 ? reach.low : heights.low,
                       tally.clipped > 0 ? reach.high : heights.high};
    if (has_top && wider != heights) {
        heights = wider;
        tally = survey_in_advance(job, compiled, heights);
    }
    return {heights, tally.has_heights() ? tally.rounded() : heights};
}

}  // namespace fieldstone::exchange
