#include "texture/block_colours.h"

#include <vector>

#include "texture/block_textures.h"
#include "voxel/block_types.h"

namespace fieldstone::texture {
namespace {

std::uint32_t mean_of(const BlockType& type) {
    glm::ivec3 sum(0);
    int count = 0;
    for (const glm::u8vec4 texel : paint_texture(type.top).pixels) {
        sum += texel.a > 0 ? glm::ivec3(texel) : glm::ivec3(0);
        count += texel.a > 0 ? 1 : 0;
    }
    return rgb_of(sum / std::max(count, 1));
}

}  // namespace

std::uint32_t colour_of(Block block) {
    static const std::vector<std::uint32_t> means = [] {
        std::vector<std::uint32_t> all(block_types().size());
        std::ranges::transform(block_types(), all.begin(), mean_of);
        return all;
    }();
    return block.kind() == Block::Kind::coloured ? block.index() : means.at(block.index());
}

}  // namespace fieldstone::texture
