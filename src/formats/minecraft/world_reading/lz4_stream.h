#pragma once

#include <string>
#include <string_view>

namespace fieldstone::formats::world_reading {

inline constexpr std::string_view lz4_signature = "LZ4Block";

/// The content of a stream of lz4-java's `LZ4BlockOutputStream`, which is not LZ4's own frame format. Throws `Error`
/// for damage, and for more than `most` bytes.
[[nodiscard]] std::string lz4_stream_content(std::string_view stream, std::size_t most);

}  // namespace fieldstone::formats::world_reading
