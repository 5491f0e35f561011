#include <array>

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "fieldstone/renderer.h"
#include "texture/block_colours.h"
#include "texture/block_textures.h"
#include "voxel/block_types.h"

namespace fieldstone {
namespace {

/// A visible side of the cube: a parallelogram in an icon that is one unit wide.
struct IconSide {
    const Image* texture;
    glm::vec2 corner;
    glm::mat2 to_texture;
    float brightness;
};

glm::vec4 sample(std::span<const IconSide> sides, glm::vec2 point, float hole_opacity) {
    for (const IconSide& side : sides) {
        const glm::vec2 uv = side.to_texture * (point - side.corner);
        if (uv.x >= 0 && uv.x < 1 && uv.y >= 0 && uv.y < 1) {
            const glm::ivec2 texel = uv * float{texture::texture_size};
            const glm::vec4 painted = side.texture->at(texel.x, texel.y);
            const float opacity = painted.a > 0 ? 1 : hole_opacity;
            return {glm::vec3(painted) * side.brightness * opacity, opacity};
        }
    }
    return glm::vec4(0);
}

}  // namespace

Image block_icon(Block block, int size) {
    require_known(block);
    const bool is_coloured = block.kind() == Block::Kind::coloured;
    const BlockType& type = type_of(block);
    const std::uint32_t rgb = is_coloured ? block.index() : 0xffffff;
    const glm::vec3 tint = glm::vec3(texture::channels_of(rgb)) / 255.0f;
    const Image top = texture::paint_texture(type.top);
    const Image side = texture::paint_texture(type.side);

    const glm::vec2 down_right(0.45f, 0.225f);
    const glm::vec2 up_right(0.45f, -0.225f);
    const glm::vec2 down(0, 0.55f);
    const glm::vec2 left_corner(0.05f, 0.225f);
    const std::array<IconSide, 3> cube{
        {{&top, left_corner, glm::inverse(glm::mat2(up_right, down_right)), 1},
         {&side, left_corner, glm::inverse(glm::mat2(down_right, down)), 0.84f},
         {&side, left_corner + down_right, glm::inverse(glm::mat2(up_right, down)), 0.66f}}};
    const std::array<IconSide, 1> flat{{{&side, {0.05f, 0.05f}, glm::mat2(1 / 0.9f), 1}}};
    const std::span<const IconSide> sides = block.is_plant() ? std::span<const IconSide>(flat) : cube;
    const float hole_opacity = block.kind() == Block::Kind::glass ? 0.45f : static_cast<float>(!block.is_plant());

    constexpr int samples = 2;  // a side of each pixel, for smooth edges
    Image icon({size, size});
    for (int pixel = 0; pixel < size * size; ++pixel) {
        glm::vec4 sum(0);
        for (int i = 0; i < samples * samples; ++i) {
            const glm::vec2 at =
                glm::ivec2(pixel % size, pixel / size) * samples + glm::ivec2(i % samples, i / samples);
            sum += sample(sides, (at + 0.5f) / static_cast<float>(size * samples), hole_opacity);
        }
        icon.pixels[pixel] =
            glm::vec4(glm::vec3(sum) * tint / std::max(sum.a, 0.01f), 255 * sum.a / (samples * samples));
    }
    return icon;
}

}  // namespace fieldstone
