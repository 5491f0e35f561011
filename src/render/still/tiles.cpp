#include "render/still/tiles.h"

#include <numbers>

#include <fmt/format.h>

#include "fieldstone/error.h"

namespace fieldstone::render {
namespace {

constexpr int least_panorama_side = 32;

/// The rays of bounce.frag repeat after this many pixels. Tiles start on that grid, and so get the same rays.
constexpr int ray_period = 6;
static_assert(StillTile::margin % ray_period == 0);

void require_within(std::string_view what, double value, double low, double high) {
    if (!(value >= low && value <= high)) {
        throw Error(fmt::format("a still's {} must be from {} to {}, not {}", what, low, high, value));
    }
}

void frame_flat_tile(StillTile& tile, const Frame& frame, const StillOptions& options) {
    const glm::dvec2 size = frame.size;
    tile.camera = frame.camera;
    tile.view_size = tile.size + 2 * StillTile::margin;
    const glm::ivec2 low = tile.origin - StillTile::margin;
    tile.framing = still_framing(frame, options).part(glm::dvec2(low) / size, glm::dvec2(low + tile.view_size) / size);
}

/// The view looks at the tile's middle, and is nowhere coarser than the panorama.
void frame_panorama_tile(StillTile& tile, const Frame& frame, int most_side) {
    const auto look_at = [&](glm::dvec2 share) {
        const glm::dvec2 place =
            (glm::dvec2(tile.origin) + share * glm::dvec2(tile.size)) / glm::dvec2(frame.size) - 0.5;
        return Look{frame.camera.look.yaw + 360 * place.x, 180 * place.y};
    };
    tile.camera = {frame.camera.eye, look_at(glm::dvec2(0.5))};
    const glm::dmat3 to_view(view_projection(glm::dmat4(1), tile.camera.look));
    constexpr int parts = 8;
    Framing bounds;
    for (int i = 0; i < (parts + 1) * (parts + 1); ++i) {
        const glm::dvec3 ray =
            to_view * look_at(glm::dvec2(i % (parts + 1), i / (parts + 1)) / double{parts}).direction();
        bounds = {glm::min(bounds.low, glm::dvec2(ray) / -ray.z), glm::max(bounds.high, glm::dvec2(ray) / -ray.z)};
    }
    const double pixels_per_radian = std::max(frame.size.x / 2, frame.size.y) / std::numbers::pi;
    const glm::dvec2 pixels =
        glm::min(glm::ceil(pixels_per_radian * (bounds.high - bounds.low)), glm::dvec2(most_side));
    tile.view_size = glm::ivec2(pixels) + 2 * StillTile::margin;
    const glm::dvec2 margin = double{StillTile::margin} / pixels;
    tile.framing = bounds.part(-margin, 1.0 + margin);
}

}  // namespace

void require_valid_still(glm::ivec2 size, const StillOptions& options) {
    const bool is_panorama = options.projection == StillProjection::panorama;
    const int least = is_panorama ? least_panorama_side : 1;
    if (std::min(size.x, size.y) < least || std::max(size.x, size.y) > Offscreen::largest_side) {
        throw Error(fmt::format("a {}'s sides must be from {} to {} pixels, not {}x{}",
                                is_panorama ? "panorama" : "picture", least, Offscreen::largest_side, size.x, size.y));
    }
    require_within("samples", options.samples, 1, StillOptions::most_samples);
    require_within("blur", options.blur, 0, StillOptions::most_blur);
    require_within("focus distance", options.focus_distance, 0, WorldOptions::longest_view);
    require_within("isometric height", options.isometric_height, StillOptions::least_isometric_height,
                   StillOptions::most_isometric_height);
}

Framing still_framing(const Frame& frame, const StillOptions& options) {
    if (options.projection != StillProjection::isometric) {
        return Framing::of(frame.camera, frame.size);
    }
    const glm::dvec2 half = glm::dvec2(frame.size) * (options.isometric_height / 2 / frame.size.y);
    return {-half, half, true};
}

std::vector<StillTile> cut_into_tiles(const Frame& frame, const StillOptions& options, int side) {
    const bool is_panorama = options.projection == StillProjection::panorama;
    // A flat view can hold an eighth of the sphere, and then has nearly twice the pixels a side.
    const glm::ivec2 count =
        is_panorama ? glm::max((frame.size - 1) / (side / 2) + 1, glm::ivec2(4, 2)) : (frame.size - 1) / side + 1;
    const int grid = is_panorama ? 1 : ray_period;
    const auto corner = [&](glm::ivec2 index) {
        return glm::min((frame.size * index / count + grid - 1) / grid * grid, frame.size);
    };
    std::vector<StillTile> tiles;
    for (int i = 0; i < count.x * count.y; ++i) {
        const glm::ivec2 index(i % count.x, i / count.x);
        StillTile tile{corner(index), corner(index + 1) - corner(index)};
        if (is_panorama) {
            frame_panorama_tile(tile, frame, side);
        } else {
            frame_flat_tile(tile, frame, options);
        }
        tiles.push_back(tile);
    }
    return tiles;
}

}  // namespace fieldstone::render
