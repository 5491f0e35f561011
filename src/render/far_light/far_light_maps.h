#pragma once

#include <vector>

#include "render/gl/gl.h"
#include "world/heights/light_baker.h"

namespace fieldstone::render {

/// The textures that hold a `LightBaker`'s results.
class FarLightMaps {
public:
    /// Uploads what has changed since the last call. Throws `OutOfDeviceMemory`.
    void upload(const world::LightBaker& baker);

    void bind() const;

private:
    void allocate(const world::BakeRequest& request);

    Texture land_;
    Texture sun_;
    Texture near_;
    std::vector<std::uint64_t> uploaded_;  ///< the `sun_key` of each level
};

}  // namespace fieldstone::render
