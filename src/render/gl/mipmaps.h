#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fieldstone::render {

/// The next smaller mipmap of some squares of texels that lie one after another. Each texel has `channels` bytes.
/// `glGenerateMipmap` would do, but Mesa compiles shaders for it at every start, which takes a software renderer 0.1 s.
[[nodiscard]] std::vector<std::uint8_t> next_mipmap(std::span<const std::uint8_t> bytes, int side, int channels);

}  // namespace fieldstone::render
