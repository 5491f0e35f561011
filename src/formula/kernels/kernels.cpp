// Compiles the kernels for every SIMD target and chooses among them at run time.
// Highway's foreach_target.h includes this file again for each target.

#include "formula/kernels/kernels.h"

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/error.h"

// The kernels keep vectors in structs, which targets with scalable vectors do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// GCC miscompiles the emulated vectors, even where Highway 1.2 trusts it. The portable target has one lane instead.
#if defined(__GNUC__) && !defined(__clang__)
#define HWY_BROKEN_EMU128 1
#endif
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formula/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "formula/kernels/box_bounds-inl.h"
#include "formula/kernels/cells-inl.h"
#include "formula/kernels/fractal-inl.h"
#include "formula/kernels/fractal_bounds-inl.h"
#include "formula/kernels/gullies-inl.h"
#include "formula/kernels/map-inl.h"
#include "formula/kernels/valleys-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {
namespace {

void noise_at_points(Op op, Noise noise, const Operands& operands, double* out, int rows) {
    if (op == Op::cells) {
        cells_at_points(noise, operands, out, rows);
    } else if (noise.dimensions == 2) {
        fractal2_at_points(op, noise, operands, out, rows);
    } else {
        fractal3_at_points(op, noise, operands, out, rows);
    }
}

const Kernels* target_kernels() {
    static constexpr Kernels kernels{map,
                                     noise_at_points,
                                     separable_noise2,
                                     separable_noise3,
                                     separable_bounds3,
                                     noise_at_heights,
                                     noise_box_bounds,
                                     box_bounds,
                                     cut_into_tiles,
                                     gullies,
                                     valleys,
                                     range,
                                     pack,
                                     compare};
    return &kernels;
}

}  // namespace
}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fieldstone::formula {
namespace {

struct Target {
    std::int64_t bit = 0;
    const Kernels* (*kernels)() = nullptr;
};

// `runnable_targets` gives those that this processor has, the best first. Highway 1.0.3's library measures the clock
// for milliseconds when it is loaded, so with that version the compiler detects the processor, and nothing links to it.
#if HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_PATCH == 3 && HWY_ARCH_X86_64 && HWY_COMPILER_GCC_ACTUAL >= 1200 && \
    (HWY_TARGETS & HWY_AVX3_DL) == 0
std::vector<Target> runnable_targets() {
    __builtin_cpu_init();
    const bool has_sse4 =
        __builtin_cpu_supports("x86-64-v2") && __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul");
    std::vector<Target> targets{
        {HWY_AVX3, has_sse4 && __builtin_cpu_supports("x86-64-v4") ? HWY_CHOOSE_AVX3(target_kernels) : nullptr},
        {HWY_AVX2, has_sse4 && __builtin_cpu_supports("x86-64-v3") ? HWY_CHOOSE_AVX2(target_kernels) : nullptr},
        {HWY_SSE4, has_sse4 ? HWY_CHOOSE_SSE4(target_kernels) : nullptr},
        {HWY_SSSE3, __builtin_cpu_supports("ssse3") ? HWY_CHOOSE_SSSE3(target_kernels) : nullptr},
        {HWY_SCALAR, HWY_CHOOSE_FALLBACK(target_kernels)}};
    std::erase_if(targets, [](const Target& target) { return target.kernels == nullptr; });
    return targets;
}
#else
HWY_EXPORT(target_kernels);  // NOLINT(modernize-avoid-c-arrays,readability-identifier-naming)

std::vector<Target> runnable_targets() {
    std::vector<Target> targets;
    for (const std::int64_t bit : hwy::SupportedAndGeneratedTargets()) {
        hwy::ChosenTarget choice;  // not the global choice, so that each world can have its own target
        choice.Update(bit);
        targets.push_back({bit, HWY_DISPATCH_TABLE(target_kernels)[choice.GetIndex()]});
    }
    return targets;
}
#endif

std::string name_of(std::int64_t target) {
    return target == HWY_SCALAR || target == HWY_EMU128 ? "portable" : lower_case(hwy::TargetName(target));
}

}  // namespace

std::vector<std::string> simd_targets() {
    std::vector<std::string> names;
    for (const Target& target : runnable_targets()) {
        names.push_back(name_of(target.bit));
    }
    return names;
}

const Kernels& kernels_for(std::string_view target) {
    const std::string wanted = lower_case(target);
    for (const Target& available : runnable_targets()) {
        if (wanted == "auto" || wanted == name_of(available.bit)) {
            return *available.kernels();
        }
    }
    throw Error(fmt::format("this processor has no SIMD target {}; choose from: auto, {}", in_quotes(target),
                            comma_separated(simd_targets())));
}

double apply(Op op, Noise noise, std::array<double, 3> operands) {
    static const Kernels& kernels = kernels_for("auto");
    std::array<std::array<double, row_width>, 4> rows;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        rows[i].fill(operands[i]);
    }
    const Operands inputs{{{rows[0].data()}, {rows[1].data()}, {rows[2].data()}}};
    if (is_noise(op)) {
        kernels.noise(op, noise, inputs, rows[3].data(), 1);
    } else {
        kernels.map(op, inputs, rows[3].data(), 1);
    }
    return rows[3][0];
}

}  // namespace fieldstone::formula
#endif
