#include "terrain/formulas/endless.h"

#include "base/hash.h"
#include "terrain/formulas/sampler.h"

namespace fieldstone::terrain {

bool is_endless_upwards(const FormulaTerrain& compiled) {
    constexpr int heights = 96;
    constexpr int spread = 4096;
    const auto height = [&](int sample) { return compiled.sky.ceiling + sample + sample * sample / 16; };

    std::array<BlockPos, chunk_size> columns;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        columns[i] = {static_cast<int>(hash_of(i, 0) % spread) - spread / 2, 0,
                      static_cast<int>(hash_of(i, 1) % spread) - spread / 2};
    }
    Sampler sampler(compiled, formula::Layout::scattered, formula::Skipping::on);
    sampler.set_spacing(world_limit);  // valleys make no overhangs
    sampler.bind_columns(columns);
    if (sampler.verdict(FormulaTerrain::solid_output, height(0), height(heights)) != Verdict::maybe) {
        return false;
    }
    RowMask has_air = 0;
    RowMask has_overhang = 0;
    for (int sample = 0; sample < heights; ++sample) {
        const RowMask solid = sampler.where(FormulaTerrain::solid_output, height(sample)).rows[0];
        has_overhang |= solid & has_air;
        has_air |= ~solid;
    }
    return std::popcount(has_overhang) > chunk_size / 4;
}

}  // namespace fieldstone::terrain
