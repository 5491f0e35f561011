#pragma once

#include <algorithm>

#include "base/wide_vectors.h"

namespace fieldstone {

/// Combines two arrays of bits with wide vectors. `out` may be one of the two.
template <typename Words, typename Operation>
void word_by_word(const Words& a, const Words& b, Words& out, Operation operation) {
    // GCC does not vectorise `std::ranges::transform` of two ranges.
    with_wide_vectors([&] { std::transform(a.begin(), a.end(), b.begin(), out.begin(), operation); });
}

}  // namespace fieldstone
