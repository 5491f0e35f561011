#include "formats/elevation/geotiff_writer.h"

#include <algorithm>
#include <array>
#include <exception>
#include <vector>

#include <tiffio.h>

#include "fieldstone/error.h"

namespace fieldstone::formats {
namespace {

class GeoTiffWriter final : public HeightmapWriter {
public:
    GeoTiffWriter(const HeightmapLayout& layout, OutputFile& file) : file_(file), rows_(layout.size.y) {
        const bool needs_big_offsets = 4.0 * layout.size.x * layout.size.y > 4e9;
        open(needs_big_offsets ? "wl8" : "wl");
        set(TIFFTAG_IMAGEWIDTH, layout.size.x);
        set(TIFFTAG_IMAGELENGTH, layout.size.y);
        set(TIFFTAG_SAMPLESPERPIXEL, 1);
        set(TIFFTAG_BITSPERSAMPLE, 32);
        set(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
        set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
        set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        set(TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff_.get(), 0));
        set_geography(layout);
    }

    void add_row(std::span<const double> heights) override {
        std::vector<float> floats(heights.size());
        std::ranges::transform(heights, floats.begin(), [](double height) { return static_cast<float>(height); });
        require(TIFFWriteScanline(tiff_.get(), floats.data(), row_, 0) == 1);
        if (++row_ == rows_) {
            require(TIFFFlush(tiff_.get()) == 1);
        }
    }

private:
    static constexpr std::uint32_t pixel_scale_tag = 33550;
    static constexpr std::uint32_t tie_point_tag = 33922;
    static constexpr std::uint32_t key_directory_tag = 34735;
    static constexpr std::uint32_t no_data_tag = 42113;  // GDAL's

    void open(const char* mode) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                       TIFFOpenOptionsFree);
        const auto keep_quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_quiet, nullptr);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_quiet, nullptr);
        const auto read_nothing = [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; };
        const auto leave_open = [](thandle_t) { return 0; };
        const auto size = [](thandle_t self) { return toff_t{static_cast<GeoTiffWriter*>(self)->file_.size()}; };
        tiff_.reset(TIFFClientOpenExt("heightmap", mode, this, read_nothing, write, seek, leave_open, size, nullptr,
                                      nullptr, options.get()));
        require(tiff_ != nullptr);
    }

    void set_geography(const HeightmapLayout& layout) {
        static std::string name = "GeoTIFF";  // libtiff keeps the pointer
        const auto list_of = [](std::uint32_t tag, TIFFDataType type) {
            const unsigned char has_count = type == TIFF_ASCII ? 0 : 1;
            return TIFFFieldInfo{tag, TIFF_VARIABLE, TIFF_VARIABLE, type, FIELD_CUSTOM, 1, has_count, name.data()};
        };
        const std::array fields{list_of(pixel_scale_tag, TIFF_DOUBLE), list_of(tie_point_tag, TIFF_DOUBLE),
                                list_of(key_directory_tag, TIFF_SHORT), list_of(no_data_tag, TIFF_ASCII)};
        require(TIFFMergeFieldInfo(tiff_.get(), fields.data(), fields.size()) == 0);

        const double half = layout.spacing / 2;
        const std::array scale{layout.spacing, layout.spacing, 0.0};
        const std::array corner{0.0, 0.0, 0.0, layout.first.x - half, layout.first.y + half, 0.0};
        const auto keys = std::to_array<std::uint16_t>({
            1,    1, 0, 4,      // version 1.0, and the number of keys
            1024, 0, 1, 32767,  // the model is our own
            1025, 0, 1, 1,      // a pixel is an area
            3076, 0, 1, 9001,   // lengths are in metres
            4099, 0, 1, 9001,   // and so are heights
        });
        set(pixel_scale_tag, static_cast<int>(scale.size()), scale.data());
        set(tie_point_tag, static_cast<int>(corner.size()), corner.data());
        set(key_directory_tag, static_cast<int>(keys.size()), keys.data());
        set(no_data_tag, "nan");
    }

    template <typename... Values>
    void set(std::uint32_t tag, Values... values) {
        require(TIFFSetField(tiff_.get(), tag, values...) == 1);
    }

    void require(bool has_worked) const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        if (!has_worked) {
            throw Error("the heightmap cannot be encoded as a GeoTIFF");
        }
    }

    /// Writes at `position_`, which may lie before or beyond the file's end.
    void put(std::string_view bytes) {
        if (position_ > file_.size()) {
            file_.write(std::string(static_cast<std::size_t>(position_ - file_.size()), 0));
        }
        const auto replaced = static_cast<std::size_t>(std::min<std::uint64_t>(file_.size() - position_, bytes.size()));
        if (replaced > 0) {
            file_.overwrite(position_, bytes.substr(0, replaced));
        }
        file_.write(bytes.substr(replaced));
        position_ += bytes.size();
    }

    /// An exception must not pass through libtiff, so it waits for `require`.
    static tmsize_t write(thandle_t handle, void* data, tmsize_t count) {
        auto& self = *static_cast<GeoTiffWriter*>(handle);
        const std::string_view bytes(static_cast<const char*>(data), count);
        try {
            self.put(bytes);
        } catch (...) {
            self.failure_ = std::current_exception();
            return -1;
        }
        return count;
    }

    static toff_t seek(thandle_t handle, toff_t offset, int origin) {
        auto& self = *static_cast<GeoTiffWriter*>(handle);
        self.position_ = offset + (origin == SEEK_END ? self.file_.size() : origin == SEEK_CUR ? self.position_ : 0);
        return self.position_;
    }

    OutputFile& file_;
    std::uint64_t position_ = 0;
    std::exception_ptr failure_;
    int rows_;
    int row_ = 0;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};  // last, as closing it may call `write`
};

}  // namespace

std::unique_ptr<HeightmapWriter> make_geotiff_writer(const HeightmapLayout& layout, OutputFile& file) {
    return std::make_unique<GeoTiffWriter>(layout, file);
}

}  // namespace fieldstone::formats
