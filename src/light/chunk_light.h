#pragma once

#include "voxel/chunk.h"

namespace fieldstone::light {

inline constexpr int brightest = 15;

/// The channels are sky light, and then red, green and blue lamp light.
inline constexpr int sky_channel = 0;
inline constexpr int channel_count = 4;

/// One bit for each block of a row along x, from half a chunk before a chunk to half a chunk after it.
using WideRow = std::uint64_t;
inline constexpr int margin = chunk_size / 2;

/// The light in a chunk and one block beyond it on every side, as bit planes of its levels.
class ChunkLight {
public:
    /// Full sky light and no lamps.
    ChunkLight() = default;

    /// The number of channels in use. The further channels are dark throughout.
    [[nodiscard]] int channels() const { return has_lamps_ ? channel_count : 1; }

    /// Whether no cell is `partly_lit`.
    [[nodiscard]] bool is_plain() const { return !has_lamps_ && even_sky_.has_value(); }

    /// Whether a cell may have none of a light that is bright in the next, as behind coloured glass or a closed shape.
    [[nodiscard]] bool may_end_abruptly() const { return may_end_abruptly_; }

    /// The first channel that is not the same everywhere.
    [[nodiscard]] int first_uneven_channel() const { return even_sky_ ? sky_channel + 1 : sky_channel; }

    /// A channel's level in a cell from -1 to 32 on each axis.
    [[nodiscard]] int level(int channel, LocalPos p) const {
        if (channel == sky_channel ? even_sky_.has_value() : !has_lamps_) {
            return channel == sky_channel ? even_sky_.value_or(0) : 0;
        }
        int level = 0;
        for (int bit = 0; bit < bits; ++bit) {
            level |= static_cast<int>(planes_[channel][bit][slot(p.y, p.z)] >> (p.x + margin) & 1U) << bit;
        }
        return level;
    }

    /// For each block of the row at `y`, `z`: whether the cell `offset` away has lamp light, or sky light that is
    /// neither full nor none. The light must not be `is_plain`.
    [[nodiscard]] RowMask partly_lit(int y, int z, glm::ivec3 offset) const {
        const int row = slot(y + offset.y, z + offset.z);
        WideRow cells = 0;
        for (int channel = first_uneven_channel(); channel < channels(); ++channel) {
            const auto& [ones, twos, fours, eights] = planes_[channel];
            const WideRow full_sky = channel == sky_channel ? ones[row] & twos[row] & fours[row] & eights[row] : 0;
            cells |= (ones[row] | twos[row] | fours[row] | eights[row]) & ~full_sky;
        }
        return static_cast<RowMask>(cells >> (margin + offset.x));
    }

    /// As `partly_lit`, for whether the cell has over half of the full sky light.
    [[nodiscard]] RowMask half_lit(int y, int z, glm::ivec3 offset) const {
        const WideRow eights = planes_[sky_channel].back()[slot(y + offset.y, z + offset.z)];
        return static_cast<RowMask>(eights >> (margin + offset.x));
    }

    /// One bit of the levels of a channel from the `first_uneven_channel` on: rows by y and then z, from -1 to 32.
    [[nodiscard]] std::span<const WideRow> plane(int channel, int bit) const { return planes_[channel][bit]; }

private:
    friend class Lighter;

    static constexpr int bits = 4;
    static constexpr int padded_size = chunk_size + 2;
    using Plane = std::array<WideRow, padded_size * padded_size>;

    static constexpr int slot(int y, int z) { return (y + 1) * padded_size + z + 1; }

    std::optional<int> even_sky_ = brightest;  ///< the sky's one level, if its planes are not in use
    bool has_lamps_ = false;
    bool may_end_abruptly_ = false;
    std::vector<std::array<Plane, bits>> planes_;  ///< indexed by channel
};

}  // namespace fieldstone::light
