// Up to version 1.2, Highway's shared library calls this function as it loads, for benchmarks that Fieldstone never
// runs. Its own definition spends 3 ms timing the clock, which is a third of a short command. The loader prefers the
// program's definition, and a static Highway may replace it.

#include <cstdint>

namespace hwy::platform {

[[gnu::weak]] std::uint64_t TimerResolution() {  // NOLINT(readability-identifier-naming,misc-use-internal-linkage)
    return 1;
}

}  // namespace hwy::platform
