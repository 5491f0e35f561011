#include "render/sky/noise_texture.h"

#include <vector>

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "base/hash.h"
#include "render/gl/mipmaps.h"

namespace fieldstone::render {
namespace {

constexpr int side = 512;
constexpr int noise_channels = 4;

/// Values on a square that wraps round.
class Field {
public:
    /// Adds smooth value noise from `-amplitude` to `amplitude`, with `cells` knots along a side.
    void add_octave(int cells, float amplitude, int seed) {
        std::vector<float> knots(static_cast<std::size_t>(cells) * cells);
        for (std::size_t knot = 0; knot < knots.size(); ++knot) {
            knots[knot] = amplitude * static_cast<float>(2 * to_unit(hash_of(seed, cells, knot)) - 1);
        }
        // The lines of knots along y are blended first, so that blending along x is a loop over whole lines.
        std::vector<float> lines(static_cast<std::size_t>(cells) * side);
        for (int y = 0; y < side; ++y) {
            const auto [cell, fraction] = step_at(y, cells);
            const int next = (cell + 1) % cells;
            for (int line = 0; line < cells; ++line) {
                lines[line * side + y] = glm::mix(knots[cell * cells + line], knots[next * cells + line], fraction);
            }
        }
        for (int x = 0; x < side; ++x) {
            const auto [cell, fraction] = step_at(x, cells);
            const int next = (cell + 1) % cells;
            for (int y = 0; y < side; ++y) {
                values_[x * side + y] += glm::mix(lines[cell * side + y], lines[next * side + y], fraction);
            }
        }
    }

    [[nodiscard]] float at(int x, int y) const { return values_[(x & (side - 1)) * side + (y & (side - 1))]; }

private:
    struct Step {
        int cell;
        float fraction;
    };

    static Step step_at(int texel, int cells) {
        const float place = static_cast<float>(texel * cells) / side;
        return {static_cast<int>(place), glm::smoothstep(0.0f, 1.0f, glm::fract(place))};
    }

    std::vector<float> values_ = std::vector<float>(static_cast<std::size_t>(side) * side);
};

std::vector<std::uint8_t> noise_texels() {
    Field clouds;
    float amplitude = 0.2f;
    for (const int cells : {7, 15, 29, 59, 113, 229}) {
        clouds.add_octave(cells, amplitude, 3);
        amplitude *= cells < 15 ? 0.95f : 0.55f;
    }
    Field ripples;
    for (const auto& [cells, height] : {std::pair(19, 1.0f), {43, 0.55f}, {71, 0.3f}, {101, 0.15f}}) {
        ripples.add_octave(cells, height, 5);
    }
    std::vector<std::uint8_t> texels(static_cast<std::size_t>(side) * side * noise_channels);
    for (int x = 0; x < side; ++x) {
        for (int y = 0; y < side; ++y) {
            const glm::vec4 values(clouds.at(x, y), 2 * (clouds.at(x + 3, y) - clouds.at(x - 3, y)),
                                   ripples.at(x + 1, y) - ripples.at(x - 1, y),
                                   ripples.at(x, y + 1) - ripples.at(x, y - 1));
            const glm::vec4 bytes = 255.0f * glm::clamp(0.502f + values, 0.0f, 1.0f);
            for (int channel = 0; channel < noise_channels; ++channel) {
                texels[(y * side + x) * noise_channels + channel] = static_cast<std::uint8_t>(bytes[channel]);
            }
        }
    }
    return texels;
}

}  // namespace

Texture make_noise_texture() {
    Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    std::vector<std::uint8_t> texels = noise_texels();
    for (int level = 0; side >> level > 0; ++level) {
        if (level > 0) {
            texels = next_mipmap(texels, side >> (level - 1), noise_channels);
        }
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, side >> level, side >> level, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     texels.data());
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return texture;
}

}  // namespace fieldstone::render
