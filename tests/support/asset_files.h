#pragma once

// Small PNG and .vox files, written byte by byte.

#include <functional>
#include <string>
#include <vector>

#include <zlib.h>

#include "base/bytes.h"
#include "fieldstone/geometry.h"

namespace fieldstone::testing {

struct PngForm {
    enum Colour : std::uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

    int width = 1;
    int height = 1;
    int depth = 16;
    Colour colour = grey;
    bool is_interlaced = false;
    std::string more_chunks;  ///< between the header and the pixels

    [[nodiscard]] int channels() const { return std::array{1, 0, 3, 1, 2, 0, 4}[colour]; }
};

using PngSamples = std::function<unsigned(int x, int y, int channel)>;

inline std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    ::compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
               bytes.size());
    packed.resize(size);
    return packed;
}

inline std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    ByteWriter size;
    ByteWriter sum;
    size.put(static_cast<std::uint32_t>(data.size()));
    sum.put(static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size())));
    return size.bytes() + body + sum.bytes();
}

inline std::string png_header(const PngForm& form) {
    ByteWriter header;
    header.put(form.width);
    header.put(form.height);
    for (const int byte : {form.depth, int{form.colour}, 0, 0, form.is_interlaced ? 1 : 0}) {
        header.put(static_cast<std::uint8_t>(byte));
    }
    return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header.bytes());
}

/// With its filter byte.
inline std::string png_row(const PngForm& form, int y, int first, int step, const PngSamples& samples) {
    std::string row(1, '\0');
    int bits = 0;
    for (int x = first; x < form.width; x += step) {
        for (int channel = 0; channel < form.channels(); ++channel) {
            const unsigned sample = samples(x, y, channel);
            for (int bit = form.depth - 1; bit >= 0; --bit, ++bits) {
                row.resize(2 + bits / 8);
                row.back() = static_cast<char>(row.back() | (sample >> bit & 1U) << (7 - bits % 8));
            }
        }
    }
    return row;
}

inline std::string png_file(const PngForm& form, const PngSamples& samples) {
    using Passes = std::vector<std::array<int, 4>>;  // the first x and y, and their steps
    const Passes adam7{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                       {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    std::string rows;
    for (const auto& pass : form.is_interlaced ? adam7 : Passes{{0, 0, 1, 1}}) {
        for (int y = pass[1]; y < form.height && pass[0] < form.width; y += pass[3]) {
            rows += png_row(form, y, pass[0], pass[2], samples);
        }
    }
    return png_header(form) + form.more_chunks + png_chunk("IDAT", deflated(rows)) + png_chunk("IEND", "");
}

/// 8-bit grey, with `shade` in the first pixel and noise in the others.
inline std::string noisy_png(unsigned shade, int side = 4) {
    std::uint32_t noise = 1;
    return png_file({side, side, 8}, [&](int x, int y, int) {
        noise = noise * 1'664'525 + 1'013'904'223;
        return x + y == 0 ? shade : noise >> 24;
    });
}

/// Each cell is x, y and z with Z up, and a number n from 1 to 255 for the colour #nn0000.
inline std::string vox_file(const std::vector<std::array<int, 4>>& cells) {
    const auto number = [](std::size_t value) {
        return std::string{static_cast<char>(value), static_cast<char>(value >> 8), static_cast<char>(value >> 16),
                           '\0'};
    };
    const auto chunk = [&](const char* name, const std::string& data) {
        return name + number(data.size()) + number(0) + data;
    };
    std::string listed = number(cells.size());
    for (const auto& cell : cells) {
        listed.append(cell.begin(), cell.end());
    }
    std::string colours;
    for (std::size_t red = 1; red <= 256; ++red) {
        colours += number(red % 256).substr(0, 3) + '\xff';
    }
    const std::string body =
        chunk("SIZE", number(256) + number(256) + number(256)) + chunk("XYZI", listed) + chunk("RGBA", colours);
    return "VOX " + number(150) + "MAIN" + number(0) + number(body.size()) + body;
}

}  // namespace fieldstone::testing
