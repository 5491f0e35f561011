#pragma once

// Small files of real heights, written byte by byte.

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "support/asset_files.h"

namespace fieldstone::testing {

using Heights = std::function<double(int x, int y)>;

/// A PNG whose pixels are the colours 0xrrggbb.
inline std::string colour_png(int side, const Heights& colours) {
    return png_file({side, side, 8, PngForm::rgb}, [&](int x, int y, int channel) {
        return static_cast<unsigned>(std::lround(colours(x, y)) >> (16 - 8 * channel) & 0xff);
    });
}

inline std::string terrarium_png(int side, const Heights& metres) {
    return colour_png(side, [&](int x, int y) { return (metres(x, y) + 32'768) * 256; });
}

inline std::string mapbox_png(int side, const Heights& metres) {
    return colour_png(side, [&](int x, int y) { return (metres(x, y) + 10'000) * 10; });
}

/// The low bytes of a number.
inline std::string number_bytes(std::uint64_t number, std::size_t count, bool is_big_endian) {
    std::string bytes;
    for (std::size_t i = 0; i < count; ++i) {
        bytes += static_cast<char>(number >> 8 * (is_big_endian ? count - 1 - i : i));
    }
    return bytes;
}

/// An .hgt is big-endian, and an .r16 is not.
inline std::string raw_square(int side, bool is_big_endian, const Heights& heights) {
    std::string bytes;
    for (int i = 0; i < side * side; ++i) {
        bytes += number_bytes(std::llround(heights(i % side, i / side)), 2, is_big_endian);
    }
    return bytes;
}

struct TiffForm {
    enum Format : std::uint8_t { whole = 1, signed_whole = 2, real = 3 };

    int width = 20;
    int height = 18;
    int bits = 32;
    Format format = real;
    int tile = 0;  ///< the side of a tile, or 0 for strips of five rows
    int bands = 1;
    bool is_big_endian = false;
    bool is_deflated = false;
    bool has_predictor = false;  ///< for whole numbers
    int left_out_piece = -1;

    // Further tags. They replace those that are written anyway.
    std::map<int, std::vector<int>> shorts;
    std::map<int, std::vector<double>> doubles;
    std::map<int, std::string> texts;
};

/// A strip or a tile. Bands after the first are 7 everywhere.
inline std::string tiff_piece(const TiffForm& form, int left, int top, const Heights& heights) {
    const auto bits_of = [&](double value) -> std::uint64_t {
        if (form.format != TiffForm::real) {
            return std::llround(value);
        }
        return form.bits == 32 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                               : std::bit_cast<std::uint64_t>(value);
    };
    std::string bytes;
    const int bottom = form.tile > 0 ? top + form.tile : std::min(top + 5, form.height);
    const int right = form.tile > 0 ? left + form.tile : form.width;
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            for (int band = 0; band < form.bands; ++band) {
                const auto sample = [&](int column) { return bits_of(band == 0 ? heights(column, y) : 7); };
                const std::uint64_t predicted = form.has_predictor && x > left ? sample(x - 1) : 0;
                bytes += number_bytes(sample(x) - predicted, form.bits / 8, form.is_big_endian);
            }
        }
    }
    return form.is_deflated ? deflated(bytes) : bytes;
}

/// The tags of a TIFF, with their values as bytes.
struct TiffTags {
    enum Type : std::uint8_t { text = 2, short_number = 3, long_number = 4, double_number = 12 };
    struct Tag {
        Type type = text;
        std::size_t count = 0;
        std::string bytes;
    };

    void append(int number, Type type, std::uint64_t value) {
        Tag& tag = all[number];
        tag.type = type;
        ++tag.count;
        tag.bytes += number_bytes(value, type == short_number ? 2 : type == long_number ? 4 : 8, is_big_endian);
    }

    bool is_big_endian = false;
    std::map<int, Tag> all;
};

inline constexpr std::size_t tiff_header_bytes = 8;

/// All strips or tiles. Their places go into the tags.
inline std::string tiff_pieces(const TiffForm& form, const Heights& heights, TiffTags& tags) {
    const bool has_tiles = form.tile > 0;
    const int offsets = has_tiles ? 324 : 273;
    const int sizes = has_tiles ? 325 : 279;
    std::string data;
    for (int top = 0, index = 0; top < form.height; top += has_tiles ? form.tile : 5) {
        for (int left = 0; left < form.width; left += has_tiles ? form.tile : form.width, ++index) {
            const std::string piece = index == form.left_out_piece ? "" : tiff_piece(form, left, top, heights);
            tags.append(offsets, TiffTags::long_number, piece.empty() ? 0 : tiff_header_bytes + data.size());
            tags.append(sizes, TiffTags::long_number, piece.size());
            data += piece;
        }
    }
    return data;
}

inline std::map<int, std::vector<int>> tiff_shorts(const TiffForm& form) {
    std::map<int, std::vector<int>> shorts = form.shorts;
    shorts.insert({{256, {form.width}},
                   {257, {form.height}},
                   {258, {form.bits}},
                   {259, {form.is_deflated ? 8 : 1}},
                   {262, {1}},
                   {277, {form.bands}},
                   {317, {form.has_predictor ? 2 : 1}},
                   {339, {form.format}}});
    for (const int tag : form.tile > 0 ? std::vector{322, 323} : std::vector{278}) {
        shorts.insert({tag, {form.tile > 0 ? form.tile : 5}});
    }
    return shorts;
}

inline std::string tiff_file(const TiffForm& form, const Heights& heights) {
    const auto number = [&](std::uint64_t value, std::size_t bytes) {
        return number_bytes(value, bytes, form.is_big_endian);
    };
    TiffTags tags{form.is_big_endian};
    std::string data = tiff_pieces(form, heights, tags);
    for (const auto& [tag, values] : tiff_shorts(form)) {
        for (const int value : values) {
            tags.append(tag, TiffTags::short_number, value);
        }
    }
    for (const auto& [tag, values] : form.doubles) {
        for (const double value : values) {
            tags.append(tag, TiffTags::double_number, std::bit_cast<std::uint64_t>(value));
        }
    }
    for (const auto& [tag, letters] : form.texts) {
        tags.all[tag] = {TiffTags::text, letters.size() + 1, letters + '\0'};
    }

    std::string directory = number(tags.all.size(), 2);
    for (const auto& [id, tag] : tags.all) {
        const bool fits = tag.bytes.size() <= 4;
        directory += number(id, 2) + number(tag.type, 2) + number(tag.count, 4);
        directory +=
            fits ? tag.bytes + std::string(4 - tag.bytes.size(), '\0') : number(tiff_header_bytes + data.size(), 4);
        data += fits ? "" : tag.bytes;
    }
    return (form.is_big_endian ? "MM" : "II") + number(42, 2) + number(tiff_header_bytes + data.size(), 4) + data +
           directory + number(0, 4);
}

/// A form with a pixel scale, a top edge, and GeoTIFF's keys with their values.
inline TiffForm mapped_tiff(double across, double down, double north, const std::map<int, int>& keys) {
    TiffForm form{.doubles = {{33'550, {across, down, 0}}, {33'922, {0, 0, 0, 7, north, 0}}}};
    std::vector<int>& directory = form.shorts[34'735] = {1, 1, 0, static_cast<int>(keys.size())};
    for (const auto& [key, value] : keys) {
        directory.insert(directory.end(), {key, 0, 1, value});
    }
    return form;
}

}  // namespace fieldstone::testing
