#include "render/relief/block_colours.h"

#include "render/sky/atmosphere.h"
#include "texture/block_textures.h"
#include "voxel/block_types.h"

namespace fieldstone::render {

glm::vec4 BlockColours::colour_of(Block block, bool is_top) {
    block = block.material();
    if (block.kind() == Block::Kind::coloured) {
        return {unpack_colour(block.index()), 0};
    }
    if (block == blocks::air) {
        return glm::vec4(0);
    }
    const auto [entry, is_new] = colours_.try_emplace({block, is_top}, 0);
    if (is_new) {
        const BlockType& type = block_types()[block.index()];
        glm::vec3 sum(0);
        for (const glm::u8vec4 texel : texture::paint_texture(is_top ? type.top : type.side).pixels) {
            sum += glm::vec3(texel);
        }
        entry->second = {sum / (255.0f * texture::texture_size * texture::texture_size), static_cast<int>(type.nature)};
    }
    return entry->second;
}

}  // namespace fieldstone::render
