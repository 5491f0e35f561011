// The heights in the first band of a TIFF's first picture.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/error.h"
#include "formats/elevation/elevation_readers.h"
#include "formats/elevation/geotiff_tags.h"
#include "formats/png_reader.h"

namespace fieldstone::formats {
namespace {

/// This limits the memory and the time that a small file can ask for.
constexpr std::int64_t most_tiff_bytes = std::int64_t{1} << 29;

/// Every build of the engine has these, so a world that opens on one machine opens on all.
constexpr auto tiff_compressions = std::to_array<std::uint16_t>(
    {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_DEFLATE, COMPRESSION_PACKBITS});

template <typename Number>
double tiff_sample(const char* bytes) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return static_cast<double>(number);
}

struct SampleType {
    std::uint16_t format = 0;
    std::uint16_t bits = 0;
    double (*read)(const char* bytes) = nullptr;
};

constexpr auto sample_types = std::to_array<SampleType>({
    {SAMPLEFORMAT_UINT, 8, tiff_sample<std::uint8_t>},
    {SAMPLEFORMAT_UINT, 16, tiff_sample<std::uint16_t>},
    {SAMPLEFORMAT_UINT, 32, tiff_sample<std::uint32_t>},
    {SAMPLEFORMAT_INT, 8, tiff_sample<std::int8_t>},
    {SAMPLEFORMAT_INT, 16, tiff_sample<std::int16_t>},
    {SAMPLEFORMAT_INT, 32, tiff_sample<std::int32_t>},
    {SAMPLEFORMAT_IEEEFP, 32, tiff_sample<float>},
    {SAMPLEFORMAT_IEEEFP, 64, tiff_sample<double>},
});

SampleType sample_type_of(const TiffInput& tiff) {
    const auto compression = tiff.get<std::uint16_t>(TIFFTAG_COMPRESSION);
    if (std::ranges::count(tiff_compressions, compression) == 0) {
        const TIFFCodec* const codec = TIFFFindCODEC(compression);
        throw Error(
            fmt::format("it is compressed with {}; save it with Deflate or LZW, as 'gdal_translate -co "
                        "COMPRESS=DEFLATE' does",
                        codec != nullptr ? codec->name : "an unknown method"));
    }
    if (tiff.get<std::uint16_t>(TIFFTAG_PHOTOMETRIC) > PHOTOMETRIC_MINISBLACK) {
        throw Error("it is a TIFF of colours, not of heights; save it in grey, or as a PNG");
    }
    const auto format = tiff.get<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const auto bits = tiff.get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    for (const SampleType& type : sample_types) {
        if (type.format == format && type.bits == bits) {
            return type;
        }
    }
    throw Error(
        fmt::format("its kind of {}-bit number cannot be read; save it with 16-bit integers or 32-bit floats", bits));
}

glm::ivec2 size_of_tiff(const TiffInput& tiff) {
    return picture_size(tiff.get<std::uint32_t>(TIFFTAG_IMAGEWIDTH), tiff.get<std::uint32_t>(TIFFTAG_IMAGELENGTH));
}

/// How the pixels are cut into pieces that are compressed one by one. A strip is a piece as wide as the picture.
struct TiffPieces {
    bool are_tiles = false;
    glm::ivec2 size{};
    std::size_t pixel_bytes = 0;
};

TiffPieces pieces_of(const TiffInput& tiff, glm::ivec2 size, const SampleType& type) {
    const bool are_tiles = TIFFIsTiled(tiff.handle()) != 0;
    const std::int64_t width = are_tiles ? tiff.get<std::uint32_t>(TIFFTAG_TILEWIDTH) : size.x;
    const std::int64_t height = are_tiles
                                    ? tiff.get<std::uint32_t>(TIFFTAG_TILELENGTH)
                                    : std::min<std::int64_t>(tiff.get<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), size.y);
    if (std::min(width, height) == 0 || std::max(width, height) > longest_png_side) {
        throw Error(fmt::format("it is damaged: it is stored in pieces of {} x {} pixels", width, height));
    }
    const bool is_interleaved = tiff.get<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    const int pixel_bytes = type.bits / 8 * (is_interleaved ? tiff.get<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) : 1);
    const auto rounded_up = [](std::int64_t length, std::int64_t step) { return (length + step - 1) / step * step; };
    if (rounded_up(size.x, width) * (are_tiles ? rounded_up(size.y, height) : size.y) * pixel_bytes > most_tiff_bytes) {
        throw Error(fmt::format("it is too large: the limit is {} MiB after decompression", most_tiff_bytes >> 20));
    }
    return {are_tiles, {width, height}, static_cast<std::size_t>(pixel_bytes)};
}

/// Decompresses the piece that starts at `corner`. Returns false for one that the file leaves out, as GDAL does with
/// a piece that has no data.
bool read_piece(const TiffInput& tiff, const TiffPieces& pieces, glm::ivec2 corner, std::span<char> out) {
    TIFF* const handle = tiff.handle();
    const std::uint32_t index =
        pieces.are_tiles ? TIFFComputeTile(handle, corner.x, corner.y, 0, 0) : TIFFComputeStrip(handle, corner.y, 0);
    if (TIFFGetStrileByteCount(handle, index) == 0) {
        return false;
    }
    const auto read = pieces.are_tiles ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    if (const auto wanted = static_cast<tmsize_t>(out.size()); read(handle, index, out.data(), wanted) != wanted) {
        tiff.fail();
    }
    return true;
}

/// The usual marks for no data count even without the tag.
float metres_of_sample(double sample, const GeoTags& tags) {
    constexpr double largest_height = 1e7;
    if (!(std::abs(sample) < 1e30) || sample == -32'768 || sample == -32'767 || sample == -9999) {
        return no_data;
    }
    const bool is_marked = tags.no_data && std::abs(*tags.no_data) < 1e30 &&
                           static_cast<float>(sample) == static_cast<float>(*tags.no_data);
    const double metres = sample * tags.scale + tags.offset;
    return !is_marked && std::abs(metres) < largest_height ? static_cast<float>(metres) : no_data;
}

}  // namespace

glm::ivec2 geotiff_size(std::string_view bytes) {
    return size_of_tiff(TiffInput(bytes));
}

Elevation read_geotiff(std::string_view bytes) {
    const TiffInput tiff(bytes);
    const glm::ivec2 size = size_of_tiff(tiff);
    const SampleType type = sample_type_of(tiff);
    const TiffPieces pieces = pieces_of(tiff, size, type);
    const GeoTags tags = read_geo_tags(tiff, size.y);

    Elevation land{size, std::vector(static_cast<std::size_t>(size.x) * size.y, no_data), tags.spacing, tags.latitude};
    const std::size_t row_bytes = pieces.size.x * pieces.pixel_bytes;
    std::vector<char> piece;
    for (int top = 0; top < size.y; top += pieces.size.y) {
        const int rows = std::min(pieces.size.y, size.y - top);
        piece.resize(row_bytes * (pieces.are_tiles ? pieces.size.y : rows));
        for (int left = 0; left < size.x; left += pieces.size.x) {
            const bool is_stored = read_piece(tiff, pieces, {left, top}, piece);
            for (int y = 0; y < rows && is_stored; ++y) {
                const int row = tags.starts_in_south ? size.y - 1 - top - y : top + y;
                for (int x = 0; x < std::min(pieces.size.x, size.x - left); ++x) {
                    const double sample = type.read(&piece[y * row_bytes + x * pieces.pixel_bytes]);
                    land.heights[row * size.x + left + x] = metres_of_sample(sample, tags);
                }
            }
        }
    }
    const bool is_plain_grey =
        type.format == SAMPLEFORMAT_UINT && type.bits == 16 && !tags.no_data && tags.scale == 1 && tags.offset == 0;
    land.is_real_land =
        (is_plain_grey && restore_signed_metres(land.heights)) || tags.spacing || could_be_metres(land.heights);
    return land;
}

}  // namespace fieldstone::formats
