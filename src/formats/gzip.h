#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace fieldstone::formats {

[[nodiscard]] inline bool is_gzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

/// The content of a gzip or zlib stream. Throws `Error` for damage, and for more than `most` bytes. `check` is called
/// now and then, and may throw.
[[nodiscard]] std::string inflated(std::string_view gzip, std::size_t most, const std::function<void()>& check = {});

/// Throws the `Error` for content of more than `most` bytes.
void require_inflated_within(std::uint64_t size, std::size_t most);

/// A part of a gzip stream. Each part is compressed by itself, so that threads can share the work.
struct GzipPiece {
    explicit GzipPiece(std::string_view bytes);

    std::string deflated;
    std::uint32_t crc;
    std::size_t size;
};

/// Joins pieces into one gzip stream. Each call returns the next bytes of the stream.
class GzipWriter {
public:
    [[nodiscard]] static std::string_view start();
    [[nodiscard]] std::string_view add(const GzipPiece& piece);
    [[nodiscard]] std::string end() const;

private:
    std::uint32_t crc_ = 0;
    std::uint32_t size_ = 0;
};

}  // namespace fieldstone::formats
