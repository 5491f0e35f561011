#include "formats/png_writer.h"

#include <png.h>
#include <zlib.h>

#include "base/files/files.h"
#include "fieldstone/error.h"

namespace fieldstone::formats {

struct PngWriter::Library {
    Library() = default;
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() { png_destroy_write_struct(&png, &info); }

    static void fail(png_structp /*png*/, png_const_charp cause) {
        throw Error(std::string("the picture cannot be encoded: ") + cause);
    }

    static void write(png_structp png, png_bytep bytes, std::size_t count) {
        static_cast<Library*>(png_get_io_ptr(png))->sink({reinterpret_cast<const char*>(bytes), count});
    }

    Sink sink;
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);
};

PngWriter::PngWriter(glm::ivec2 size, Pixels pixels, Sink sink, PngText text)
    : library_(std::make_unique<Library>()), rows_left_(size.y) {
    png_struct* const png = library_->png;
    library_->sink = std::move(sink);
    png_set_write_fn(png, library_.get(), Library::write, [](png_structp) {});
    png_set_IHDR(png, library_->info, size.x, size.y, pixels == Pixels::grey16 ? 16 : 8,
                 pixels == Pixels::rgba ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, 0, PNG_FILTER_SUB);
    png_set_compression_strategy(png, Z_RLE);
    if (!text.text.empty()) {
        const png_text chunk{
            .compression = PNG_TEXT_COMPRESSION_NONE, .key = text.keyword.data(), .text = text.text.data()};
        png_set_text(png, library_->info, &chunk, 1);
    }
    png_write_info(png, library_->info);
}

PngWriter::~PngWriter() = default;

void PngWriter::add_row(std::span<const std::byte> row) {
    png_write_row(library_->png, reinterpret_cast<png_const_bytep>(row.data()));
    if (--rows_left_ == 0) {
        png_write_end(library_->png, nullptr);
    }
}

std::string png_of(const Image& image, PngText text) {
    if (image.size.x < 1 || image.size.y < 1 || std::ssize(image.pixels) != std::int64_t{image.size.x} * image.size.y) {
        throw Error("an image to save must have pixels, and as many as its size says");
    }
    std::string png;
    PngWriter writer(
        image.size, PngWriter::Pixels::rgba, [&](std::string_view bytes) { png += bytes; }, std::move(text));
    for (std::size_t first = 0; first < image.pixels.size(); first += image.size.x) {
        writer.add_row(std::as_bytes(std::span(image.pixels).subspan(first, image.size.x)));
    }
    return png;
}

}  // namespace fieldstone::formats

void fieldstone::Image::save_png(const std::filesystem::path& file) const {
    write_file(file, formats::png_of(*this));
}
