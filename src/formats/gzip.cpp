#include "formats/gzip.h"

#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <zlib.h>

#include "base/little_endian.h"
#include "fieldstone/error.h"

namespace fieldstone::formats {
namespace {

using namespace std::string_view_literals;

/// Ends a zlib stream at the end of a scope, without owning the stream.
using StreamGuard = std::unique_ptr<z_stream, int (*)(z_streamp)>;

z_stream stream_from(std::string_view bytes) {
    return {.next_in = reinterpret_cast<const Bytef*>(bytes.data()), .avail_in = static_cast<uInt>(bytes.size())};
}

void set_output(std::string& bytes, z_stream& stream) {
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
}

/// Calls `take(bytes)` with each piece of the content.
template <typename Take>
void inflate_all(std::string_view gzip, const std::function<void()>& check, Take take) {
    constexpr int with_either_header = 32;
    z_stream stream = stream_from(gzip);
    if (inflateInit2(&stream, MAX_WBITS + with_either_header) != Z_OK) {
        throw std::bad_alloc();
    }
    const StreamGuard guard(&stream, inflateEnd);
    std::string piece(64 << 10, '\0');
    for (int status = Z_OK; status != Z_STREAM_END;) {
        if (check) {
            check();
        }
        set_output(piece, stream);
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw Error(status == Z_BUF_ERROR ? "it is cut off" : "its compressed data is damaged");
        }
        take(std::string_view(piece).substr(0, piece.size() - stream.avail_out));
        if (status == Z_STREAM_END && is_gzip(gzip.substr(gzip.size() - stream.avail_in))) {
            status = inflateReset(&stream);  // another member follows
        }
    }
}

}  // namespace

void require_inflated_within(std::uint64_t size, std::size_t most) {
    if (size > most) {
        throw Error(fmt::format("it is too large: it inflates past the limit of {} MiB", most >> 20));
    }
}

/// Past a modest size this only counts bytes, and starts again once the size is known. So a zip bomb takes no memory.
std::string inflated(std::string_view gzip, std::size_t most, const std::function<void()>& check) {
    const std::size_t modest_size = std::min<std::size_t>(32 << 20, most / 16);
    std::string bytes;
    std::size_t size = 0;
    inflate_all(gzip, check, [&](std::string_view piece) {
        require_inflated_within(size += piece.size(), most);
        bytes += size <= modest_size ? piece : "";
    });
    if (size > modest_size) {
        bytes.clear();
        bytes.reserve(size);
        inflate_all(gzip, check, [&](std::string_view piece) { bytes += piece; });
    }
    return bytes;
}

GzipPiece::GzipPiece(std::string_view bytes)
    : crc(static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()))),
      size(bytes.size()) {
    constexpr std::size_t room_for_flush = 16;
    z_stream stream = stream_from(bytes);
    if (deflateInit2(&stream, 4, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const StreamGuard guard(&stream, deflateEnd);
    deflated.resize(deflateBound(&stream, stream.avail_in) + room_for_flush);
    set_output(deflated, stream);
    deflate(&stream, Z_SYNC_FLUSH);
    deflated.resize(deflated.size() - stream.avail_out);
}

std::string_view GzipWriter::start() {
    return "\x1f\x8b\x08\0\0\0\0\0\0\xff"sv;
}

std::string_view GzipWriter::add(const GzipPiece& piece) {
    crc_ = static_cast<std::uint32_t>(crc32_combine(crc_, piece.crc, static_cast<z_off_t>(piece.size)));
    size_ += static_cast<std::uint32_t>(piece.size);
    return piece.deflated;
}

std::string GzipWriter::end() const {
    std::string bytes("\x03\0"sv);  // an empty last block
    put_little(bytes, crc_);
    put_little(bytes, size_);
    return bytes;
}

}  // namespace fieldstone::formats
