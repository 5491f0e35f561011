#include "exchange/map.h"

#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "base/files/files.h"
#include "base/files/output_file.h"
#include "base/text.h"
#include "exchange/map_survey.h"
#include "formats/elevation/heightmap_writer.h"
#include "formats/png_writer.h"
#include "jobs/parallel.h"
#include "texture/block_colours.h"

namespace fieldstone::exchange {
namespace {

using Row = std::span<const Spot>;

/// The block under the middle of each pixel along an axis.
std::vector<int> blocks_along(int low, int high, double stride) {
    const double length = 1.0 + high - low;
    const double pixels = std::max(std::ceil(length / stride - 1e-6), 1.0);
    if (pixels > MapOptions::longest_side) {
        throw Error(
            fmt::format("the map is too large: the limit is {} a side", counted(MapOptions::longest_side, "pixel")));
    }
    std::vector<int> blocks(static_cast<std::size_t>(pixels));
    for (int pixel = 0; pixel < std::ssize(blocks); ++pixel) {
        blocks[pixel] = static_cast<int>(low + std::min(std::floor((pixel + 0.5) * stride), length - 1));
    }
    return blocks;
}

/// Splits the rows into strips of at most 32. Close up, strips end with the chunks, so that no chunk is made twice.
std::vector<std::span<const int>> strips_of(std::span<const int> zs, double stride) {
    std::vector<std::span<const int>> strips;
    while (!zs.empty()) {
        const auto in_chunk = std::ranges::upper_bound(zs, zs.front() | (chunk_size - 1)) - zs.begin();
        strips.push_back(zs.first(std::min<std::size_t>(stride < 2 ? in_chunk : std::ssize(zs), chunk_size)));
        zs = zs.subspan(strips.back().size());
    }
    return strips;
}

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

/// Takes the rows of a map from the top, and encodes them.
using RowWriter = std::function<void(Row)>;

RowWriter height_writer(glm::ivec2 size, Extent heights, bool with_water, const formats::PngWriter::Sink& sink) {
    return [=, png = std::make_shared<formats::HeightmapWriter>(size, heights.size(), sink)](Row row) {
        std::vector<int> tops(row.size());
        std::ranges::transform(row, tops.begin(), [&](const Spot& spot) {
            const int top = with_water ? std::max(spot.ground, spot.water) : spot.ground;
            return top == Spot::none ? 0 : top + 1 - heights.low;
        });
        png->add_row(tops);
    };
}

RowWriter colour_writer(glm::ivec2 size, double stride, const formats::PngWriter::Sink& sink) {
    const auto png = std::make_shared<formats::PngWriter>(size, formats::PngWriter::Pixels::rgba, sink);
    const auto run = static_cast<float>(std::max(stride, 1.0));
    return [png, run, last_row = std::vector<Spot>()](Row row) mutable {
        const Row above = last_row.empty() ? row : Row(last_row);
        std::vector<glm::u8vec4> pixels(row.size());
        for (std::size_t x = 0; x < row.size(); ++x) {
            pixels[x] = shaded(row[x], row[x > 0 ? x - 1 : 0], above[x], run);
        }
        png->add_row(std::as_bytes(std::span(pixels)));
        last_row.assign(row.begin(), row.end());
    };
}

bool is_empty_spot(const Spot& spot) {
    return std::max(spot.ground, spot.water) == Spot::none;
}

Exported write_map(const Region& region, const std::filesystem::path& file, const MapOptions& options,
                   Progress& progress) {
    const Box& box = region.box;
    if (1.0 + box.max.y - box.min.y > MapOptions::tallest_box) {
        throw Error("the box is too tall for a map: the limit is " + counted(MapOptions::tallest_box, "block"));
    }
    const Extent heights{box.min.y, box.max.y + 1};
    const double stride = options.stride.value_or(std::max(stride_for(box, MapOptions::usual_longest_side), 1.0));
    const std::vector<int> xs = blocks_along(box.min.x, box.max.x, stride);
    const std::vector<int> zs = blocks_along(box.min.z, box.max.z, stride);
    const std::vector strips = strips_of(zs, stride);
    const std::shared_ptr<const terrain::CompiledRecipe> compiled =
        options.is_heightmap ? region.terrain.compiled()->without_trees() : region.terrain.compiled();

    OutputFile output(file);
    const formats::PngWriter::Sink sink = [&](std::string_view bytes) { output.write(bytes); };
    const glm::ivec2 size(xs.size(), zs.size());
    const RowWriter write_row = options.is_heightmap ? height_writer(size, heights, options.with_water, sink)
                                                     : colour_writer(size, stride, sink);
    bool is_empty = true;
    progress.expect(strips.size());
    const int threads =
        options.threads > 0 ? options.threads : jobs::thread_count(0) + 1;  // one is often waiting to encode
    jobs::parallel_for_in_order(
        threads, strips.size(),
        [&] { return std::make_unique<MapSurvey>(*compiled, region.edits.get(), heights, stride); },
        [&](const auto& survey, std::size_t strip) { return survey->survey(xs, strips[strip]); },
        [&](const std::vector<Spot>& spots) {
            progress.advance();
            is_empty = is_empty && std::ranges::all_of(spots, is_empty_spot);
            for (std::size_t first = 0; first < spots.size(); first += xs.size()) {
                write_row(Row(spots).subspan(first, xs.size()));
            }
        });
    if (is_empty) {
        throw Error("the box is empty, so there is nothing to map");
    }
    output.finish();

    Exported exported{fmt::format("{} x {} pixels at a scale of 1:{:.10g}", xs.size(), zs.size(), stride)};
    if (options.is_heightmap) {
        exported.notes.push_back(fmt::format("black is y = {} and white is y = {}", heights.low, heights.high));
    }
    return exported;
}

}  // namespace

double stride_for(const Box& box, int pixels) {
    const glm::dvec3 size = corner_of(box.max) - corner_of(box.min) + 1.0;
    return std::max(size.x, size.z) / pixels;
}

}  // namespace fieldstone::exchange

fieldstone::Exported fieldstone::export_map(const Region& region, const std::filesystem::path& file,
                                            const MapOptions& options, Progress* progress) {
    require_proper(region.box);
    require_safe_to_write(file, region.terrain.compiled()->source_files);
    if (options.stride && !(*options.stride >= 0.001)) {
        throw Error("a map must have at least 0.001 blocks to a pixel");
    }
    Progress unwatched;
    return exchange::write_map(region, file, options, progress != nullptr ? *progress : unwatched);
}
