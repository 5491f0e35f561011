#include "exchange/material.h"

#include "formats/png_writer.h"
#include "texture/block_textures.h"
#include "voxel/block_types.h"

namespace fieldstone::exchange {
namespace {

constexpr std::uint8_t water_alpha = 190;
constexpr std::uint8_t pane_alpha = 80;

}  // namespace

Material Material::of(Block block, Face face) {
    if (block.kind() == Block::Kind::coloured) {
        return {};
    }
    const BlockType& type = block_types()[block.index()];
    switch (face) {
        case Face::pos_y: return {type.top, type.kind};
        case Face::neg_y: return {type.bottom, type.kind};
        default: return {type.side, type.kind};
    }
}

Image Material::image() const {
    Image image = texture::paint_texture(texture);
    for (glm::u8vec4& texel : image.pixels) {
        if (kind == Block::Kind::liquid) {
            texel.a = water_alpha;
        } else if (kind == Block::Kind::glass && texel.a == 0) {
            texel.a = pane_alpha;
        }
    }
    return image;
}

std::string Material::png() const {
    return formats::png_of(image());
}

std::string Material::opacity_png() const {
    Image opacity = image();
    for (glm::u8vec4& texel : opacity.pixels) {
        texel = glm::u8vec4(texel.a);
    }
    return formats::png_of(opacity);
}

}  // namespace fieldstone::exchange
