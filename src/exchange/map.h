#pragma once

#include "exchange/export.h"

namespace fieldstone::exchange {

/// The blocks to a pixel that give the longer side of a box's map some pixels.
[[nodiscard]] double stride_for(const Box& box, int pixels);

}  // namespace fieldstone::exchange
