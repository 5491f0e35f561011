#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <tiffio.h>

namespace fieldstone::formats {

/// A TIFF in memory, opened with libtiff at its first picture. The library prints nothing.
class TiffInput {
public:
    /// The bytes must outlive this. Throws `Error` with the cause.
    explicit TiffInput(std::string_view bytes);

    TiffInput(const TiffInput&) = delete;
    TiffInput& operator=(const TiffInput&) = delete;

    [[nodiscard]] TIFF* handle() const { return tiff_.get(); }

    /// One of the standard's tags, or its default, or else 0. `Number` must be the type that libtiff has for it.
    template <typename Number>
    [[nodiscard]] Number get(std::uint32_t tag) const {
        Number value = 0;
        TIFFGetFieldDefaulted(handle(), tag, &value);
        return value;
    }

    // Tags that libtiff may not know. Each is empty if the tag is missing, or of another type.
    [[nodiscard]] std::span<const double> doubles(std::uint32_t tag) const { return list<double>(tag, TIFF_DOUBLE); }
    [[nodiscard]] std::span<const std::uint16_t> shorts(std::uint32_t tag) const {
        return list<std::uint16_t>(tag, TIFF_SHORT);
    }
    [[nodiscard]] std::string_view text(std::uint32_t tag) const;

    /// Throws `Error` with the fault that libtiff has reported.
    [[noreturn]] void fail() const;

private:
    struct Field {
        const void* data = nullptr;
        std::size_t count = 0;
    };

    [[nodiscard]] Field field(std::uint32_t tag, TIFFDataType type) const;

    template <typename Number>
    [[nodiscard]] std::span<const Number> list(std::uint32_t tag, TIFFDataType type) const {
        const Field found = field(tag, type);
        return {static_cast<const Number*>(found.data), found.count};
    }

    static tmsize_t read(thandle_t input, void* out, tmsize_t count);
    static toff_t seek(thandle_t input, toff_t offset, int whence);

    std::string_view bytes_;
    std::uint64_t position_ = 0;
    bool has_read_past_end_ = false;
    std::string fault_;
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

}  // namespace fieldstone::formats
