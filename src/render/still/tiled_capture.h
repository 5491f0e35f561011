#pragma once

#include "render/still/refiner.h"

namespace fieldstone::render {

/// The inside of a `StillCapture`, which has the contracts of these methods.
class TiledCapture {
public:
    /// A tile of this size needs some 130 MiB of the device's memory.
    static constexpr int usual_tile_side = 1280;

    TiledCapture(WorldRenderer& renderer, const Frame& frame, const StillOptions& options,
                 int tile_side = usual_tile_side);
    ~TiledCapture() { renderer_.hold_detail({}); }

    TiledCapture(const TiledCapture&) = delete;
    TiledCapture& operator=(const TiledCapture&) = delete;

    bool step();
    [[nodiscard]] double progress() const;
    [[nodiscard]] Image finish();

private:
    [[nodiscard]] bool is_waiting();
    void read_tile(const StillTile& tile);

    WorldRenderer& renderer_;
    std::vector<Particle> particles_;
    std::vector<Figure> figures_;
    std::vector<ModelInstance> models_;
    Frame frame_;
    StillOptions options_;
    std::vector<StillTile> tiles_;
    Image image_;
    Refiner refiner_{renderer_};
    FrameStats stats_;
    bool is_loaded_ = false;
    std::size_t tile_ = 0;
    int sample_ = 0;
};

}  // namespace fieldstone::render
