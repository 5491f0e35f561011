#include "formats/png_text.h"

#include <algorithm>
#include <span>

#include <png.h>

#include "fieldstone/error.h"

namespace fieldstone::formats {
namespace {

/// Reads the chunks of a PNG that come before its pixels.
class PngHead {
public:
    explicit PngHead(std::string_view bytes) : unread_(bytes) {
        constexpr int most_chunks = 64;
        constexpr int largest_chunk = 1 << 18;
        png_set_read_fn(png_, this, read);
        png_set_chunk_cache_max(png_, most_chunks);
        png_set_chunk_malloc_max(png_, largest_chunk);
        png_set_benign_errors(png_, 0);  // or libpng only warns of a larger chunk, and makes room for it
        try {
            png_read_info(png_, info_);
        } catch (const Error&) {
            return;  // the texts before the fault are whole, since each has its checksum
        }
    }

    PngHead(const PngHead&) = delete;
    PngHead& operator=(const PngHead&) = delete;
    ~PngHead() { png_destroy_read_struct(&png_, &info_, nullptr); }

    [[nodiscard]] std::span<const png_text> texts() const {
        png_textp first = nullptr;
        const int count = png_get_text(png_, info_, &first, nullptr);
        return {first, static_cast<std::size_t>(count)};
    }

private:
    static void fail(png_structp /*png*/, png_const_charp cause) { throw Error(cause); }

    static void read(png_structp png, png_bytep into, std::size_t count) {
        std::string_view& unread = static_cast<PngHead*>(png_get_io_ptr(png))->unread_;
        if (count > unread.size()) {
            throw Error("it is cut off");
        }
        std::copy_n(unread.begin(), count, into);
        unread.remove_prefix(count);
    }

    std::string_view unread_;
    png_structp png_ =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, [](png_structp, png_const_charp) {});
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

std::optional<std::string> find_png_text(std::string_view bytes, std::string_view keyword) {
    bytes = bytes.substr(0, png_head_bytes);
    if (!bytes.starts_with("\x89PNG") || bytes.find("Xt" + std::string(keyword) + '\0') == std::string_view::npos) {
        return std::nullopt;  // no tEXt, zTXt or iTXt chunk starts with the keyword
    }
    const PngHead head(bytes);
    for (const png_text& text : head.texts()) {
        if (text.key == keyword) {
            return text.text;
        }
    }
    throw Error("it is damaged, cut off, or not before the pixels");
}

}  // namespace fieldstone::formats
