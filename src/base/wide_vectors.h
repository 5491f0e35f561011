#pragma once

// Loops over bit masks run up to twice as fast with AVX2, which a program for every x86-64 processor may not assume.

#if defined(__x86_64__) && defined(__GNUC__) && !defined(__AVX2__) && defined(__OPTIMIZE__)
#define FIELDSTONE_CHOOSES_AVX2
#endif

namespace fieldstone {

#ifdef FIELDSTONE_CHOOSES_AVX2
template <typename Work>
[[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt"), gnu::flatten]] auto compiled_for_avx2(Work& work) {
    return work();
}
#endif

/// Returns `work()`. Where the processor has AVX2, that runs as a second copy of the work and of all that it can
/// inline, which is compiled for AVX2. So keep the work small.
template <typename Work>
auto with_wide_vectors(Work work) {
#ifdef FIELDSTONE_CHOOSES_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        return compiled_for_avx2(work);
    }
#endif
    return work();
}

}  // namespace fieldstone
