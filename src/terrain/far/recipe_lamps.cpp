#include "terrain/far/recipe_lamps.h"

#include <functional>
#include <utility>

#include <glm/common.hpp>

#include "base/hash.h"
#include "voxel/light_colours.h"

namespace fieldstone::terrain {
namespace {

constexpr int lamp_reach = 12;

/// A painted lamp may stand this far above the surface of the columns around it.
constexpr int tallest_post = 16;

/// The top of a column's highest ground, without trees and water.
std::optional<int> ground_top_of(const Column& column) {
    const auto found = std::find_if(column.rbegin(), column.rend(), [](const Span& span) {
        return span.block.is_solid() && (span.is_estimated || span.block.kind() != Block::Kind::foliage);
    });
    return found != column.rend() ? std::optional(found->heights.high) : std::nullopt;
}

}  // namespace

bool RecipeLamps::has_any(const FormulaTerrain& compiled) {
    return std::ranges::any_of(compiled.paints, glows, &FormulaTerrain::Paint::block);
}

void RecipeLamps::settle(std::vector<FarLamp>& lamps, int reach) {
    points_.set_spacing(0);
    points_.in_batches(lamps, std::mem_fn(&FarLamp::position), [&](std::span<FarLamp> batch) {
        PointSampler::Numbers heights = points_.heights();
        for (int drop = lamp_reach; drop >= -1; --drop) {
            // At -1 a lamp is set into the ground, which it lights from one step away.
            points_.where(FormulaTerrain::solid_output, heights, -1 - drop).for_each([&](int index) {
                if (index < std::ssize(batch)) {
                    FarLamp& lamp = batch[index];
                    lamp.drop = drop < 0 && lamp.headroom == 1 ? 1 : std::clamp(drop, 0, lamp.drop);
                }
            });
        }
        std::ranges::transform(batch, heights.begin(),
                               [](const FarLamp& lamp) { return lamp.position.y + lamp.headroom; });
        LayerMask is_covered;
        for (int lift = 0; lift <= reach; lift += 1 + lift / 8) {
            is_covered = is_covered | points_.where(FormulaTerrain::solid_output, heights, lift);
        }
        for (int index = 0; index < std::ssize(batch); ++index) {
            batch[index].is_roofed = batch[index].is_roofed || is_covered.has(index);
        }
    });
}

std::optional<RecipeLamps::Probe> RecipeLamps::probe_for(const FarColumns& columns, glm::ivec2 cell) {
    Extent tops{world_limit, -world_limit};
    for (int index = 0; index < 9; ++index) {
        const glm::ivec2 other = glm::clamp(cell + glm::ivec2(index % 3, index / 3) - 1, -1, chunk_size);
        if (const std::optional<int> top = ground_top_of(columns.at(other))) {
            tops = {std::min(tops.low, *top), std::max(tops.high, *top)};
        }
    }
    if (tops.low > tops.high) {
        return std::nullopt;
    }
    const int leeway = columns.tile().stride() / 2;
    return Probe{columns.tile().corner_of(cell, tops.low - 1 - leeway), tops.high + leeway + tallest_post, tops.low};
}

template <typename Visit>
void RecipeLamps::for_each_lit(std::vector<Probe>& probes, int spacing, Visit visit) {
    points_.set_spacing(spacing);
    points_.in_batches(probes, std::mem_fn(&Probe::bottom), [&](std::span<Probe> batch) {
        PointSampler::Numbers tops(batch.size());
        std::ranges::transform(batch, tops.begin(), &Probe::top);
        const PointSampler::Numbers heights =
            points_.bisect(FormulaTerrain::solid_output, points_.heights(), std::move(tops));
        const LayerMask is_surface = points_.where(FormulaTerrain::solid_output, heights) &
                                     ~points_.where(FormulaTerrain::solid_output, heights, 1);
        const std::vector<Block> painted = points_.paint(heights);
        for (int index = 0; index < std::ssize(batch); ++index) {
            if (const Probe& probe = batch[index]; is_surface.has(index) && glows(painted[index])) {
                const int drop = std::clamp(heights[index] - probe.floor, 1, spacing < 8 ? lamp_reach : 2);
                visit(probe,
                      FarLamp{{probe.bottom.x, heights[index], probe.bottom.z}, lamp_glow(painted[index]), drop});
            }
        }
    });
}

void RecipeLamps::find(const FarColumns& columns, std::vector<FarLamp>& lamps) {
    const int stride = columns.tile().stride();
    const int rim = lamp_reach / stride;
    std::vector<Probe> probes;
    int slot = 0;
    FarColumns::for_each_cell(rim, [&](glm::ivec2 cell) {
        std::optional<Probe> probe = probe_for(columns, cell);
        for (int index = 0; probe && index < stride * stride; ++index) {
            probes.push_back(
                {probe->bottom + glm::ivec3(index % stride, 0, index / stride), probe->top, probe->floor, slot});
        }
        ++slot;
    });
    int last_slot = -1;  // one lamp is enough for a column
    for_each_lit(probes, stride, [&](const Probe& probe, const FarLamp& lamp) {
        if (std::exchange(last_slot, probe.slot) != probe.slot) {
            lamps.push_back(lamp);
        }
    });
}

/// The samples lie at random, since a grid of samples could miss every lamp of a grid of streets.
std::vector<std::vector<FarLamp>> RecipeLamps::sample(const FarColumns& columns) {
    const int stride = columns.tile().stride();
    std::vector<Probe> probes;
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        std::optional<Probe> probe = probe_for(columns, cell);
        for (int index = 0; probe && index < samples_per_column; ++index) {
            const std::uint64_t hash = hash_of(static_cast<std::uint64_t>(index), probe->bottom.x, probe->bottom.z);
            const glm::ivec3 within(hash % stride, 0, (hash >> 32) % stride);
            probes.push_back({probe->bottom + within, probe->top, probe->floor, FarColumns::slot(cell)});
        }
    });
    std::vector<std::vector<FarLamp>> met(FarColumns::side * FarColumns::side);
    for_each_lit(probes, stride, [&](const Probe& probe, const FarLamp& lamp) { met[probe.slot].push_back(lamp); });
    return met;
}

}  // namespace fieldstone::terrain
