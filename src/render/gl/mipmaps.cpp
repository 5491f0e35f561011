#include "render/gl/mipmaps.h"

namespace fieldstone::render {

std::vector<std::uint8_t> next_mipmap(std::span<const std::uint8_t> bytes, int side, int channels) {
    const int row = side * channels;
    std::vector<std::uint8_t> smaller(bytes.size() / 4);
    auto out = smaller.begin();
    for (int start = 0; start < std::ssize(bytes); start += 2 * row) {
        for (int texel = start; texel < start + row; texel += 2 * channels) {
            for (int at = texel; at < texel + channels; ++at) {
                const int sum = bytes[at] + bytes[at + channels] + bytes[at + row] + bytes[at + row + channels];
                *out++ = static_cast<std::uint8_t>((sum + 2) / 4);
            }
        }
    }
    return smaller;
}

}  // namespace fieldstone::render
