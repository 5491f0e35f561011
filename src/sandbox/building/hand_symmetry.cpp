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

/// A line along the ground with posts on it, in the plane x = 0. Unlike a sheet, it shows when it is seen edge on.
GhostMesh make_plane_marker() {
    constexpr int half_length = 24;
    MeshPart part;
    add_cuboid(part, {}, {0.06f, 0.06f, half_length});
    for (int post = -half_length; post <= half_length; post += 8) {
        add_cuboid(part, {0, 2, post}, {0.06f, 2, 0.06f});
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

/// A block that is changed rather than placed, such as a slab that is doubled, needs its twin there.
std::optional<PlacedBlock> HandSymmetry::placed_image(const BlockView& world, const PlacedBlock& own, Axes way) const {
    const std::optional<BlockPos> image = image_of(own.position, way);
    if (!image || !world.block_at(*image)) {
        return std::nullopt;
    }
    const Block present = world.block_at(*image).value_or(blocks::air);
    const Block before = world.block_at(own.position).value_or(blocks::air);
    if (before.is_solid() ? present != mirror_image(before, way) : present.is_solid()) {
        return std::nullopt;
    }
    const Block turned = mirror_image(own.block, way);
    const bool takes_water = turned.is_shaped() && !before.is_solid();
    return PlacedBlock{*image,
                       takes_water ? turned.with("waterlogged", present.has_water() ? "true" : "false") : turned};
}

std::vector<PlacedBlock> HandSymmetry::placing(
    const BlockView& world, std::span<const PlacedBlock> own,
    const std::function<bool(std::span<const PlacedBlock>)>& has_room) const {
    std::vector<PlacedBlock> changes(own.begin(), own.end());
    for (const Axes way : mirrorings()) {
        std::vector<PlacedBlock> images;
        for (const PlacedBlock& placed : own) {
            const std::optional<PlacedBlock> image = placed_image(world, placed, way);
            if (image && std::ranges::count(changes, image->position, &PlacedBlock::position) == 0) {
                images.push_back(*image);
            }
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
    static const GhostMesh marker = make_plane_marker();
    const glm::mat4 across_z{{0, 0, -1, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}};
    std::vector<Ghost> ghosts;
    if (mirrors_x(axes_)) {
        ghosts.push_back({.mesh = marker, .position = centre_, .tint = 0xff8f80});
    }
    if (mirrors_z(axes_)) {
        ghosts.push_back({.mesh = marker, .position = centre_, .transform = across_z, .tint = 0x80c0ff});
    }
    return ghosts;
}

}  // namespace fieldstone::sandbox
