#pragma once

#include <string>
#include <string_view>

namespace fieldstone::store {

/// One zstd frame that states its size and has a checksum.
[[nodiscard]] std::string compress(std::string_view bytes);

/// Throws `Error` for anything else, and for a frame that would give over `most` bytes.
[[nodiscard]] std::string decompress(std::string_view frame, std::size_t most);

}  // namespace fieldstone::store
