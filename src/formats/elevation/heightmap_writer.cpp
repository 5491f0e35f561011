#include "formats/elevation/heightmap_writer.h"

#include <cmath>

#include "base/text.h"
#include "formats/elevation/geotiff_writer.h"
#include "formats/png_writer.h"

namespace fieldstone::formats {
namespace {

/// Writes heights as levels of 16 bits, either in a PNG or bare.
class LevelWriter final : public HeightmapWriter {
public:
    LevelWriter(HeightmapEncoding encoding, const HeightmapLayout& layout, OutputFile& file)
        : layout_(layout), file_(file) {
        if (encoding == HeightmapEncoding::png) {
            png_.emplace(layout.size, PngWriter::Pixels::grey16,
                         [&file](std::string_view bytes) { file.write(bytes); });
        }
    }

    void add_row(std::span<const double> heights) override {
        const std::size_t high_byte = png_ ? 0 : 1;
        std::string bytes(2 * heights.size(), 0);
        for (std::size_t x = 0; x < heights.size(); ++x) {
            const double above_black = std::isnan(heights[x]) ? 0 : heights[x] - layout_.black;
            const long level = std::lround(0xffff * above_black / (layout_.white - layout_.black));
            bytes[2 * x + high_byte] = static_cast<char>(level >> 8);
            bytes[2 * x + 1 - high_byte] = static_cast<char>(level);
        }
        if (png_) {
            png_->add_row(std::as_bytes(std::span(bytes)));
        } else {
            file_.write(bytes);
        }
    }

private:
    HeightmapLayout layout_;
    OutputFile& file_;
    std::optional<PngWriter> png_;
};

}  // namespace

std::optional<HeightmapEncoding> heightmap_encoding_for(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    if (extension == ".png") {
        return HeightmapEncoding::png;
    }
    if (extension == ".r16" || extension == ".raw") {
        return HeightmapEncoding::raw;
    }
    if (extension == ".tif" || extension == ".tiff") {
        return HeightmapEncoding::geotiff;
    }
    return std::nullopt;
}

std::unique_ptr<HeightmapWriter> make_heightmap_writer(HeightmapEncoding encoding, const HeightmapLayout& layout,
                                                       OutputFile& file) {
    if (encoding == HeightmapEncoding::geotiff) {
        return make_geotiff_writer(layout, file);
    }
    return std::make_unique<LevelWriter>(encoding, layout, file);
}

}  // namespace fieldstone::formats
