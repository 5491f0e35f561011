#include "terrain/vegetation/planter.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "voxel/cell_masks.h"

namespace fieldstone::terrain {
namespace {

/// Keeps the plants' random numbers apart from the trees'.
constexpr std::uint64_t plant_salt = 0x706c616e74;

}  // namespace

bool Planter::find_soil(const Chunk& ground, int bottom) {
    Sampler& layers = sampler_.layers();
    soils_.clear();
    const auto may_grow_up_to = [&](int top) {
        return std::ranges::any_of(compiled_.plants, [&](const FormulaTerrain::Plants& plants) {
            return layers.verdict(plants.output, bottom, top) != Verdict::never;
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
    if (layers.verdict(FormulaTerrain::solid_output, bottom - 1, bottom) == Verdict::maybe && may_grow_up_to(bottom)) {
        const LayerMask surface = ground_under(ground, bottom);
        layers.paint(compiled_.paints, bottom - 1, at_surface, surface, [&](const PaintedCells& painted_cells) {
            if (!painted_cells.colours.data && is_soil(painted_cells.block)) {
                ChunkMask& cells = cells_on(painted_cells.block);
                std::ranges::transform(painted_cells.cells.rows, cells, cells.begin(), std::bit_or());
            }
        });
    }
    return !soils_.empty();
}

/// The solid cells of the chunk below that have air on them. That chunk is nearly always generated too, so asking for
/// all its solid cells costs nothing.
LayerMask Planter::ground_under(const Chunk& ground, int bottom) {
    const auto palette = ground.palette();
    const auto air = static_cast<std::size_t>(std::ranges::find(palette, blocks::air) - palette.begin());
    if (air == palette.size()) {
        return {};
    }
    const LayerMask open = LayerMask{ground.layer_with_index(static_cast<std::uint32_t>(air), 0)} &
                           ~LayerMask::of(sampler_.solid(bottom), 0);
    return open.any() ? open & LayerMask::of(sampler_.solid(bottom - chunk_size), chunk_size - 1) : open;
}

void Planter::plant(ChunkPos position, ChunkMask& air, ChunkBuilder& builder) {
    const BlockPos origin = origin_of(position);
    find_spots(origin, air);
    for (std::size_t rule = 0; rule < compiled_.plants.size() && !spots_.empty(); ++rule) {
        const FormulaTerrain::Plants& plants = compiled_.plants[rule];
        if (sampler_.layers().verdict(plants.output, origin.y, origin.y + chunk_size - 1) == Verdict::never) {
            continue;
        }
        ChunkMask cells{};
        if (!choose_by_chance(rule, origin.y, air, cells)) {
            continue;
        }
        sampler_.keep_where(plants.output, origin.y, cells);
        if (has_any(cells)) {
            builder.paint_all(cells, plants.rule.block);
            air = without(air, cells);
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

int Planter::wrapped(int block) const {
    return compiled_.period > 0 ? floor_modulo(block, compiled_.period) : block;
}

void Planter::find_spots(BlockPos origin, const ChunkMask& air) {
    std::array<std::uint64_t, chunk_size> along_x;
    std::array<std::uint32_t, chunk_size> along_z;
    for (int i = 0; i < chunk_size; ++i) {
        along_x[i] = std::uint64_t{static_cast<std::uint32_t>(wrapped(origin.x + i))} << 32;
        along_z[i] = static_cast<std::uint32_t>(wrapped(origin.z + i));
    }
    spots_.clear();
    for (Soil& soil : soils_) {
        soil.first_spot = spots_.size();
        for (int layer = 0; layer < chunk_size; ++layer) {
            const LayerMask free = LayerMask::of(soil.cells, layer) & LayerMask::of(air, layer);
            for (int z = free.any() ? 0 : chunk_size; z < chunk_size; ++z) {
                for_each_bit(free.rows[z], [&](int x) {
                    spots_.push_back({along_x[x] | along_z[z], row_index(layer, z), row_bits[x]});
                });
            }
        }
        soil.end_spot = spots_.size();
    }
}

bool Planter::choose_by_chance(std::size_t rule, int bottom, const ChunkMask& air, ChunkMask& cells) const {
    const FormulaTerrain::Plants& plants = compiled_.plants[rule];
    const std::uint64_t rule_seed = hash_of(compiled_.seed, plant_salt, rule);
    std::array<std::uint64_t, chunk_size> layer_seeds;
    for (int layer = 0; layer < chunk_size; ++layer) {
        layer_seeds[layer] = scramble(rule_seed ^ static_cast<std::uint64_t>(wrapped(bottom + layer)));
    }
    // `to_unit(hash) < chance` in whole numbers.
    const auto limit = static_cast<std::uint64_t>(std::ceil(plants.chance * 0x1p53));
    RowMask any = 0;
    for (const Soil& soil : soils_) {
        if (!any_matches(plants.rule.on, soil.block)) {
            continue;
        }
        // Spots are hashed 32 at a time, since a branch for each would often be mispredicted.
        for (std::size_t first = soil.first_spot; first < soil.end_spot; first += chunk_size) {
            RowMask lucky = 0;
            for (std::size_t i = std::min(first + chunk_size, soil.end_spot); i-- > first;) {
                const std::uint64_t hash = scramble(layer_seeds[spots_[i].row >> chunk_shift] ^ spots_[i].place);
                lucky += lucky + (hash >> 11 < limit ? 1 : 0);
            }
            for_each_bit(lucky, [&](int i) {
                const Spot& spot = spots_[first + i];
                any |= cells[spot.row] |= spot.cell & air[spot.row];
            });
        }
    }
    return any != 0;
}

}  // namespace fieldstone::terrain
