#include "exchange/maps/map_survey.h"

#include <utility>

namespace fieldstone::exchange {
namespace {

/// The indices of the rising coordinates that lie in a chunk.
Extent indices_in(std::span<const int> coordinates, int chunk) {
    const auto index_of = [&](int block) {
        return static_cast<int>(std::ranges::lower_bound(coordinates, block) - coordinates.begin());
    };
    return {index_of(chunk * chunk_size), index_of((chunk + 1) * chunk_size)};
}

/// Goes down a column from `top`. Returns whether it has met ground.
bool descend(const Chunk& chunk, BlockPos top, int lowest, Spot& spot) {
    for (; top.y >= lowest; --top.y) {
        const Block block = chunk.at(local_of(top));
        if (block.is_solid()) {
            spot.ground = top.y;
            spot.block = block.material();
            return true;
        }
        spot.water = block.is_liquid() ? std::max(spot.water, top.y) : spot.water;
    }
    return false;
}

}  // namespace

MapSurvey::MapSurvey(const terrain::CompiledRecipe& compiled, const EditSource* edits, Extent heights, double stride)
    : generator_(compiled), edits_(edits), heights_(heights) {
    if (stride >= 2) {
        sampler_ = compiled.make_surface_sampler(heights, stride);
    }
}

std::vector<Spot> MapSurvey::survey(std::span<const int> xs, std::span<const int> zs) {
    const ChunkPos low = chunk_of({xs.front(), 0, zs.front()});
    const ChunkPos high = chunk_of({xs.back(), 0, zs.back()});
    if (!sampler_) {
        std::vector<Spot> spots(xs.size() * zs.size());
        for_each_position({{low.x, 0, low.z}, {high.x, 0, high.z}}, [&](BlockPos column) {
            look_at_blocks({column.x, 0, column.z}, xs, zs, spots);
        });
        return spots;
    }
    std::vector<Spot> spots = sampler_->sample(xs, zs);
    for (const ChunkPos column : edits_ != nullptr ? edits_->edited_columns(low, high) : std::vector<ChunkPos>()) {
        look_at_blocks(column, xs, zs, spots);
    }
    return spots;
}

void MapSurvey::look_at_blocks(ChunkPos column, std::span<const int> xs, std::span<const int> zs,
                               std::span<Spot> spots) {
    const Extent across = indices_in(xs, column.x);
    const Extent down = indices_in(zs, column.z);
    std::vector<std::pair<BlockPos, Spot*>> open;
    for_each_position({{across.low, 0, down.low}, {across.high - 1, 0, down.high - 1}}, [&](BlockPos pixel) {
        open.emplace_back(BlockPos{xs[pixel.x], 0, zs[pixel.z]}, &(spots[pixel.z * xs.size() + pixel.x] = {}));
    });
    const Stack stack{{column.x, heights_.low >> chunk_shift, column.z}, (heights_.high - 1) >> chunk_shift};
    const EditedStack edited(open.empty() ? nullptr : edits_, stack);
    edited.require_whole();
    for (column.y = stack.high_y; column.y >= stack.low.y && !open.empty(); --column.y) {
        const ChunkRef chunk = edited.blocks(column, [&](ChunkPos at) { return generator_.generate(at); });
        if (chunk->is_all(blocks::air)) {
            continue;
        }
        const Extent part = heights_.within(Extent{column.y, column.y + 1} * chunk_size);
        std::erase_if(open, [&](const auto& pixel) {
            return descend(*chunk, {pixel.first.x, part.high - 1, pixel.first.z}, part.low, *pixel.second);
        });
    }
}

}  // namespace fieldstone::exchange
