#pragma once

// Each *_fuzzer.cpp defines `feed`. It may throw `Error` for any input, and must do nothing worse.

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace fieldstone::fuzz {

void feed(std::string_view input);

inline void require(bool holds, const char* promise) {
    if (!holds) {
        std::fprintf(stderr, "broken: %s\n", promise);
        std::abort();
    }
}

}  // namespace fieldstone::fuzz
