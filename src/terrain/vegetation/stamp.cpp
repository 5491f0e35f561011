// Where a model's foot is and how it turns are part of the terrain, so they must never change.

#include "terrain/vegetation/stamp.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "fieldstone/error.h"
#include "formats/model.h"

namespace fieldstone::terrain {
namespace {

/// A place after some quarter turns, which go clockwise as seen from above.
glm::ivec3 turned(glm::ivec3 place, int turns) {
    switch (turns & 3) {
        case 1: return {-place.z, place.y, place.x};
        case 2: return {-place.x, place.y, -place.z};
        case 3: return {place.z, place.y, -place.x};
        default: return place;
    }
}

glm::ivec3 size_of(const Box& box) {
    const glm::ivec3 size(box.max.x - box.min.x + 1, box.max.y - box.min.y + 1, box.max.z - box.min.z + 1);
    if (std::max({size.x, size.y, size.z}) > Stamp::longest_side) {
        throw Error(fmt::format("it is too large to scatter: it is {} x {} x {} blocks, and the limit is {} a side",
                                size.x, size.y, size.z, Stamp::longest_side));
    }
    return size;
}

Block commonest(const std::map<Block, int>& counts) {
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

}  // namespace

Stamp::Stamp(const formats::Model& model, bool uses_anchor)
    : size_(size_of(model.box)), blocks_(size_.x * size_.y * size_.z) {
    const BlockPos corner = model.box.min;
    for (const auto& entry : model.chunks) {
        for (const Block block : entry.second->palette()) {
            if (block != block.material()) {
                turned_[block] = {block, block.turned(1), block.turned(2), block.turned(3)};
            }
        }
        for_each_position(box_of(entry.first), [&](BlockPos at) {
            if (model.box.contains(at)) {
                blocks_[index_of({at.x - corner.x, at.y - corner.y, at.z - corner.z})] = entry.second->at(local_of(at));
            }
        });
    }
    survey();
    // An offset of zero is what programs write when nobody has chosen one.
    if (uses_anchor && model.anchor && *model.anchor != corner_of(model.whole.min)) {
        stand_on(*model.anchor - corner_of(corner));
    }
}

/// The anchor is counted from the lowest corner of the blocks.
void Stamp::stand_on(glm::dvec3 anchor) {
    const glm::dvec3 gap = glm::max(-anchor, anchor - glm::dvec3(size_ - 1));
    if (const double distance = std::max({gap.x, gap.y, gap.z}); distance > farthest_anchor) {
        throw Error(fmt::format(
            "its offset puts it {:.0f} blocks from its site, and the limit is {}; to ignore the offset, add the line: "
            "anchor = false",
            distance, farthest_anchor));
    }
    foot_ = anchor;
    std::map<Block, int> at_foot;
    for (int y = depth(); y < size_.y && at_foot.empty(); ++y) {
        for (std::size_t index = index_of({0, y, 0}); index < index_of({0, y + 1, 0}); ++index) {
            ++at_foot[blocks_[index]];
        }
        at_foot.erase(blocks::air);
    }
    foot_block_ = at_foot.empty() ? top_block_ : commonest(at_foot);
}

void Stamp::survey() {
    glm::ivec3 low = size_;
    glm::ivec3 high{};
    std::map<Block, int> on_top;
    std::map<Block, int> at_foot;
    for_each_position({{}, {size_.x - 1, 0, size_.z - 1}}, [&](BlockPos column) {
        glm::ivec3 cell(column.x, 0, column.z);
        if (const Block block = blocks_[index_of(cell)]; block != blocks::air) {
            ++at_foot[block];
            low = glm::min(low, cell);
            high = glm::max(high, cell);
        }
        for (cell.y = size_.y - 1; cell.y >= 0; --cell.y) {
            if (const Block block = blocks_[index_of(cell)]; block != blocks::air) {
                ++on_top[block];
                break;
            }
        }
    });
    foot_ = (low + high) / 2;
    top_block_ = commonest(on_top);
    foot_block_ = commonest(at_foot);
}

Block Stamp::at(glm::ivec3 place, int turns) const {
    const glm::ivec3 cell = turned(place, 4 - turns) + foot_;
    const bool is_inside = glm::all(glm::lessThan(glm::uvec3(cell), glm::uvec3(size_)));
    const Block block = is_inside ? blocks_[index_of(cell)] : blocks::air;
    const auto found = turned_.find(block);
    return found == turned_.end() ? block : found->second[turns & 3];
}

Box Stamp::box(int turns) const {
    return Box::between(BlockPos() + turned(-foot_, turns), BlockPos() + turned(size_ - 1 - foot_, turns));
}

int Stamp::reach() const {
    return std::max({foot_.x, foot_.z, size_.x - 1 - foot_.x, size_.z - 1 - foot_.z});
}

}  // namespace fieldstone::terrain
