#pragma once

// Stills: pictures that are the mean of many frames, with clean edges, soft shadows, bounced light and depth of field.
// Use all of this from the thread on which the renderer's context is current.

#include <cstdint>
#include <memory>

#include "fieldstone/renderer.h"

namespace fieldstone {

enum class StillProjection : std::uint8_t {
    perspective,
    panorama,   ///< all directions, 360 degrees wide and 180 high, with the camera's yaw in the middle
    isometric,  ///< parallel rays, in the camera's direction
};

struct StillOptions {
    static constexpr int most_samples = 4096;

    int samples = 32;  ///< the frames that a finished still is the mean of

    /// The depth of field: how wide the blur of the horizon is, in hundredths of the picture's height. 0 keeps all
    /// sharp.
    double blur = 0;
    double focus_distance = 0;  ///< in blocks; 0 focuses on what is in the middle of the picture

    StillProjection projection = StillProjection::perspective;
    double isometric_height = 128;  ///< the blocks from the bottom of an isometric picture to its top

    friend bool operator==(const StillOptions&, const StillOptions&) = default;
};

}  // namespace fieldstone
