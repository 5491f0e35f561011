#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

namespace fieldstone::audio {

/// How loud the rest of a clip can still get, from any place in it.
class PeakEnvelope {
public:
    explicit PeakEnvelope(std::span<const std::int16_t> samples) : peaks_(samples.size() / block_samples + 1) {
        int peak = 0;
        for (std::size_t index = samples.size(); index-- > 0;) {
            peak = std::max(peak, std::abs(samples[index]));
            peaks_[index / block_samples] = peak / 32'768.0;
        }
    }

    /// No sample from that one on is larger. Full scale is 1.
    [[nodiscard]] double from(std::size_t sample) const {
        return peaks_[std::min(sample / block_samples, peaks_.size() - 1)];
    }

private:
    static constexpr std::size_t block_samples = 256;

    std::vector<double> peaks_;
};

}  // namespace fieldstone::audio
