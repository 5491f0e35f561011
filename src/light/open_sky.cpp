#include "light/open_sky.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/wide_vectors.h"

namespace fieldstone::light {
namespace {

constexpr int bytes_in_word = 8;

/// Three rounds of this sort values by their index modulo 8, and unlike a single pass they are vectorised.
template <typename Values, typename Bytes>
void put_evens_first(const Values& values, Bytes& out) {
    const std::size_t half = out.size() / 2;
    for (std::size_t i = 0; i < half; ++i) {
        out[i] = static_cast<std::uint8_t>(values[2 * i]);
        out[half + i] = static_cast<std::uint8_t>(values[2 * i + 1]);
    }
}

}  // namespace

OpenSky::OpenSky(const Skyline& skyline, int bottom) {
    with_wide_vectors([&] {
        alignas(64) std::array<std::int32_t, side * side> firsts;
        for (int z = 0; z < side; ++z) {
            const auto tops_of = [&](int slot_x) {
                const ColumnTops& tops = *skyline[(z + margin) / chunk_size * 3 + slot_x];
                return &tops.heights[(z + margin) % chunk_size * chunk_size];
            };
            std::memcpy(&firsts[z * side], tops_of(0) + margin, margin * sizeof(std::int32_t));
            std::memcpy(&firsts[z * side + margin], tops_of(1), chunk_size * sizeof(std::int32_t));
            std::memcpy(&firsts[z * side + margin + chunk_size], tops_of(2), margin * sizeof(std::int32_t));
        }
        const int under_all = bottom - margin - 1;
        int lowest = side;
        int highest = 0;
        for (std::int32_t& first : firsts) {
            const std::int32_t raised = first < under_all ? under_all : first;
            first = (raised > under_all + side ? under_all + side : raised) - under_all;
            lowest = first < lowest ? first : lowest;
            highest = first > highest ? first : highest;
        }
        lowest_ = lowest;
        highest_ = highest;
        Bytes by_twos;
        Bytes by_fours;
        put_evens_first(firsts, by_twos);
        put_evens_first(by_twos, by_fours);
        put_evens_first(by_fours, firsts_);
    });
}

/// One subtraction compares the eight bytes of a word with the layer, and leaves the answers in their top bits.
void OpenSky::find_cells(int layer, std::array<WideRow, side>& rows) const {
    static_assert(std::endian::native == std::endian::little);
    if (layer < lowest_ || layer >= highest_) {
        return rows.fill(layer < lowest_ ? 0 : ~WideRow{0});
    }
    with_wide_vectors([&] {
        constexpr std::uint64_t each_byte = 0x0101010101010101;
        constexpr std::uint64_t top_bits = each_byte << 7;
        const std::uint64_t layers = each_byte * static_cast<std::uint64_t>(layer) | top_bits;
        for (int z = 0; z < side; ++z) {
            WideRow row = 0;
            for (int word = 0; word < bytes_in_word; ++word) {
                std::uint64_t firsts = 0;
                std::memcpy(&firsts, &firsts_[(word * side + z) * bytes_in_word], bytes_in_word);
                row |= ((layers - firsts) & top_bits) >> (7 - word);
            }
            rows[z] = row;
        }
    });
}

}  // namespace fieldstone::light
