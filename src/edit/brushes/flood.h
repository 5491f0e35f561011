#pragma once

#include "edit/brushes/dab.h"
#include "edit/drawing/pattern.h"

namespace fieldstone::edit {

/// Fills the hollow at a dab's centre up to where it would run over, or out of the dab. Throws `Error` if there is
/// none.
void flood_hollow(const Dab& dab, const PatternSampler& pattern);

}  // namespace fieldstone::edit
