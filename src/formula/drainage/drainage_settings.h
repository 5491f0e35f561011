#pragma once

#include <cstdint>

namespace fieldstone::formula {

/// The arguments of `drain` that shape its rivers.
struct DrainageSettings {
    std::uint64_t seed = 0;
    double cell = 0;  ///< the distance between nodes, in blocks
    float cut = 0;    ///< how deeply rivers cut
    float lakes = 0;  ///< from 0 to 1: how well hollows resist being cut open
    float rain = 0;   ///< scales the rivers' flow

    friend bool operator==(const DrainageSettings&, const DrainageSettings&) = default;
};

}  // namespace fieldstone::formula
