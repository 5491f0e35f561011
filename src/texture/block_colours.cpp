#include "texture/block_colours.h"

#include <atomic>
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
    block = block.material();
    if (block.kind() == Block::Kind::coloured) {
        return block.index();
    }
    // Each mean is computed when it is first needed. Two threads that do so at once get the same result.
    constexpr std::uint32_t is_found = 1U << 24;
    static std::vector<std::atomic<std::uint32_t>> means(most_block_types());
    std::atomic<std::uint32_t>& mean = means.at(block.index());
    if (mean == 0) {
        mean = mean_of(block_types()[block.index()]) | is_found;
    }
    return mean & ~is_found;
}

}  // namespace fieldstone::texture
