#include "render/terrain/block_materials.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include "fieldstone/error.h"
#include "fieldstone/renderer.h"
#include "mesh/quad.h"
#include "render/gl/device.h"
#include "render/gl/device_memory.h"
#include "render/gl/mipmaps.h"
#include "render/sky/atmosphere.h"
#include "render/terrain/plant_seasons.h"
#include "texture/block_textures.h"

namespace fieldstone::render {
namespace {

using texture::texture_size;

constexpr int mip_levels = 5;

/// A square of texels whose alpha is how much the seasons change them.
using Mip = std::vector<glm::vec4>;

Mip halved(const Mip& mip, int side) {
    Mip smaller(mip.size() / 4);
    for (int texel = 0; texel < side * side; ++texel) {
        smaller[texel / side / 2 * (side / 2) + texel % side / 2] += mip[texel] / 4.0f;
    }
    return smaller;
}

/// Grass grows over the soil of its sides as they shrink, or every far hillside would be striped.
std::array<Mip, mip_levels> mips_of(const Image& image, bool has_soil) {
    std::array<Mip, mip_levels> mips;
    for (const glm::u8vec4 texel : image.pixels) {
        mips[0].emplace_back(texel.r, texel.g, texel.b, has_soil && texel.g <= texel.r ? 0 : 255);
    }
    for (int level = 1; level < mip_levels; ++level) {
        mips[level] = halved(mips[level - 1], texture_size >> (level - 1));
        const glm::vec4 grass = mips[1].front();
        for (glm::vec4& texel : mips[level]) {
            texel = glm::mix(texel, grass, has_soil && level <= 2 ? 0.25f * static_cast<float>(level) : 0);
        }
    }
    return mips;
}

void upload(int level, GLint format, GLenum channels, std::span<const std::uint8_t> bytes, std::size_t layers) {
    glTexImage3D(GL_TEXTURE_2D_ARRAY, level, format, texture_size >> level, texture_size >> level,
                 static_cast<GLsizei>(layers), 0, channels, GL_UNSIGNED_BYTE, bytes.data());
}

void choose_filters(bool is_smooth) {
    constexpr GLenum target = GL_TEXTURE_2D_ARRAY;
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, is_smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR);
    if (is_smooth && !is_software_rendering() && has_extension("GL_EXT_texture_filter_anisotropic")) {
        glTexParameteri(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    }
}

/// Whether a type is soil with grass on top.
bool is_turf(const BlockType& type) {
    return type.nature == Nature::grass && type.kind != Block::Kind::plant;
}

/// How much snow a side can hold. Snow lies on tops, caps the fringe of grass, and dusts leaves.
float snow_hold(const BlockType& type, int upwards) {
    if (type.nature == Nature::bare || type.kind == Block::Kind::plant || upwards < 0) {
        return 0;
    }
    if (upwards > 0 || type.nature == Nature::grass) {
        return 1;
    }
    return type.kind == Block::Kind::foliage ? 0.36f : 0;
}

GLuint packed(glm::uvec4 bytes) {
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

}  // namespace

void BlockMaterials::paint_all() {
    layers_.update();
    const std::span<const texture::TextureLayers::Layer> layers = layers_.layers();
    if (const int most = gl_integer(GL_MAX_ARRAY_TEXTURE_LAYERS); std::ssize(layers) > most) {
        throw Error(fmt::format("the blocks have {} textures, and this graphics driver holds {}", layers.size(), most));
    }
    std::array<std::vector<std::uint8_t>, mip_levels> colours;
    std::vector<std::uint8_t> coverage;
    std::vector<glm::vec4> means;
    for (const auto& [name, type, face] : layers) {
        const Image image = texture::paint_texture(name);
        const std::array mips = mips_of(image, is_turf(*type) && normal_of(face).y == 0);
        for (int level = 0; level < mip_levels; ++level) {
            for (const glm::u8vec4 texel : mips[level]) {
                colours[level].insert(colours[level].end(), {texel.r, texel.g, texel.b, texel.a});
            }
        }
        std::ranges::transform(image.pixels, std::back_inserter(coverage), [](glm::u8vec4 texel) { return texel.a; });
        means.push_back(mips.back()[0]);
    }
    sides_.clear();
    season_.reset();
    for (std::size_t index = 0; index < layers_.type_count(); ++index) {
        const BlockType& type = block_types()[index];
        for (const Face face : {Face::neg_y, Face::pos_x, Face::pos_y}) {
            const int layer = layers_.layer_of(index, face);
            const Nature nature = is_turf(type) && face == Face::neg_y ? Nature::inert : type.nature;
            sides_.push_back({nature, layer, snow_hold(type, normal_of(face).y), means[layer]});
        }
    }

    if (!table_->grow_to(first_polygon() + shapes::most_polygons)) {
        throw OutOfDeviceMemory("the materials of the blocks");
    }

    glBindTexture(GL_TEXTURE_2D_ARRAY, colours_.name());
    for (int level = 0; level < mip_levels; ++level) {
        upload(level, GL_RGBA8, GL_RGBA, colours[level], layers.size());
    }
    choose_filters(is_smooth_);
    glBindTexture(GL_TEXTURE_2D_ARRAY, coverage_.name());
    const int alignment = gl_integer(GL_UNPACK_ALIGNMENT);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);  // the smallest mipmaps have rows of two bytes and of one
    upload(0, GL_R8, GL_RED, coverage, layers.size());
    for (int level = 1; level < mip_levels; ++level) {
        coverage = next_mipmap(coverage, texture_size >> (level - 1), 1);
        upload(level, GL_R8, GL_RED, coverage, layers.size());
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, alignment);
    choose_filters(is_smooth_);
}

/// Each word of a record has a corner and then the polygon's side, a byte for each number. See quad.glsl.
void BlockMaterials::upload_new_polygons() {
    static_assert(shapes::most_polygons <= mesh::quad_field::polygon.mask() + 1);
    std::vector<GLuint> words;
    const std::vector<shapes::Polygon> polygons = shapes::numbered_polygons(polygon_count_);
    for (const shapes::Polygon& polygon : polygons) {
        for (const glm::ivec3 corner : polygon) {
            words.push_back(packed({corner, index_of(shapes::side_of(polygon))}));
        }
    }
    if (!polygons.empty()) {
        table_->upload(first_polygon() + polygon_count_, std::as_bytes(std::span(words)));
        polygon_count_ += static_cast<int>(polygons.size());
    }
}

void BlockMaterials::bind(Season season) {
    if (sides_.size() != 3 * block_types().size()) {
        paint_all();
    }
    if (std::exchange(season_, season) != season) {
        const std::array recolourings = recolourings_in(season);
        std::vector<std::array<GLuint, 4>> table;  // see material.glsl
        for (const Side& side : sides_) {
            const glm::vec4* const two = &recolourings[2 * static_cast<std::size_t>(side.nature)];
            const PlantLook plant = plant_look(block_types()[table.size() / 3], season);
            const int withering = plant.shrinking + 16 * plant.lost_rows;
            table.push_back({packed(glm::round(100.0f * plant.recolouring.value_or(two[0]))),
                             packed(glm::round(100.0f * plant.recolouring.value_or(two[1]))),
                             packed({side.layer % 256, 100 * side.snow_hold, side.layer / 256, withering}),
                             packed(side.mean)});
        }
        table_->upload(0, std::as_bytes(std::span(table)));
    }
    upload_new_polygons();
    table_->bind(Unit::materials);
    bind_texture(Unit::block_textures, GL_TEXTURE_2D_ARRAY, colours_);
    bind_texture(Unit::block_coverage, GL_TEXTURE_2D_ARRAY, coverage_);
}

}  // namespace fieldstone::render
