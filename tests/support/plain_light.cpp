#include "support/plain_light.h"

#include <deque>

#include "voxel/block_types.h"
#include "voxel/light_colours.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::testing {

PlainLight::PlainLight(const Box& box, const std::function<Block(BlockPos)>& block_at,
                       const std::function<bool(BlockPos)>& is_under_open_sky)
    : box_(box), levels_(static_cast<std::size_t>(volume_of(box))) {
    std::vector<Block> blocks(levels_.size());
    for_each_position(box, [&](BlockPos p) {
        const Block block = block_at(p);
        blocks[index(p)] = block;
        levels_[index(p)][0] = is_under_open_sky(p) ? 15 : 0;
        if (const Block lamp = shapes::lamp_in(block); lamp != blocks::air) {
            std::ranges::copy(type_of(lamp).glow, levels_[index(p)].begin() + 1);
        }
    });
    for (int channel = 0; channel < 4; ++channel) {
        spread(channel, blocks);
    }
}

std::size_t PlainLight::index(BlockPos p) const {
    const std::size_t width = box_.max.x - box_.min.x + 1;
    const std::size_t depth = box_.max.z - box_.min.z + 1;
    return ((p.y - box_.min.y) * depth + (p.z - box_.min.z)) * width + (p.x - box_.min.x);
}

void PlainLight::spread(int channel, const std::vector<Block>& blocks) {
    std::deque<BlockPos> queue;
    for_each_position(box_, [&](BlockPos p) {
        if (level(channel, p) > 0) {
            queue.push_back(p);
        }
    });
    for (; !queue.empty(); queue.pop_front()) {
        for (const Face face : all_faces) {
            const BlockPos next = queue.front() + normal_of(face);
            const int loss = channel > 0 && box_.contains(next) ? glass_loss(blocks[index(next)])[channel - 1] : 0;
            const int dimmer = level(channel, queue.front()) - 1 - loss;
            const Block from = blocks[index(queue.front())];
            if (box_.contains(next) && !shapes::closes(blocks[index(next)], opposite(face)) &&
                !(from.is_shaped() && shapes::closes(from, face)) && level(channel, next) < dimmer) {
                levels_[index(next)][channel] = static_cast<std::uint8_t>(dimmer);
                queue.push_back(next);
            }
        }
    }
}

}  // namespace fieldstone::testing
