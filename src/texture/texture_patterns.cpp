#include "texture/texture_patterns.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/hash.h"

namespace fieldstone::texture {

int depth_in(Texel at, int size) {
    return std::min({at.x, at.y, size - 1 - at.x, size - 1 - at.y});
}

float speckle(Texel at, int seed) {
    return static_cast<float>(to_unit(hash_of(seed, at.x, at.y)));
}

float patches(Texel at, glm::ivec2 size, int seed) {
    const auto knot = [&](int dx, int dy) {
        return speckle((at / size + Texel(dx, dy)) % (texture_size / size), seed);
    };
    const glm::vec2 t = glm::vec2(at % size) / glm::vec2(size);
    return glm::mix(glm::mix(knot(0, 0), knot(1, 0), t.x), glm::mix(knot(0, 1), knot(1, 1), t.x), t.y);
}

float mottle(Texel at, glm::ivec2 size, float roughness, int seed) {
    return glm::mix(patches(at, size, seed), speckle(at, seed + 100), roughness);
}

Colour shade(std::uint32_t dark, std::uint32_t light, float value) {
    constexpr float steps = 5;
    const float contrasted = std::clamp(0.5f + 1.6f * (value - 0.5f), 0.0f, 1.0f);
    return glm::mix(rgb(dark), rgb(light), std::round(contrasted * steps) / steps);
}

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

Colour masonry(Texel at, glm::ivec2 brick, std::uint32_t dark, std::uint32_t light, std::uint32_t mortar, float grain) {
    const Texel shifted((at.x + at.y / brick.y % 2 * brick.x / 2) % texture_size, at.y);
    const Texel inside = shifted % brick;
    if (inside.x == brick.x - 1 || inside.y == brick.y - 1) {
        return rgb(mortar) * (0.94f + 0.1f * speckle(at, 31));
    }
    return shade(dark, light, 0.3f * speckle(shifted / brick, 32) + 0.6f * grain + (inside.y == 0 ? 0.17f : 0.0f));
}

Colour paving(Texel at, int size, std::uint32_t dark, std::uint32_t light) {
    const Pebble stone = pebble_at(at, size, 16);
    const float height =
        stone.edge < 0.13f * static_cast<float>(size) ? 0.0f : 0.32f + 0.3f * stone.tone + 0.2f * stone.slope;
    return shade(dark, light, height + 0.2f * speckle(at, 19));
}

}  // namespace fieldstone::texture
