// Each texture is a function from a texel to a colour, built from a few tiling patterns and a ramp of shades.

#include "render/block_textures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <string>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "base/hash.h"

namespace fieldstone::render {
namespace {

using Texel = glm::ivec2;
using Colour = glm::vec3;  // 0 to 255

constexpr Colour rgb(std::uint32_t hex) {
    return {hex >> 16, hex >> 8 & 0xffU, hex & 0xffU};
}

/// From 0 to 1, unrelated from one texel or seed to the next.
float speckle(Texel at, int seed) {
    return static_cast<float>(to_unit(hash_of(seed, at.x, at.y)));
}

/// From 0 to 1, smooth over patches of `size` texels.
float patches(Texel at, glm::ivec2 size, int seed) {
    const auto knot = [&](int dx, int dy) {
        return speckle((at / size + Texel(dx, dy)) % (texture_size / size), seed);
    };
    const glm::vec2 t = glm::vec2(at % size) / glm::vec2(size);
    return glm::mix(glm::mix(knot(0, 0), knot(1, 0), t.x), glm::mix(knot(0, 1), knot(1, 1), t.x), t.y);
}

/// Patches, roughened with speckle.
float mottle(Texel at, glm::ivec2 size, float roughness, int seed) {
    return glm::mix(patches(at, size, seed), speckle(at, seed + 100), roughness);
}

/// One of a few distinct shades, which is what makes it read as pixel art.
Colour shade(std::uint32_t dark, std::uint32_t light, float value) {
    constexpr float steps = 5;
    const float contrasted = std::clamp(0.5f + 1.6f * (value - 0.5f), 0.0f, 1.0f);
    return glm::mix(rgb(dark), rgb(light), std::round(contrasted * steps) / steps);
}

/// The stone of an irregular paving that a texel lies in.
struct Pebble {
    float tone = 0;
    float edge = 0;   ///< the distance to its rim, in texels
    float slope = 0;  ///< towards the light at the top left
};

Pebble pebble_at(Texel at, int size, int seed) {
    Pebble pebble;
    float nearest = 99;
    float second = 99;
    for (int i = 0; i < 9; ++i) {
        const Texel cell = at / size + Texel(i % 3 - 1, i / 3 - 1);
        const Texel wrapped = (cell + texture_size / size) % (texture_size / size);
        const glm::vec2 jitter = 0.15f + 0.7f * glm::vec2(speckle(wrapped, seed), speckle(wrapped, seed + 1));
        const glm::vec2 way = (glm::vec2(cell) + jitter) * static_cast<float>(size) - glm::vec2(at) - 0.5f;
        second = std::min(second, std::max(nearest, glm::length(way)));
        if (glm::length(way) < nearest) {
            nearest = glm::length(way);
            pebble = {.tone = speckle(wrapped, seed + 2), .slope = (way.x + way.y) / static_cast<float>(size)};
        }
    }
    pebble.edge = second - nearest;
    return pebble;
}

/// Courses of bricks, each shifted by half a brick, with a lit top edge and mortar below and to the right.
Colour masonry(Texel at, glm::ivec2 brick, std::uint32_t dark, std::uint32_t light, std::uint32_t mortar, float grain) {
    const Texel shifted((at.x + at.y / brick.y % 2 * brick.x / 2) % texture_size, at.y);
    const Texel inside = shifted % brick;
    if (inside.x == brick.x - 1 || inside.y == brick.y - 1) {
        return rgb(mortar) * (0.94f + 0.1f * speckle(at, 31));
    }
    return shade(dark, light, 0.3f * speckle(shifted / brick, 32) + 0.6f * grain + (inside.y == 0 ? 0.17f : 0.0f));
}

Colour dirt(Texel at) {
    return speckle(at, 3) > 0.975f ? rgb(0x8b8378) : shade(0x664a30, 0x937350, mottle(at, {2, 2}, 0.45f, 4));
}

Colour grass(Texel at) {
    return shade(0x54903a, 0x7fb94e, mottle(at, {4, 4}, 0.65f, 5));
}

Colour grass_side(Texel at) {
    const int fringe = 4 + at.x % 2 * 2 + static_cast<int>(3.4f * speckle({at.x, 0}, 6));
    if (at.y < fringe) {
        return grass(at) * (at.y == fringe - 1 ? 0.86f : 1.0f);
    }
    return dirt(at) * (at.y == fringe ? 0.72f : 1.0f);
}

Colour bark(Texel at, std::uint32_t dark, std::uint32_t light) {
    return shade(dark, light, 0.75f * patches(at, {1, 8}, 7) + 0.25f * speckle(at, 8));
}

Colour birch_bark(Texel at) {
    const bool is_scar = patches(at, {4, 1}, 9) > 0.8f;
    return is_scar ? shade(0x33302b, 0x615c52, speckle(at, 10)) : bark(at, 0xcfcbbd, 0xf1efe6);
}

Colour rings(Texel at, Colour rim, std::uint32_t dark, std::uint32_t light) {
    const glm::vec2 way = glm::abs(glm::vec2(at) - 7.5f);
    if (std::max(way.x, way.y) > 7) {
        return rim;
    }
    const auto ring = static_cast<int>(0.72f * glm::mix(std::max(way.x, way.y), glm::length(way), 0.45f));
    return shade(dark, light, (ring % 2 == 0 ? 0.62f : 0.18f) + 0.25f * speckle(at, 11));
}

/// Overlapping clumps, lit from above, with dark gaps between them.
Colour foliage(Texel at, std::uint32_t dark, std::uint32_t light) {
    const Pebble clump = pebble_at(at, 4, 12);
    const float gap = clump.edge < 0.45f ? 0.22f : 0.0f;
    return shade(dark, light, 0.22f + 0.2f * clump.tone + 0.22f * clump.slope + 0.42f * speckle(at, 15) - gap);
}

Colour paving(Texel at, int size, std::uint32_t dark, std::uint32_t light) {
    const Pebble stone = pebble_at(at, size, 16);
    const float height =
        stone.edge < 0.13f * static_cast<float>(size) ? 0.0f : 0.32f + 0.3f * stone.tone + 0.2f * stone.slope;
    return shade(dark, light, height + 0.2f * speckle(at, 19));
}

Colour cactus(Texel at) {
    if (at.x % 4 == 1 && (at.y + at.x / 4 * 3) % 4 == 0) {
        return rgb(0xd9dba6);
    }
    constexpr std::array ribs{0.5f, 0.7f, 0.45f, 0.1f};
    return shade(0x2c6a2f, 0x5da549, ribs[at.x % 4] + 0.15f * speckle(at, 20));
}

Colour ice(Texel at) {
    const bool is_glint = (at.x + at.y) % 8 == 2 && patches(at, {4, 4}, 21) > 0.5f;
    return is_glint ? rgb(0xdcefff) : shade(0x92bdee, 0xb3d4f8, mottle(at, {8, 8}, 0.15f, 22));
}

struct Painter {
    std::string_view name;
    Colour (*colour_at)(Texel);
};

constexpr auto painters = std::to_array<Painter>({
    {"air",
     [](Texel at) {
         return shade(0xf4f4f4, 0xffffff, mottle(at, {4, 4}, 0.5f, 0));
     }},
    {"water",
     [](Texel at) {
         return shade(0x1565b0, 0x2480c8, mottle(at, {8, 2}, 0.12f, 1));
     }},
    {"stone",
     [](Texel at) {
         return shade(0x7a7a7a, 0xa19f9b, mottle(at, {4, 2}, 0.35f, 2));
     }},
    {"dirt", dirt},
    {"grass", grass},
    {"grass_side", grass_side},
    {"sand",
     [](Texel at) {
         return shade(0xd5c38e, 0xeadcac, mottle(at, {4, 2}, 0.7f, 23));
     }},
    {"sandstone",
     [](Texel at) {
         return shade(0xbfa66f, 0xe0cd9a, mottle(at, {8, 1}, 0.2f, 24));
     }},
    {"gravel", [](Texel at) { return paving(at, 2, 0x66625e, 0xa8a29a); }},
    {"clay",
     [](Texel at) {
         return shade(0x9199a8, 0xa9b0bd, mottle(at, {4, 4}, 0.3f, 25));
     }},
    {"snow",
     [](Texel at) {
         return shade(0xe6eef7, 0xfdfeff, mottle(at, {4, 4}, 0.5f, 26));
     }},
    {"ice", ice},
    {"bark", [](Texel at) { return bark(at, 0x48331d, 0x7d5f38); }},
    {"pine_bark", [](Texel at) { return bark(at, 0x33231a, 0x5f422b); }},
    {"birch_bark", birch_bark},
    {"log_rings", [](Texel at) { return rings(at, bark(at, 0x48331d, 0x7d5f38), 0x967240, 0xc6a268); }},
    {"birch_rings", [](Texel at) { return rings(at, birch_bark(at), 0xb9a471, 0xdccb9b); }},
    {"leaves", [](Texel at) { return foliage(at, 0x2b5f20, 0x68ac3d); }},
    {"birch_leaves", [](Texel at) { return foliage(at, 0x4f7627, 0xa5c353); }},
    {"pine_leaves", [](Texel at) { return foliage(at, 0x183d2a, 0x3f7a4c); }},
    {"blossom", [](Texel at) { return foliage(at, 0xdb7f9c, 0xffd6df); }},
    {"cactus", cactus},
    {"cactus_top", [](Texel at) { return rings(at, rgb(0x2c6a2f), 0x3d8239, 0x66ad50); }},
    {"planks",
     [](Texel at) {
         return masonry(at, {16, 4}, 0x98733f, 0xc49f62, 0x6b4f2a, patches(at, {8, 1}, 27));
     }},
    {"cobblestone", [](Texel at) { return paving(at, 4, 0x505155, 0x9fa0a0); }},
    {"bricks",
     [](Texel at) {
         return masonry(at, {8, 4}, 0x8a3f2e, 0xb5624a, 0xb0a496, speckle(at, 28));
     }},
    {"stone_bricks",
     [](Texel at) {
         return masonry(at, {16, 8}, 0x737579, 0x999b9d, 0x525357, mottle(at, {4, 2}, 0.4f, 29));
     }},
});

}  // namespace

Image paint_texture(std::string_view name) {
    const auto* const painter = std::ranges::find(painters, name, &Painter::name);
    if (painter == painters.end()) {
        throw std::logic_error("there is no texture " + std::string(name));
    }
    Image image({texture_size, texture_size});
    for (int y = 0; y < texture_size; ++y) {
        for (int x = 0; x < texture_size; ++x) {
            image.at(x, y) = glm::vec4(glm::clamp(painter->colour_at({x, y}), 0.0f, 255.0f), 255);
        }
    }
    return image;
}

}  // namespace fieldstone::render
