#include "base/boxes.h"

#include <fmt/core.h>

namespace fieldstone {

std::string to_text(BlockPos position) {
    return fmt::format("{},{},{}", position.x, position.y, position.z);
}

std::string to_text(const Box& box) {
    return fmt::format("{}:{}", to_text(box.min), to_text(box.max));
}

}  // namespace fieldstone
