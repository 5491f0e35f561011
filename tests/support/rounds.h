#pragma once

namespace fieldstone::testing {

/// How often a long test repeats its work. A sanitizer makes each round ten times as slow and needs only to see the
/// paths taken, so it gets a fifth; the release build runs them all.
constexpr int rounds(int all) {
#ifdef FIELDSTONE_SANITIZED
    return (all + 4) / 5;
#else
    return all;
#endif
}

}  // namespace fieldstone::testing
