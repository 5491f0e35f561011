#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/coordinates.h"
#include "fieldstone/block.h"

namespace fieldstone::mesh {

/// Some bits of one of a quad's four words.
struct QuadField {
    std::string_view name;
    int word;
    int shift;
    int bits;

    [[nodiscard]] constexpr std::uint32_t mask() const { return ~std::uint32_t{0} >> (32 - bits); }
};

/// The layout of a quad. The shaders' accessors (`quad_x(words)` and so on) are generated from `all`.
namespace quad_field {
inline constexpr QuadField x{"x", 0, 0, 5};
inline constexpr QuadField y{"y", 0, 5, 5};
inline constexpr QuadField z{"z", 0, 10, 5};
inline constexpr QuadField extra_width{"extra_width", 0, 15, 5};
inline constexpr QuadField extra_height{"extra_height", 0, 20, 5};
inline constexpr QuadField face{"face", 0, 25, 3};
inline constexpr QuadField kind{"kind", 0, 28, 3};
inline constexpr QuadField is_wet{"is_wet", 0, 31, 1};
inline constexpr QuadField index{"index", 1, 0, 24};
inline constexpr QuadField occlusion{"occlusion", 1, 24, 8};
inline constexpr QuadField low_lights{"low_lights", 2, 0, 32};
inline constexpr QuadField high_lights{"high_lights", 3, 0, 32};

// A quad of distant terrain has these fields instead of `y`, the occlusion and the lights. Heights are in blocks, x and
// z in columns. Its darkness and its light are the same at all corners.
inline constexpr QuadField far_sky_light{"far_sky_light", 3, 28, 4};
inline constexpr QuadField far_bottom{"far_bottom", 2, 0, 18};
inline constexpr QuadField far_rise{"far_rise", 3, 0, 18};
inline constexpr QuadField far_darkness{"far_darkness", 2, 18, 2};
inline constexpr QuadField far_red{"far_red", 1, 24, 4};
inline constexpr QuadField far_green{"far_green", 1, 28, 4};
inline constexpr QuadField far_blue{"far_blue", 0, 5, 4};

// How a distant quad's shading leans from its face towards the slope, along each axis: from -1 to 1 as 0 to 62.
inline constexpr QuadField far_lean_x{"far_lean_x", 2, 20, 6};
inline constexpr QuadField far_lean_y{"far_lean_y", 2, 26, 6};
inline constexpr QuadField far_lean_z{"far_lean_z", 3, 20, 6};
inline constexpr QuadField far_is_cap{"far_is_cap", 3, 26, 1};

// A slope or a crown has these fields instead of `far_rise`; see mesh/far/far_forms.h.
inline constexpr QuadField far_is_sloped{"far_is_sloped", 3, 27, 1};
inline constexpr QuadField far_lifts{"far_lifts", 3, 0, 20};
inline constexpr QuadField far_is_crown{"far_is_crown", 0, 9, 1};
inline constexpr QuadField crown_x{"crown_x", 3, 0, 3};
inline constexpr QuadField crown_z{"crown_z", 3, 3, 3};
inline constexpr QuadField crown_rise{"crown_rise", 3, 6, 6};
inline constexpr QuadField crown_low_radius{"crown_low_radius", 3, 12, 4};
inline constexpr QuadField crown_high_radius{"crown_high_radius", 3, 16, 4};

// A quad of a shaped block has the number of its polygon instead of a size and a face, and its material as its block.
inline constexpr QuadField polygon{"polygon", 0, 15, 13};

inline constexpr std::array all{polygon,
                                x,
                                y,
                                z,
                                extra_width,
                                extra_height,
                                face,
                                kind,
                                is_wet,
                                index,
                                occlusion,
                                low_lights,
                                high_lights,
                                far_sky_light,
                                far_bottom,
                                far_rise,
                                far_lean_x,
                                far_lean_y,
                                far_lean_z,
                                far_is_cap,
                                far_darkness,
                                far_red,
                                far_green,
                                far_blue,
                                far_is_sloped,
                                far_lifts,
                                far_is_crown,
                                crown_x,
                                crown_z,
                                crown_rise,
                                crown_low_radius,
                                crown_high_radius};
}  // namespace quad_field

/// The direction of a face's width. Its height runs up on the sides of a block.
[[nodiscard]] constexpr glm::ivec3 u_of(Face face) {
    return axis_of(face) == 0 ? glm::ivec3(0, 0, 1) : glm::ivec3(1, 0, 0);
}

[[nodiscard]] constexpr glm::ivec3 v_of(Face face) {
    return axis_of(face) == 1 ? glm::ivec3(0, 0, 1) : glm::ivec3(0, 1, 0);
}

/// How dark each corner of a face is, from 0 to 3: two bits for the corner (u, v) at bit `2 * (u + 2 * v)`.
using Occlusion = std::uint32_t;

/// The fixed occlusion of a coarse quad. Sides get about as much as the side of a step has.
[[nodiscard]] constexpr Occlusion coarse_occlusion(Face face) {
    return face == Face::pos_y ? 0 : 0b01'01'01'01;
}

inline constexpr Occlusion behind_foliage = 0b10'10'10'10;

/// The light at each corner of a face: 16 bits for the corner (u, v) at bit `16 * (u + 2 * v)`, four for each channel.
using CornerLights = std::uint64_t;

[[nodiscard]] constexpr CornerLights corner_light(int corner, int channel, int level) {
    return static_cast<CornerLights>(level) << (16 * corner + 4 * channel);
}

[[nodiscard]] constexpr int light_at_corner(CornerLights lights, int corner, int channel) {
    return static_cast<int>(lights >> (16 * corner + 4 * channel) & 15U);
}

inline constexpr CornerLights full_sky_light = 0x000f'000f'000f'000fU;

/// A rectangle of equal block faces, in 16 bytes. A plant is two quads, facing +X and +Z, and drawn as diagonals.
class Quad {
public:
    Quad() = default;

    /// `first` is the block at the rectangle's lowest corner.
    constexpr Quad(LocalPos first, int width, int height, Face face, Block block, Occlusion occlusion,
                   CornerLights lights = full_sky_light) {
        put(quad_field::x, first.x);
        put(quad_field::y, first.y);
        put(quad_field::z, first.z);
        put(quad_field::extra_width, width - 1);
        put(quad_field::extra_height, height - 1);
        put(quad_field::face, index_of(face));
        set_block(block);
        put(quad_field::occlusion, occlusion);
        halves_[1] = lights;
    }

    /// A face of a shaped block, to be joined by `|` with its position, and `shaded`.
    [[nodiscard]] static constexpr Quad of_shape(int polygon, Block material, bool is_wet) {
        Quad quad;
        quad.put(quad_field::polygon, polygon);
        quad.set_block(material);
        quad.set_wet(is_wet);
        return quad;
    }

    /// The quad with an occlusion, of which it must have none yet, and with other lights.
    [[nodiscard]] constexpr Quad shaded(Occlusion occlusion, CornerLights lights) const {
        Quad quad = *this;
        quad.put(quad_field::occlusion, occlusion);
        quad.halves_[1] = lights;
        return quad;
    }

    friend constexpr Quad operator|(Quad a, Quad b) {
        a.halves_[0] |= b.halves_[0];
        a.halves_[1] |= b.halves_[1];
        return a;
    }

    /// A quad of distant terrain: a face of the box from `low` up to but not including `high`. The box is in columns on
    /// x and z, and in blocks on y, where it is flat for a top or a bottom.
    [[nodiscard]] static constexpr Quad distant(glm::ivec3 low, glm::ivec3 high, Face face, Block block,
                                                Occlusion occlusion, int sky_light, glm::vec3 lean) {
        const glm::ivec3 size = high - low;
        Quad quad({low.x, 0, low.z}, axis_of(face) == 0 ? size.z : size.x, axis_of(face) == 1 ? size.z : 1, face, block,
                  0, 0);
        quad.put(quad_field::far_darkness, occlusion & 3U);
        quad.put(quad_field::far_sky_light, sky_light);
        quad.put(quad_field::far_bottom, low.y);
        quad.put(quad_field::far_rise, size.y);
        quad.put(quad_field::far_lean_x, static_cast<std::uint32_t>(31.5f + 31 * lean.x));
        quad.put(quad_field::far_lean_y, static_cast<std::uint32_t>(31.5f + 31 * lean.y));
        quad.put(quad_field::far_lean_z, static_cast<std::uint32_t>(31.5f + 31 * lean.z));
        return quad;
    }

    /// The quad's lowest and highest corners, in blocks. `level` is the level of its mesh. For a slope or a crown, use
    /// `bounds_of`.
    [[nodiscard]] constexpr std::array<glm::ivec3, 2> corners(int level) const {
        const glm::ivec3 cell(first().x, first().y, first().z);
        if (block().is_plant()) {
            return {cell, cell + 1};
        }
        const glm::ivec3 low = cell + (is_positive(face()) ? normal_of(face()) : glm::ivec3(0));
        const glm::ivec3 high = low + u_of(face()) * width() + v_of(face()) * height();
        const int bottom = get(quad_field::far_bottom);
        return level == 0
                   ? std::array{low, high}
                   : std::array{glm::ivec3(low.x << level, bottom, low.z << level),
                                glm::ivec3(high.x << level, bottom + get(quad_field::far_rise), high.z << level)};
    }

    [[nodiscard]] constexpr LocalPos first() const {
        return {get(quad_field::x), get(quad_field::y), get(quad_field::z)};
    }
    [[nodiscard]] constexpr int width() const { return get(quad_field::extra_width) + 1; }
    [[nodiscard]] constexpr int height() const { return get(quad_field::extra_height) + 1; }
    [[nodiscard]] constexpr Face face() const { return static_cast<Face>(get(quad_field::face)); }
    [[nodiscard]] constexpr Occlusion occlusion() const { return get(quad_field::occlusion); }
    [[nodiscard]] constexpr CornerLights lights() const { return halves_[1]; }
    [[nodiscard]] constexpr Block block() const {
        return {static_cast<Block::Kind>(get(quad_field::kind)), static_cast<std::uint32_t>(get(quad_field::index))};
    }

    /// Only for a quad of a shaped block.
    [[nodiscard]] constexpr int polygon() const { return get(quad_field::polygon); }

    // Only for a quad of distant terrain: the values that it was given.
    [[nodiscard]] constexpr int far_sky_light() const { return get(quad_field::far_sky_light); }
    [[nodiscard]] constexpr int far_darkness() const { return get(quad_field::far_darkness); }
    [[nodiscard]] constexpr glm::ivec3 far_lamp_light() const {
        return {get(quad_field::far_red), get(quad_field::far_green), get(quad_field::far_blue)};
    }
    [[nodiscard]] glm::vec3 far_lean() const {
        return glm::vec3(get(quad_field::far_lean_x), get(quad_field::far_lean_y), get(quad_field::far_lean_z)) /
                   31.0f -
               1.0f;
    }

    constexpr void set_block(Block block) {
        clear(quad_field::kind);
        clear(quad_field::index);
        put(quad_field::kind, static_cast<std::uint32_t>(block.kind()) & quad_field::kind.mask());
        put(quad_field::index, block.index());
    }

    /// Marks the top of an opaque block with liquid on it, where no snow lies.
    constexpr void set_wet(bool is_wet) { put(quad_field::is_wet, is_wet ? 1 : 0); }
    [[nodiscard]] constexpr bool is_wet() const { return get(quad_field::is_wet) != 0; }

    constexpr void set_cap(bool is_cap) { put(quad_field::far_is_cap, is_cap ? 1 : 0); }

    /// Gives a quad of distant terrain, which has none yet, its levels of red, green and blue lamp light.
    constexpr void set_far_lamp_light(glm::ivec3 levels) {
        put(quad_field::far_red, levels.r);
        put(quad_field::far_green, levels.g);
        put(quad_field::far_blue, levels.b);
    }

    friend constexpr bool operator==(Quad, Quad) = default;

    // One field, which must be 0 before it is put.
    constexpr void put(const QuadField& field, std::uint32_t value) {
        halves_[field.word / 2] |= in_half(field, value);
    }
    [[nodiscard]] constexpr int get(const QuadField& field) const {
        return static_cast<int>(
            static_cast<std::uint32_t>(halves_[field.word / 2] >> field.word % 2 * 32) >> field.shift & field.mask());
    }

private:
    static constexpr std::uint64_t in_half(const QuadField& field, std::uint32_t value) {
        return field.word % 2 == 0 ? std::uint64_t{value << field.shift} : std::uint64_t{value} << (32 + field.shift);
    }

    constexpr void clear(const QuadField& field) { halves_[field.word / 2] &= ~in_half(field, field.mask()); }

    std::array<std::uint64_t, 2> halves_{};  ///< two words each, so that a quad is put together in two registers
};

static_assert(sizeof(Quad) == 16);

}  // namespace fieldstone::mesh
