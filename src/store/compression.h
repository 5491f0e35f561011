#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fieldstone::store {

/// Compresses bytes into one zstd frame that states its size and has a checksum. `level` is zstd's.
[[nodiscard]] std::string compress(std::string_view bytes, int level = 3);

/// Reads a frame that `compress` made. Throws `Error` for anything else, and for a frame that would give over `most`
/// bytes.
[[nodiscard]] std::string decompress(std::string_view frame, std::size_t most);

/// The bytes that a frame says it gives; 0 for anything that `compress` has not made.
[[nodiscard]] std::uint64_t decompressed_size(std::string_view frame);

/// zlib's CRC-32, continued from the checksum of `earlier` bytes.
[[nodiscard]] std::int64_t crc_of(std::string_view bytes, std::int64_t earlier = 0);

}  // namespace fieldstone::store
