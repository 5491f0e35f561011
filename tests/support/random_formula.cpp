#include "support/random_formula.h"

#include <array>

#include <fmt/format.h>

namespace fieldstone::testing {
namespace {

/// Fills in a pattern: N is a number, C a condition, L a number with no lattice in it, and K a small constant.
std::string expand(std::string_view pattern, Random& random, int levels, bool allow_lattice) {
    std::string text;
    for (const char c : pattern) {
        switch (c) {
            case 'N': text += random_number_formula(random, levels - random.integer(1, 2), allow_lattice); break;
            case 'L': text += random_number_formula(random, levels - 1, false); break;
            case 'C': text += random_condition(random, levels - 1, allow_lattice); break;
            case 'K': text += fmt::format("{:.2f}", random.real(0.3, 40)); break;
            default: text += c;
        }
    }
    return "(" + text + ")";
}

}  // namespace

std::string random_number_formula(Random& random, int levels, bool allow_lattice) {
    constexpr std::array leaves{"x",     "y", "z",  "x / K",     "y / K", "z / K",
                                "y - K", "K", "-K", "x * z / K", "y + x", "z - y"};
    constexpr std::array extremes{"0", "1", "1e300", "-1e300", "1e-310", "0 / 0", "1 / 0", "2", "0.5"};
    constexpr std::array operations{"N + N",
                                    "N - N",
                                    "N * N",
                                    "N + N",
                                    "N - N",
                                    "N * N",
                                    "N / N",
                                    "N % N",
                                    "N ^ N",
                                    "N ^ 2",
                                    "N ^ -3",
                                    "-N",
                                    "min(N, N)",
                                    "max(N, N, N)",
                                    "abs(N)",
                                    "floor(N)",
                                    "fract(N)",
                                    "clamp(N, N, N)",
                                    "mix(N, N, N)",
                                    "smoothstep(N, N, N)",
                                    "smoothstep(-K, K, N) * N",
                                    "sqrt(N)",
                                    "exp(N)",
                                    "log(N)",
                                    "sin(N)",
                                    "cos(N)",
                                    "tan(N)",
                                    "atan2(N, N)",
                                    "hypot(N, N)",
                                    "hash(N, N)",
                                    "if(C, N, N)",
                                    "if(C, N, C, N, N)",
                                    "perlin2(N, N)",
                                    "perlin3(N, N, N)",
                                    "fbm2(x / K, z / K, 3)",
                                    "ridged2(x * K, -z / K, 2, 5)",
                                    "fbm3(x / K, y / K, z / K, 2)",
                                    "ridged3(sin(x), -y / K, z * z, 3)",
                                    "perlin3(x / K, K, z / K)",
                                    "fbm3(N, N, N, 2, 1)",
                                    "cells2(N, N)",
                                    "cells3(N, N, N)"};
    if (levels <= 0) {
        return expand(random.chance(0.06) ? random.pick(extremes) : random.pick(leaves), random, 0, false);
    }
    if (allow_lattice && random.chance(0.04)) {
        return expand(fmt::format("lattice(L, {})", random.pick(std::array{1, 2, 4, 7, 100})), random, levels, true);
    }
    return expand(random.pick(operations), random, levels, allow_lattice);
}

std::string random_condition(Random& random, int levels, bool allow_lattice) {
    constexpr std::array comparisons{"N < N",  "N > N",     "N <= N", "N >= N", "floor(N) == floor(N)",
                                     "N != N", "N < N < N", "N = N"};
    constexpr std::array connectives{"C and C", "C or C", "not C", "N and C", "if(C, C, C)", "C == C"};
    return expand(levels > 1 && random.chance(0.4) ? random.pick(connectives) : random.pick(comparisons), random,
                  levels, allow_lattice);
}

}  // namespace fieldstone::testing
