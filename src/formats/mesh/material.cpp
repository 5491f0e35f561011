#include "formats/mesh/material.h"

#include "formats/png_writer.h"
#include "texture/face_textures.h"
#include "voxel/block_types.h"
#include "voxel/shapes/turned_cubes.h"

namespace fieldstone::formats {

Material Material::of(Block block, Face face) {
    if (block.kind() == Block::Kind::coloured) {
        return {};
    }
    const BlockType& type = type_of(block);
    return {texture::texture_on(type, shapes::textured_side(block, face)), type.kind};
}

Image Material::image() const {
    return texture::paint_translucent_texture(texture, kind);
}

std::string Material::png() const {
    return png_of(image());
}

std::string Material::opacity_png() const {
    Image opacity = image();
    for (glm::u8vec4& texel : opacity.pixels) {
        texel = glm::u8vec4(texel.a);
    }
    return png_of(opacity);
}

}  // namespace fieldstone::formats
