#include "terrain/custom/custom_terrain.h"

#include <algorithm>

#include "terrain/custom/custom_chunks.h"
#include "terrain/custom/custom_far_generator.h"
#include "terrain/custom/custom_samplers.h"

namespace fieldstone::terrain {
namespace {

constexpr Extent spawn_heights{-1024, 1024};

/// A grid of 32 x 32 columns around the origin, nearest first.
std::vector<BlockPos> columns_near_origin(int spacing) {
    std::vector<BlockPos> columns;
    for_each_position({{-16, 0, -16}, {15, 0, 15}}, [&](BlockPos p) {
        columns.push_back({p.x * spacing, 0, p.z * spacing});
    });
    std::ranges::stable_sort(columns, {}, [](BlockPos p) { return p.x * p.x + p.z * p.z; });
    return columns;
}

/// The heights at which a column may have dry, opaque ground under a player's feet, the best first. They are the top of
/// the column if that is open to the sky, and otherwise its floors, starting with the nearest to y = 0.
std::vector<int> floors_of(const Column& column) {
    std::vector<int> floors;
    const Span* const top = highest_span(column, [](Block block) { return block.is_solid() || block.is_liquid(); });
    const bool has_sky = top != nullptr && top->heights.high < spawn_heights.high;
    for (const Span& span : column) {
        if (span.block.is_opaque() && (!has_sky || &span == top)) {
            floors.push_back(span.heights.high);
        }
    }
    std::ranges::stable_sort(floors, {}, [](int y) { return std::abs(y); });
    return floors;
}

/// The tracer may have guessed, so this reads the true blocks.
bool can_stand_at(const GuardedGenerator& generator, BlockPos feet) {
    std::vector<Block> blocks;
    generator.generate({feet + glm::ivec3(0, -1, 0), feet + glm::ivec3(0, 1, 0)}, blocks, OnFailure::throw_error);
    const auto is_free = [](Block block) { return !block.is_solid() && !block.is_liquid(); };
    return blocks[0].is_solid() && is_free(blocks[1]) && is_free(blocks[2]);
}

}  // namespace

std::unique_ptr<ChunkSource> CustomTerrain::make_chunk_source(formula::Skipping /*skipping*/,
                                                              OnFailure on_failure) const {
    return std::make_unique<CustomChunks>(*generator_, on_failure);
}

std::unique_ptr<FarGenerator> CustomTerrain::make_far_generator() const {
    return std::make_unique<CustomFarGenerator>(*generator_, sky);
}

HeightSamplerFactory CustomTerrain::prepare_heights(int base) const {
    return [this, base] { return std::make_unique<CustomHeights>(*generator_, base); };
}

std::unique_ptr<SurfaceSampler> CustomTerrain::make_surface_sampler(Extent heights, double /*stride*/) const {
    return std::make_unique<CustomSurface>(*generator_, heights);
}

Spawn CustomTerrain::choose_spawn() const {
    if (const std::optional<Spawn> chosen = generator_->spawn()) {
        return *chosen;
    }
    ColumnTracer tracer(*generator_, OnFailure::throw_error);
    for (const int spacing : {8, 1, 32, 128, 512}) {
        for (const BlockPos column : columns_near_origin(spacing)) {
            for (const int y : floors_of(tracer.trace(column.x, column.z, spawn_heights))) {
                if (can_stand_at(*generator_, {column.x, y, column.z})) {
                    return {.feet = {column.x + 0.5, y, column.z + 0.5}, .on_ground = true};
                }
            }
        }
    }
    return {.feet = {0.5, 0, 0.5}};
}

std::unique_ptr<const CompiledRecipe> CustomTerrain::without_trees() const {
    return std::make_unique<CustomTerrain>(*this);
}

}  // namespace fieldstone::terrain
