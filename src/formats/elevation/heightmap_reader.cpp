#include "formats/elevation/heightmap_reader.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>
#include <png.h>

#include "base/text.h"
#include "fieldstone/error.h"
#include "formats/png_reader.h"

namespace fieldstone::formats {
namespace {

constexpr std::int64_t best_deflate_ratio = 1032;

/// A pixel, with 16 bits for each channel.
struct DecodedPixel {
    std::uint32_t red = 0;
    std::uint32_t green = 0;
    std::uint32_t blue = 0;
    bool is_transparent = false;
};

/// Decodes any kind of PNG.
class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes) {}
    ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    void start() {
        png_set_read_fn(png_, this, read);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // texts and profiles stay packed
        png_read_info(png_, info_);
        const auto pixels = std::int64_t{png_get_image_width(png_, info_)} * png_get_image_height(png_, info_);
        if (pixels * png_get_channels(png_, info_) * png_get_bit_depth(png_, info_) / 8 >
            best_deflate_ratio * std::ssize(rest_)) {
            throw Error("it is cut off: it is too short for its size");
        }
        has_16_bits_ = png_get_bit_depth(png_, info_) == 16;
        png_set_expand_16(png_);
        png_read_update_info(png_, info_);
        row_.resize(png_get_rowbytes(png_, info_));
        channels_ = png_get_channels(png_, info_);
    }

    [[nodiscard]] bool has_16_bits() const { return has_16_bits_; }

    /// Calls `take(index, pixel)` for each pixel, whose index counts row by row from the top.
    template <typename Take>
    void read_pixels(glm::ivec2 size, Take take) {
        if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
            read_pass(size, {0, 0}, {1, 1}, take);
        } else {
            for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
                read_pass(size, {PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)},
                          {PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)}, take);
            }
        }
        png_read_end(png_, nullptr);
    }

private:
    static void fail(png_structp /*png*/, png_const_charp cause) {
        throw Error(fmt::format("it is damaged: {}", printable(cause)));
    }

    static void read(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = static_cast<Decoder*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) {
            throw Error("it is cut off");
        }
        std::copy_n(rest.data(), count, reinterpret_cast<char*>(out));
        rest.remove_prefix(count);
    }

    [[nodiscard]] std::uint32_t sample(int index) const { return row_[2 * index] * 256U + row_[2 * index + 1]; }

    [[nodiscard]] DecodedPixel pixel(int column) const {
        const int first = channels_ * column;
        const int step = channels_ > 2 ? 1 : 0;
        return {sample(first), sample(first + step), sample(first + 2 * step),
                channels_ % 2 == 0 && sample(first + channels_ - 1) == 0};
    }

    /// Reads the pixels from `first` on that are `step` apart.
    template <typename Take>
    void read_pass(glm::ivec2 size, glm::ivec2 first, glm::ivec2 step, Take take) {
        for (int y = first.y; y < size.y && first.x < size.x; y += step.y) {
            png_read_row(png_, row_.data(), nullptr);
            for (int x = first.x, column = 0; x < size.x; x += step.x, ++column) {
                take(y * size.x + x, pixel(column));
            }
        }
    }

    std::string_view rest_;
    png_structp png_ =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, [](png_structp, png_const_charp) {});
    png_infop info_ = png_create_info_struct(png_);
    std::vector<png_byte> row_;
    int channels_ = 1;  ///< grey or RGB, and then perhaps alpha
    bool has_16_bits_ = false;
};

}  // namespace

GreyImage read_heightmap(std::string_view bytes) {
    GreyImage image{png_size(bytes)};
    Decoder decoder(bytes);
    decoder.start();
    image.shades.resize(static_cast<std::size_t>(image.size.x) * image.size.y);
    decoder.read_pixels(image.size, [&](int index, DecodedPixel pixel) {
        // The weights are those of Rec. 601. They add up to 65,536, so a grey keeps its value.
        image.shades[index] =
            static_cast<std::uint16_t>((19'595 * pixel.red + 38'470 * pixel.green + 7471 * pixel.blue + 32'768) >> 16);
    });
    return image;
}

PngValues read_png_values(std::string_view bytes) {
    PngValues picture{png_size(bytes)};
    Decoder decoder(bytes);
    decoder.start();
    picture.has_16_bits = decoder.has_16_bits();
    picture.values.resize(static_cast<std::size_t>(picture.size.x) * picture.size.y);
    decoder.read_pixels(picture.size, [&](int index, DecodedPixel pixel) {
        const std::uint32_t colour = (pixel.red >> 8) << 16 | (pixel.green >> 8) << 8 | pixel.blue >> 8;
        const auto value = static_cast<float>(picture.has_16_bits ? pixel.green : colour);
        picture.values[index] = pixel.is_transparent ? std::numeric_limits<float>::quiet_NaN() : value;
        picture.is_grey &= pixel.is_transparent || (pixel.red == pixel.green && pixel.green == pixel.blue);
    });
    if (picture.is_grey && !picture.has_16_bits) {
        std::ranges::for_each(picture.values, [](float& colour) { colour /= 0x01'0101; });
    }
    return picture;
}

}  // namespace fieldstone::formats
