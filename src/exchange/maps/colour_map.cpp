#include <cmath>

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "base/files/output_file.h"
#include "exchange/maps/map.h"
#include "exchange/maps/map_survey.h"
#include "formats/png_writer.h"
#include "jobs/parallel.h"
#include "texture/block_colours.h"

namespace fieldstone::exchange {
namespace {

/// A spot's colour, lit from the top left, with water that darkens as it deepens. An empty spot is transparent.
glm::u8vec4 shaded(const Spot& spot, const Spot& left, const Spot& above, float stride) {
    constexpr glm::vec3 shallows(64, 160, 196);
    constexpr glm::vec3 deeps(20, 62, 128);
    if (spot.ground == Spot::none) {
        return spot.water == Spot::none ? glm::vec4(0) : glm::vec4(deeps, 255);
    }
    const auto rise_from = [&](const Spot& other) {
        return other.ground == Spot::none ? 0 : spot.ground - other.ground;
    };
    const float slope = static_cast<float>(rise_from(left) + rise_from(above)) / stride;
    const float light = 0.88f + (slope > 0 ? 0.24f : 0.5f) * slope / (1.2f + std::abs(slope));
    glm::vec3 colour = glm::vec3(texture::channels_of(texture::colour_of(spot.block))) * light;
    if (spot.water != Spot::none) {
        const auto depth = static_cast<float>(spot.water - spot.ground);
        colour = glm::mix(colour, glm::mix(shallows, deeps, depth / (depth + 14)), (depth + 2) / (depth + 4));
    }
    return glm::vec4(glm::min(colour, 255.0f), 255);
}

bool is_empty_spot(const Spot& spot) {
    return std::max(spot.ground, spot.water) == Spot::none;
}

}  // namespace

void write_colour_map(const MapJob& job) {
    const MapGrid& grid = job.grid;
    const std::size_t width = grid.x.blocks.size();
    const auto run = static_cast<float>(std::max(grid.stride, 1.0));
    OutputFile output(job.file);
    formats::PngWriter png(grid.size(), formats::PngWriter::Pixels::rgba,
                           [&](std::string_view bytes) { output.write(bytes); });
    std::vector<Spot> last_row;
    const auto write_row = [&](std::span<const Spot> row) {
        const std::span<const Spot> above = last_row.empty() ? row : last_row;
        std::vector<glm::u8vec4> pixels(width);
        for (std::size_t x = 0; x < width; ++x) {
            pixels[x] = shaded(row[x], row[x > 0 ? x - 1 : 0], above[x], run);
        }
        png.add_row(std::as_bytes(std::span(pixels)));
        last_row.assign(row.begin(), row.end());
    };

    bool is_empty = true;
    job.progress.expect(grid.strips.size());
    jobs::parallel_for_in_order(
        job.threads(), grid.strips.size(),
        [&] {
            return std::make_unique<MapSurvey>(*job.region.terrain.compiled(), job.region.edits.get(), job.heights(),
                                               grid.stride);
        },
        [&](const auto& survey, std::size_t strip) {
            return survey->survey(grid.x.blocks, grid.zs_of(grid.strips[strip]));
        },
        [&](const std::vector<Spot>& spots) {
            job.progress.advance();
            is_empty = is_empty && std::ranges::all_of(spots, is_empty_spot);
            for (std::size_t first = 0; first < spots.size(); first += width) {
                write_row(std::span(spots).subspan(first, width));
            }
        });
    if (is_empty) {
        refuse_empty_map();
    }
    output.finish();
}

}  // namespace fieldstone::exchange
