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
#include "formula/kernels/fractal_points-inl.h"
#include "formula/kernels/gullies-inl.h"
#include "formula/kernels/map-inl.h"
#include "formula/kernels/noise_boxes-inl.h"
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
                                     noise_in_tile,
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

HWY_EXPORT(target_kernels);  // NOLINT(modernize-avoid-c-arrays,readability-identifier-naming)

std::string name_of(std::int64_t target) {
    return target == HWY_SCALAR || target == HWY_EMU128 ? "portable" : lower_case(hwy::TargetName(target));
}

}  // namespace

std::vector<std::string> simd_targets() {
    std::vector<std::string> names;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        names.push_back(name_of(target));
    }
    return names;
}

const Kernels& kernels_for(std::string_view target) {
    const std::string wanted = lower_case(target);
    for (const std::int64_t available : hwy::SupportedAndGeneratedTargets()) {
        if (wanted == "auto" || wanted == name_of(available)) {
            hwy::ChosenTarget choice;  // not the global choice, so that each world can have its own target
            choice.Update(available);
            return *HWY_DISPATCH_TABLE(target_kernels)[choice.GetIndex()]();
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
