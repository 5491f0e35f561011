#pragma once

#include <functional>
#include <vector>

#include "base/boxes.h"
#include "fieldstone/block.h"

namespace fieldstone::testing {

/// The oracle for light: a queue-based flood fill over a plain array. It is right at 15 blocks and more from the box's
/// sides.
class PlainLight {
public:
    PlainLight(const Box& box, const std::function<Block(BlockPos)>& block_at,
               const std::function<bool(BlockPos)>& is_under_open_sky);

    /// Channel 0 is the sky, and then come red, green and blue.
    [[nodiscard]] int level(int channel, BlockPos p) const { return levels_[index(p)][channel]; }

private:
    [[nodiscard]] std::size_t index(BlockPos p) const;
    void spread(int channel, const std::vector<Block>& blocks);

    Box box_;
    std::vector<std::array<std::uint8_t, 4>> levels_;
};

}  // namespace fieldstone::testing
