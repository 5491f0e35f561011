#include "exchange/maps/elevation_survey.h"

#include <cmath>

#include "terrain/formulas/formula_terrain.h"

namespace fieldstone::exchange {
namespace {

constexpr double no_elevation = std::numeric_limits<double>::quiet_NaN();

double top_of_block(int height) {
    return height == Spot::none ? no_elevation : height + 1.0;
}

}  // namespace

ElevationSurvey::ElevationSurvey(const MapJob& job, const terrain::CompiledRecipe& compiled, Extent heights)
    : true_heights_(job.options.is_smooth ? std::make_unique<TrueHeights>(*compiled.formulas()) : nullptr),
      job_(job),
      heights_(heights),
      inside_(compiled, job.region.edits.get(), heights, job.grid.stride),
      above_(compiled, job.region.edits.get(), {heights.high, heights.high + 1}, job.grid.stride) {}

std::vector<Elevation> ElevationSurvey::survey(Extent rows) {
    const std::vector<Spot> spots = inside_.survey(job_.grid.x.blocks, job_.grid.zs_of(rows));
    std::vector<Elevation> elevations(spots.size());
    std::ranges::transform(spots, elevations.begin(), [](const Spot& spot) {
        return Elevation{top_of_block(spot.ground), top_of_block(spot.water), spot.block};
    });
    mark_clipped(rows, elevations);
    if (true_heights_) {
        smooth(rows, elevations);
    }
    return elevations;
}

void ElevationSurvey::mark_clipped(Extent rows, std::span<Elevation> elevations) {
    const double top = heights_.high;
    const auto is_at_top = [&](const Elevation& elevation) {
        return elevation.ground == top || elevation.water == top;
    };
    if (heights_.high > world_limit || std::ranges::none_of(elevations, is_at_top)) {
        return;
    }
    const std::vector<Spot> spots = above_.survey(job_.grid.x.blocks, job_.grid.zs_of(rows));
    for (std::size_t i = 0; i < spots.size(); ++i) {
        Elevation& elevation = elevations[i];
        if (is_at_top(elevation) && spots[i].water != Spot::none) {
            elevation.water = top + 1;
        } else if (elevation.ground == top && spots[i].ground != Spot::none) {
            elevation.ground = top + 1;
        }
    }
}

void ElevationSurvey::smooth(Extent rows, std::span<Elevation> elevations) {
    const MapGrid& grid = job_.grid;
    edits_.clear();
    if (const EditSource* const source = job_.region.edits.get()) {
        const ChunkPos low = chunk_of({grid.x.blocks.front(), 0, grid.z.blocks[rows.low]});
        const ChunkPos high = chunk_of({grid.x.blocks.back(), 0, grid.z.blocks[rows.high - 1]});
        for (const ChunkPos column : source->edited_columns(low, high)) {
            Box box = box_of(column);
            box.min.y = heights_.low;
            box.max.y = heights_.high;
            edits_.try_emplace({column.x, column.z}, source, box);
        }
    }
    const int width = grid.size().x;
    for (int left = 0; left < width; left += chunk_size) {
        std::vector<Pixel> pixels;
        std::vector<glm::dvec2> places;
        const Box tile{{left, 0, rows.low}, {std::min(left + chunk_size, width) - 1, 0, rows.high - 1}};
        for_each_position(tile, [&](BlockPos at) {
            pixels.push_back(
                {&elevations[(at.z - rows.low) * width + at.x], {grid.x.blocks[at.x], 0, grid.z.blocks[at.z]}});
            places.emplace_back(grid.x.middles[at.x], grid.z.middles[at.z]);
        });
        true_heights_->bind(places, grid.stride);
        smooth_ground(pixels);
        if (job_.options.with_water || job_.options.with_masks) {
            smooth_water(pixels);
        }
    }
}

void ElevationSurvey::smooth_ground(std::span<Pixel> pixels) {
    std::vector<TrueHeights::Search> searches;
    for (Pixel& pixel : pixels) {
        const double face = std::fmax(pixel.elevation->ground, heights_.low);
        pixel.is_beside_edit = is_edited(pixel, face - 1) || is_edited(pixel, face);
        searches.push_back(search_near(pixel, face, heights_.low));
    }
    const std::vector<double> tops = true_heights_->tops(terrain::FormulaTerrain::solid_output, searches);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        double& ground = pixels[i].elevation->ground;
        ground = is_settled(pixels[i], ground) ? ground : tops[i];
    }
}

void ElevationSurvey::smooth_water(std::span<const Pixel> pixels) {
    std::vector<TrueHeights::Search> searches;
    for (const Pixel& pixel : pixels) {
        const double bed = std::fmax(pixel.elevation->ground, heights_.low);
        searches.push_back(search_near(pixel, std::fmax(pixel.elevation->water, bed), bed));
    }
    const std::vector<double> tops = true_heights_->tops(terrain::FormulaTerrain::water_output, searches);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        Elevation& elevation = *pixels[i].elevation;
        elevation.water = is_settled(pixels[i], elevation.water) ? elevation.water : tops[i];
        if (elevation.ground > heights_.high || elevation.ground >= elevation.water) {
            elevation.water = no_elevation;
        }
    }
}

TrueHeights::Search ElevationSurvey::search_near(const Pixel& pixel, double face, double floor) const {
    const double lowest = floor + thinnest_film;
    const double highest = is_edited(pixel, face) ? face : heights_.high + 1.0;
    return {std::max(face - 0.5, lowest), lowest, std::max(highest, lowest)};
}

bool ElevationSurvey::is_settled(const Pixel& pixel, double face) const {
    return std::isnan(face) ? pixel.is_beside_edit : face > heights_.high || is_edited(pixel, face - 1);
}

bool ElevationSurvey::is_edited(const Pixel& pixel, double height) const {
    const ChunkPos chunk = chunk_of(pixel.column);
    const auto found = edits_.find({chunk.x, chunk.z});
    return found != edits_.end() &&
           found->second.at({pixel.column.x, static_cast<int>(std::floor(height)), pixel.column.z}).has_value();
}

}  // namespace fieldstone::exchange
