#include "voxel/shapes/shaped_blocks.h"

#include <algorithm>
#include <atomic>
#include <map>

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/error.h"
#include "voxel/shapes/turned_cubes.h"

namespace fieldstone::shapes {
namespace {

/// Entries never move, so readers need no lock: whoever has a block has seen its entry written.
class BlockTable {
public:
    std::uint32_t number_of(Block material, const Shape& shape, State state) {
        const Geometry& geometry = shape.geometry(state);
        const std::scoped_lock lock(mutex_);
        if (const auto found = numbers_.find({&geometry, material}); found != numbers_.end()) {
            return found->second;
        }
        const std::uint32_t number = size_;
        if (number == most_shaped_blocks) {
            throw Error(fmt::format("a program is limited to {} different shaped blocks", most_shaped_blocks));
        }
        std::unique_ptr<Page>& page = pages_[number / page_size];
        if (!page) {
            page = std::make_unique<Page>();
        }
        (*page)[number % page_size] = {material, state, &shape, &geometry};
        numbers_[{&geometry, material}] = number;
        return size_++;
    }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] const ShapedBlock& at(std::uint32_t number) const {
        return (*pages_[number / page_size])[number % page_size];
    }

private:
    static constexpr std::uint32_t page_size = 1024;
    using Page = std::array<ShapedBlock, page_size>;

    std::mutex mutex_;
    std::map<std::pair<const Geometry*, Block>, std::uint32_t> numbers_;
    std::array<std::unique_ptr<Page>, most_shaped_blocks / page_size> pages_;
    std::atomic<std::uint32_t> size_ = 0;
};

/// The table is never destroyed, because workers may outlive `main`.
BlockTable& block_table() {
    static auto* const table = new BlockTable;
    return *table;
}

}  // namespace

Block shaped(Block material, const Shape& shape, State state, bool has_water) {
    if (!material.is_solid() || material != material.material()) {
        throw Error(fmt::format("{} cannot take a shape", in_quotes(material.name())));
    }
    return {Block::Kind::shaped, block_table().number_of(material, shape, state) | (has_water ? Block::water_bit : 0)};
}

bool is_known(Block block) {
    return (block.index() & ~Block::water_bit) < block_table().size();
}

const ShapedBlock& parts_of(Block block) {
    return block_table().at(block.index() & ~Block::water_bit);
}

Block lamp_in(Block block) {
    if (const Block material = block.material(); material.kind() == Block::Kind::lamp) {
        return material;
    }
    return block.is_shaped() ? parts_of(block).geometry->lamp : blocks::air;
}

Block cube_for(Block block) {
    if (!block.is_shaped()) {
        return block.material();
    }
    const Geometry& geometry = *parts_of(block).geometry;
    const bool is_wide = std::ranges::any_of(geometry.collision, [](const SmallBox& box) {
        const glm::ivec3 size = box.high - box.low;
        return std::max({size.x * size.y, size.x * size.z, size.y * size.z}) >= 128;
    });
    const bool is_carpet = geometry.bulk.size() == 1 && geometry.bulk[0].high.y <= 2;
    const bool is_open = parts_of(block).shape->is_climbable || parts_of(block).shape->joins == Joins::fence;
    if (is_wide && !is_carpet && !is_open) {
        return block.material();
    }
    return block.has_water() ? blocks::water : blocks::air;
}

Block changed(Block block, Symmetry symmetry) {
    if (!block.is_shaped()) {
        return changed_cube(block, symmetry);
    }
    const auto& [material, state, shape, geometry] = parts_of(block);
    return shaped(material, *shape, shape->changed(state, symmetry), block.has_water());
}

}  // namespace fieldstone::shapes
