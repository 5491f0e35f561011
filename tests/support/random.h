#pragma once

#include <cstdint>
#include <iterator>

#include "base/hash.h"

namespace fieldstone::testing {

/// The same sequence for a seed on every platform, so that a failure can be replayed.
class Random {
public:
    explicit Random(std::uint64_t seed) : seed_(seed) {}

    double real(double low, double high) { return low + (high - low) * to_unit(hash_of(seed_, count_++)); }

    /// Both ends included.
    int integer(int low, int high) { return low + static_cast<int>(real(0, high - low + 1.0)); }

    bool chance(double probability) { return real(0, 1) < probability; }

    template <typename Range>
    auto pick(const Range& range) {
        return std::begin(range)[integer(0, static_cast<int>(std::size(range)) - 1)];
    }

private:
    std::uint64_t seed_;
    std::uint64_t count_ = 0;
};

}  // namespace fieldstone::testing
