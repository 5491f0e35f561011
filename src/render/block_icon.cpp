// Icons are drawn without OpenGL, by a small rasteriser with a depth buffer. The view is from above the south-east.

#include <algorithm>
#include <cmath>
#include <map>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "base/coordinates.h"
#include "fieldstone/renderer.h"
#include "render/block_faces.h"
#include "texture/block_colours.h"
#include "texture/block_textures.h"
#include "voxel/block_types.h"
#include "voxel/shapes/placed_state.h"
#include "voxel/shapes/turned_cubes.h"

namespace fieldstone {
namespace {

using render::BlockFace;

constexpr int icon_samples = 2;  // a side of each pixel, for smooth edges
constexpr glm::vec3 towards_icon_eye{1, 0.45f / 0.55f, 1};

/// Where a point shows, in an icon that a cube fills from (0.05, 0) to (0.95, 1).
glm::vec2 on_icon(glm::vec3 point) {
    return {0.5f + 0.45f * (point.x - point.z), 0.55f + 0.225f * (point.x + point.z) - 0.55f * point.y};
}

/// A floor with a wall to the west and another to the east, for shapes to hang on and to join.
class Niche final : public BlockView {
public:
    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override {
        return position.y < 0 || (position.x != 0 && position.y == 0) ? blocks::stone : blocks::air;
    }
};

/// The default state stands for its shape, so it shows as a player would place it: a whole door, a fence with rails.
std::vector<BlockFace> faces_for_icon(Block block) {
    std::vector<PlacedBlock> pieces;
    if (block.is_shaped() && block == shapes::in_default_state(block)) {
        pieces = shapes::changes_by_placing(Niche(), block, {{0, -1, 0}, Face::pos_y, {0.5, 1, 0.2}, {-0.5, -1, -1}});
    }
    if (pieces.empty()) {
        pieces.push_back({{}, block});
    }
    std::vector<BlockFace> faces;
    for (const auto& [position, piece] : pieces) {
        const bool gets_post = piece != block && shapes::can_have(piece, "up", "true");  // or a wall looks like a slab
        for (BlockFace face : render::faces_of(gets_post ? piece.with("up", "true") : piece)) {
            std::ranges::for_each(face.corners, [&, by = glm::vec3(corner_of(position))](glm::vec3& it) { it += by; });
            faces.push_back(face);
        }
    }
    return faces;
}

/// Where a point of a side is in its texture, from 0 to 1. `top` is the side that has the top's texture.
glm::vec2 texture_point(glm::vec3 point, Face side, Face top) {
    const int normal = axis_of(side);
    const int upright = axis_of(top) != normal ? axis_of(top) : (normal + 2) % 3;
    const int across = 3 - normal - upright;
    return glm::fract(
        glm::vec2(across == 2 ? -point.z : point[across], is_positive(top) ? -point[upright] : point[upright]));
}

class IconCanvas {
public:
    explicit IconCanvas(int size)
        : icon_({size, size}), side_(size * icon_samples), samples_(static_cast<std::size_t>(side_) * side_) {}

    /// Draws faces in the middle of the icon and as large as fits, up to twice the scale of a cube.
    void draw(std::span<const BlockFace> faces) {
        glm::vec2 low(1e9);
        glm::vec2 high(-1e9);
        for (const BlockFace& face : faces) {
            for (const glm::vec3 corner : face.corners) {
                low = glm::min(low, on_icon(corner));
                high = glm::max(high, on_icon(corner));
            }
        }
        middle_ = (low + high) / 2.0f;
        scale_ = 1 / std::max({(high.x - low.x) / 0.9f, high.y - low.y, 0.5f});
        for (const BlockFace& face : faces) {
            draw_triangle(face, face.corners[1], face.corners[2]);
            draw_triangle(face, face.corners[2], face.corners[3]);
        }
    }

    /// Draws a plant's picture flat.
    void draw_flat(Block plant) {
        const Image& picture = texture_named(type_of(plant).side);
        for (int i = 0; i < side_ * side_; ++i) {
            const glm::vec2 uv = ((glm::vec2(i % side_, i / side_) + 0.5f) / static_cast<float>(side_) - 0.05f) / 0.9f;
            if (uv == glm::fract(uv)) {
                samples_[i].colour = colour_at(picture, uv, 0);
            }
        }
    }

    [[nodiscard]] Image finish() {
        for (int pixel = 0; pixel < std::ssize(icon_.pixels); ++pixel) {
            const int first = (pixel / icon_.size.x * side_ + pixel % icon_.size.x) * icon_samples;
            glm::vec4 sum(0);
            for (int i = 0; i < icon_samples * icon_samples; ++i) {
                sum += samples_[first + i / icon_samples * side_ + i % icon_samples].colour;
            }
            icon_.pixels[pixel] =
                glm::vec4(glm::vec3(sum) / std::max(sum.a, 0.01f), 255 * sum.a / (icon_samples * icon_samples));
        }
        return icon_;
    }

private:
    struct Sample {
        glm::vec4 colour{0};  ///< multiplied by its opacity, which is from 0 to 1
        float nearness = -1e9;
    };

    static glm::vec4 colour_at(const Image& picture, glm::vec2 uv, float hole_opacity) {
        const glm::ivec2 texel = glm::min(glm::ivec2(uv * float{texture::texture_size}), texture::texture_size - 1);
        const glm::vec4 painted = picture.at(texel.x, texel.y);
        return glm::vec4(glm::vec3(painted), 1) * (painted.a > 0 ? 1 : hole_opacity);
    }

    const Image& texture_named(std::string_view name) {
        const auto found = textures_.find(name);
        return (found != textures_.end() ? found : textures_.emplace(name, texture::paint_texture(name)).first)->second;
    }

    [[nodiscard]] glm::vec2 in_samples(glm::vec3 point) const {
        return ((on_icon(point) - middle_) * scale_ + 0.5f) * static_cast<float>(side_);
    }

    /// Draws the triangle from a face's first corner to two others.
    void draw_triangle(const BlockFace& face, glm::vec3 second, glm::vec3 third) {
        const glm::vec3 first = face.corners[0];
        const glm::vec3 normal = glm::cross(second - first, third - first);
        if (glm::dot(normal, towards_icon_eye) < 1e-6f) {
            return;
        }
        const BlockType& type = type_of(face.cube);
        const Face shown = shapes::textured_side(face.cube, face.side);
        const Face top = shapes::orientations[shapes::orientation_of(face.cube)].top;
        const Image& picture = texture_named(shown == Face::pos_y   ? type.top
                                             : shown == Face::neg_y ? type.bottom
                                                                    : type.side);
        const std::uint32_t rgb = face.cube.kind() == Block::Kind::coloured ? face.cube.index() : 0xffffff;
        const float brightness = glm::dot(normal * normal, glm::vec3(0.66f, 1, 0.84f)) / glm::dot(normal, normal);
        const glm::vec4 tint(glm::vec3(texture::channels_of(rgb)) / 255.0f * brightness, 1);
        const float hole_opacity = face.cube.kind() == Block::Kind::glass ? 0.45f : 1;

        const std::array at{in_samples(first), in_samples(second), in_samples(third)};
        const glm::mat2 to_weights = glm::inverse(glm::mat2(at[1] - at[0], at[2] - at[0]));
        const glm::ivec2 low = glm::max(glm::ivec2(glm::min(at[0], glm::min(at[1], at[2]))), 0);
        const glm::ivec2 high = glm::min(glm::ivec2(glm::max(at[0], glm::max(at[1], at[2]))), side_ - 1);
        for_each_position({{low.x, low.y, 0}, {high.x, high.y, 0}}, [&](BlockPos p) {
            constexpr float overlap = 1e-4f;  // so that rounding leaves no gap between triangles
            const glm::vec2 weights = to_weights * (glm::vec2(p.x, p.y) + 0.5f - at[0]);
            const glm::vec3 point = first + weights.x * (second - first) + weights.y * (third - first);
            const float nearness = glm::dot(point, towards_icon_eye);
            Sample& sample = samples_[p.y * side_ + p.x];
            if (std::min({weights.x, weights.y, 1 - weights.x - weights.y}) > -overlap && nearness > sample.nearness) {
                sample = {colour_at(picture, texture_point(point, face.side, top), hole_opacity) * tint, nearness};
            }
        });
    }

    Image icon_;
    int side_;  ///< in samples
    std::vector<Sample> samples_;
    std::map<std::string_view, Image> textures_;
    glm::vec2 middle_{};
    float scale_ = 1;
};

}  // namespace

Image block_icon(Block block, int size) {
    require_known(block);
    IconCanvas canvas(size);
    if (block.is_plant()) {
        canvas.draw_flat(block);
    } else {
        canvas.draw(faces_for_icon(block));
    }
    return canvas.finish();
}

}  // namespace fieldstone
