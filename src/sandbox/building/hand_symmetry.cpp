#include "sandbox/building/hand_symmetry.h"

#include <algorithm>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/coordinates.h"
#include "voxel/shapes/placing.h"

namespace fieldstone::sandbox {
namespace {

using Axes = HandSymmetry::Axes;

bool mirrors_x(Axes axes) {
    return axes == Axes::x || axes == Axes::both;
}

bool mirrors_z(Axes axes) {
    return axes == Axes::z || axes == Axes::both;
}

Block mirror_image(Block block, Axes way) {
    block = mirrors_x(way) ? block.mirrored_x() : block;
    return mirrors_z(way) ? block.mirrored_z() : block;
}

/// A grid with some changes laid over it.
class WithChanges final : public BlockView {
public:
    WithChanges(const BlockView& blocks, const std::vector<PlacedBlock>& changes)
        : blocks_(blocks), changes_(changes) {}

    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override {
        const auto found = std::ranges::find(changes_, position, &PlacedBlock::position);
        return found != changes_.end() ? found->block : blocks_.block_at(position);
    }

private:
    const BlockView& blocks_;
    const std::vector<PlacedBlock>& changes_;
};

/// Adds a rectangle in the plane x = 0 that shows from both sides. Its corners are given as z and y.
void add_plane_rectangle(MeshPart& part, glm::vec2 low, glm::vec2 high) {
    for (const float side : {-1.0f, 1.0f}) {
        const auto first = static_cast<std::uint32_t>(part.vertices.size());
        const float left = side < 0 ? low.x : high.x;
        const float right = side < 0 ? high.x : low.x;
        for (const glm::vec2 corner : {glm::vec2(left, low.y), {right, low.y}, {right, high.y}, {left, high.y}}) {
            // The offset keeps it off the faces of the blocks that touch the plane.
            part.vertices.push_back({{0.01f * side, corner.y, corner.x}, {side, 0, 0}});
        }
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) {
            part.indices.push_back(first + corner);
        }
    }
}

/// Thin lines, which hide little of what is built behind them.
GhostMesh make_plane_grid() {
    constexpr int half_size = 16;
    constexpr int spacing = 2;
    constexpr float half_line = 0.03f;
    constexpr auto edge = static_cast<float>(half_size);
    MeshPart part;
    for (int line = -half_size; line <= half_size; line += spacing) {
        const auto at = static_cast<float>(line);
        add_plane_rectangle(part, {at - half_line, -edge}, {at + half_line, edge});
        add_plane_rectangle(part, {-edge, at - half_line}, {edge, at + half_line});
    }
    return std::make_shared<const std::vector<MeshPart>>(1, part);
}

}  // namespace

void HandSymmetry::set(Axes axes, glm::dvec3 point) {
    axes_ = axes;
    centre_ = glm::floor(2.0 * point + 0.5) / 2.0;
    centre_.y = std::floor(point.y + 0.5);
}

std::string HandSymmetry::text() const {
    switch (axes_) {
        case Axes::x: return fmt::format("across x = {}", centre_.x);
        case Axes::z: return fmt::format("across z = {}", centre_.z);
        case Axes::both: return fmt::format("across x = {} and z = {}", centre_.x, centre_.z);
        default: return "off";
    }
}

std::vector<Axes> HandSymmetry::mirrorings() const {
    if (axes_ == Axes::both) {
        return {Axes::x, Axes::z, Axes::both};
    }
    return axes_ == Axes::off ? std::vector<Axes>() : std::vector{axes_};
}

std::optional<BlockPos> HandSymmetry::image_of(BlockPos cell, Axes way) const {
    glm::dvec3 middle = corner_of(cell) + 0.5;
    middle.x = mirrors_x(way) ? 2 * centre_.x - middle.x : middle.x;
    middle.z = mirrors_z(way) ? 2 * centre_.z - middle.z : middle.z;
    const bool fits = std::max(std::abs(middle.x), std::abs(middle.z)) < world_limit;
    return fits ? std::optional(block_containing(middle)) : std::nullopt;
}

std::vector<PlacedBlock> HandSymmetry::placing(
    const BlockView& world, std::span<const PlacedBlock> own,
    const std::function<bool(std::span<const PlacedBlock>)>& has_room) const {
    std::vector<PlacedBlock> changes(own.begin(), own.end());
    for (const Axes way : mirrorings()) {
        std::vector<PlacedBlock> images;
        for (const auto& [cell, block] : own) {
            const std::optional<BlockPos> image = image_of(cell, way);
            const std::optional<Block> present = image ? world.block_at(*image) : std::nullopt;
            if (!present || std::ranges::count(changes, *image, &PlacedBlock::position) > 0) {
                break;
            }
            // A block that is changed rather than placed, such as a slab that is doubled, needs its twin there.
            const Block before = world.block_at(cell).value_or(blocks::air);
            if (before.is_solid() ? *present != mirror_image(before, way) : present->is_solid()) {
                break;
            }
            const Block turned = mirror_image(block, way);
            const bool takes_water = turned.is_shaped() && !before.is_solid();
            images.push_back(
                {*image, takes_water ? turned.with("waterlogged", present->has_water() ? "true" : "false") : turned});
        }
        if (images.size() == own.size() && has_room(images)) {
            changes.insert(changes.end(), images.begin(), images.end());
        }
    }
    return changes;
}

std::vector<PlacedBlock> HandSymmetry::breaking(const BlockView& world, BlockPos cell) const {
    std::vector<PlacedBlock> changes = shapes::changes_by_breaking(world, cell);
    const WithChanges so_far(world, changes);
    for (const Axes way : mirrorings()) {
        const std::optional<BlockPos> image = image_of(cell, way);
        const Block present = image ? so_far.block_at(*image).value_or(blocks::air) : blocks::air;
        if (!present.is_solid() && !present.is_plant()) {
            continue;
        }
        for (const PlacedBlock& change : shapes::changes_by_breaking(so_far, *image)) {
            std::erase_if(changes, [&](const PlacedBlock& it) { return it.position == change.position; });
            changes.push_back(change);
        }
    }
    return changes;
}

std::vector<Ghost> HandSymmetry::planes() const {
    static const GhostMesh grid = make_plane_grid();
    const glm::mat4 across_z{{0, 0, -1, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}};
    std::vector<Ghost> ghosts;
    if (mirrors_x(axes_)) {
        ghosts.push_back({.mesh = grid, .position = centre_, .tint = 0xff8f80});
    }
    if (mirrors_z(axes_)) {
        ghosts.push_back({.mesh = grid, .position = centre_, .transform = across_z, .tint = 0x80c0ff});
    }
    return ghosts;
}

}  // namespace fieldstone::sandbox
