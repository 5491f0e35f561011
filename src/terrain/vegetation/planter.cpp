#include "terrain/vegetation/planter.h"

#include "base/hash.h"

namespace fieldstone::terrain {
namespace {

/// Keeps the plants' random numbers apart from the trees'.
constexpr std::uint64_t plant_salt = 0x706c616e74;

}  // namespace

bool Planter::find_soil(const Chunk& ground, int bottom) {
    soils_.clear();
    const auto may_grow_up_to = [&](int top) {
        return std::ranges::any_of(compiled_.plants, [&](const FormulaTerrain::Plants& plants) {
            return sampler_.verdict(plants.output, bottom, top) != Verdict::never;
        });
    };
    if (!may_grow_up_to(bottom + chunk_size - 1)) {
        return false;
    }
    for (const Block block : ground.palette()) {
        if (is_soil(block)) {
            const ChunkMask soil = ground.mask_of(block);
            std::copy(soil.begin(), soil.end() - chunk_size, cells_on(block).begin() + chunk_size);
        }
    }
    // The lowest layer stands on the chunk below.
    if (sampler_.verdict(FormulaTerrain::solid_output, bottom - 1, bottom) == Verdict::maybe &&
        may_grow_up_to(bottom)) {
        const LayerMask surface = sampler_.dry_ground(bottom - 1, ~LayerMask());
        sampler_.paint(compiled_.paints, bottom - 1, at_surface, surface, [&](const PaintedCells& painted_cells) {
            if (!painted_cells.colours.data && is_soil(painted_cells.block)) {
                ChunkMask& cells = cells_on(painted_cells.block);
                std::ranges::transform(painted_cells.cells.rows, cells, cells.begin(), std::bit_or());
            }
        });
    }
    return !soils_.empty();
}

void Planter::plant(ChunkPos position, ChunkMask& air, ChunkBuilder& builder) {
    for (int layer = 0; layer < chunk_size && !soils_.empty(); ++layer) {
        RowMask any_free = 0;
        for (const Soil& soil : soils_) {
            for (int row = row_index(layer, 0); row < row_index(layer + 1, 0); ++row) {
                any_free |= soil.cells[row] & air[row];
            }
        }
        for (std::size_t rule = 0; rule < compiled_.plants.size() && any_free != 0; ++rule) {
            if (const LayerMask cells = chosen(rule, origin_of(position), layer, air); cells.any()) {
                builder.paint_layer(layer, cells.rows, compiled_.plants[rule].rule.block);
                for (int z = 0; z < chunk_size; ++z) {
                    air[row_index(layer, z)] &= ~cells.rows[z];
                }
            }
        }
    }
}

bool Planter::is_soil(Block block) const {
    return std::ranges::any_of(
        compiled_.plants, [&](const FormulaTerrain::Plants& plants) { return any_matches(plants.rule.on, block); });
}

ChunkMask& Planter::cells_on(Block soil) {
    const auto found = std::ranges::find(soils_, soil, &Soil::block);
    return found != soils_.end() ? found->cells : soils_.emplace_back(Soil{soil, {}}).cells;
}

LayerMask Planter::chosen(std::size_t rule, BlockPos origin, int layer, const ChunkMask& air) {
    const FormulaTerrain::Plants& plants = compiled_.plants[rule];
    LayerMask free;
    for (const Soil& soil : soils_) {
        if (any_matches(plants.rule.on, soil.block)) {
            for (int z = 0; z < chunk_size; ++z) {
                free.rows[z] |= soil.cells[row_index(layer, z)] & air[row_index(layer, z)];
            }
        }
    }
    if (!free.any() || sampler_.verdict(plants.output, origin.y + layer, origin.y + layer) == Verdict::never) {
        return {};
    }
    const auto wrapped = [&](int block) {
        return compiled_.period > 0 ? floor_modulo(block, compiled_.period) : block;
    };
    const std::uint64_t seed = hash_of(compiled_.seed, plant_salt, rule, wrapped(origin.y + layer));
    std::array<std::uint64_t, chunk_size> seeds_along_x;
    for (int x = 0; x < chunk_size; ++x) {
        seeds_along_x[x] = seed ^ std::uint64_t{static_cast<std::uint32_t>(wrapped(origin.x + x))} << 32;
    }
    LayerMask by_chance;
    for (int z = 0; z < chunk_size; ++z) {
        const auto row_seed = static_cast<std::uint32_t>(wrapped(origin.z + z));
        RowMask row = 0;
        for_each_bit(free.rows[z], [&](int x) {
            row |= RowMask{to_unit(scramble(seeds_along_x[x] ^ row_seed)) < plants.chance ? 1U : 0U} << x;
        });
        by_chance.rows[z] = row;
    }
    return by_chance.any() ? by_chance & sampler_.where(plants.output, origin.y + layer) : by_chance;
}

}  // namespace fieldstone::terrain
