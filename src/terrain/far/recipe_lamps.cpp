#include "terrain/far/recipe_lamps.h"

#include <functional>
#include <utility>

#include <glm/common.hpp>

#include "base/hash.h"
#include "terrain/far/far_forest.h"
#include "terrain/vegetation/stamp.h"
#include "terrain/vegetation/tree.h"
#include "voxel/light_colours.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::terrain {
namespace {

constexpr int lamp_reach = 12;

/// From these levels on, painted lamps and the lamps of models are counted in samples instead of one by one.
constexpr int first_sampled_level = 4;
constexpr int first_level_without_models = FarForest::last_level_with_trees + 1;

/// A painted lamp may stand this far above the surface of the columns around it.
constexpr int tallest_post = 16;

/// Samples cannot tell a post from a slope, so no sampled lamp counts as higher above its floor than this.
constexpr int highest_sampled_drop = 2;

/// The top of a column's highest ground, without trees and water.
std::optional<int> ground_top_of(const Column& column) {
    const auto found = std::find_if(column.rbegin(), column.rend(), [](const Span& span) {
        return span.block.is_solid() && (span.is_estimated || span.block.kind() != Block::Kind::foliage);
    });
    return found != column.rend() ? std::optional(found->heights.high) : std::nullopt;
}

bool paints_lamps(const FormulaTerrain& compiled) {
    return std::ranges::any_of(compiled.paints, glows, &FormulaTerrain::Paint::block);
}

/// The lamps of a rule's model that have nothing opaque above them.
std::vector<ScatteredLamps> outdoor_lamps_of(const TreeRule& rule) {
    std::vector<ScatteredLamps> kinds;
    const auto count = [&](glm::ivec3 glow, int drop) {
        const auto known = std::ranges::find_if(
            kinds, [&](const ScatteredLamps& kind) { return kind.lamp.glow == glow && kind.lamp.drop == drop; });
        (known != kinds.end() ? *known : kinds.emplace_back(ScatteredLamps{.lamp = {.glow = glow, .drop = drop}}))
            .density += 1 / static_cast<float>(rule.spacing) / static_cast<float>(rule.spacing);
    };
    const Box box = rule.stamp->box(0);
    for_each_position({{box.min.x, 0, box.min.z}, {box.max.x, 0, box.max.z}}, [&](BlockPos place) {
        for (int y = box.max.y; y >= 0; --y) {
            const Block block = rule.stamp->at({place.x, y, place.z}, 0);
            if (glows(block)) {
                count(lamp_glow(block), std::min(y, highest_sampled_drop));
            }
            if (shapes::cube_for(block).is_opaque()) {
                break;
            }
        }
    });
    return kinds;
}

}  // namespace

RecipeLamps::RecipeLamps(const FormulaTerrain& compiled)
    : points_(compiled), compiled_(compiled), paints_lamps_(paints_lamps(compiled)) {
    for (const FormulaTerrain::Trees& trees : compiled.trees) {
        of_models_.push_back(trees.rule.stamp ? outdoor_lamps_of(trees.rule) : std::vector<ScatteredLamps>());
    }
}

bool RecipeLamps::has_any(const FormulaTerrain& compiled) {
    return paints_lamps(compiled) || std::ranges::any_of(compiled.trees, [](const FormulaTerrain::Trees& trees) {
               const TreeRule& rule = trees.rule;
               return glows(rule.leaves) || glows(rule.trunk) || (rule.stamp && rule.stamp->has_block(glows));
           });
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
    std::vector<int> tops;
    for (int index = 0; index < 9; ++index) {
        const glm::ivec2 other = glm::clamp(cell + glm::ivec2(index % 3, index / 3) - 1, -1, chunk_size);
        if (const std::optional<int> top = ground_top_of(columns.at(other))) {
            tops.push_back(*top);
        }
    }
    if (tops.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(tops);
    const int leeway = columns.tile().stride() / 2;
    return Probe{columns.tile().corner_of(cell, tops.front() - 1 - leeway), tops.back() + leeway + tallest_post,
                 tops[tops.size() / 2], cell};
}

std::vector<Block> RecipeLamps::find_surfaces(std::span<Probe> batch) {
    PointSampler::Numbers tops(batch.size());
    std::ranges::transform(batch, tops.begin(), &Probe::top);
    tops = points_.bisect(FormulaTerrain::solid_output, points_.heights(), tops);
    const LayerMask is_surface =
        points_.where(FormulaTerrain::solid_output, tops) & ~points_.where(FormulaTerrain::solid_output, tops, 1);
    std::vector<Block> painted = points_.paint(tops);
    for (int index = 0; index < std::ssize(batch); ++index) {
        batch[index].top = tops[index];
        painted[index] = is_surface.has(index) ? painted[index] : blocks::air;
    }
    return painted;
}

template <typename Visit>
void RecipeLamps::for_each_lit(std::vector<Probe>& probes, TilePos tile, Visit visit) {
    const int longest_drop = tile.level < first_sampled_level ? lamp_reach : highest_sampled_drop;
    points_.set_spacing(tile.stride());
    points_.in_batches(probes, std::mem_fn(&Probe::bottom), [&](std::span<Probe> batch) {
        const std::vector<Block> painted = find_surfaces(batch);
        for (std::size_t index = 0; index < batch.size(); ++index) {
            if (const Probe& probe = batch[index]; glows(painted[index])) {
                visit(probe, FarLamp{{probe.bottom.x, probe.top, probe.bottom.z},
                                     lamp_glow(painted[index]),
                                     std::clamp(probe.top - probe.floor, 1, longest_drop)});
            }
        }
    });
}

void RecipeLamps::find(const FarColumns& columns, std::vector<FarLamp>& lamps) {
    if (!paints_lamps_ || columns.tile().level >= first_sampled_level) {
        return;
    }
    const int stride = columns.tile().stride();
    std::vector<Probe> probes;
    FarColumns::for_each_cell(lamp_reach / stride, [&](glm::ivec2 cell) {
        const std::optional<Probe> probe = probe_for(columns, cell);
        for (int index = 0; probe && index < stride * stride; ++index) {
            probes.emplace_back(*probe).bottom = probe->bottom + glm::ivec3(index % stride, 0, index / stride);
        }
    });
    std::optional<glm::ivec2> last_cell;  // one lamp is enough for a column
    for_each_lit(probes, columns.tile(), [&](const Probe& probe, const FarLamp& lamp) {
        if (std::exchange(last_cell, probe.cell) != probe.cell) {
            lamps.push_back(lamp);
        }
    });
}

std::vector<ScatteredLamps> RecipeLamps::sample(const FarColumns& columns) {
    std::vector<ScatteredLamps> met;
    if (paints_lamps_ && columns.tile().level >= first_sampled_level) {
        sample_paint(columns, met);
    }
    if (columns.tile().level >= first_level_without_models &&
        std::ranges::any_of(of_models_, [](const std::vector<ScatteredLamps>& kinds) { return !kinds.empty(); })) {
        sample_models(columns, met);
    }
    return met;
}

/// The samples lie at random, since a grid of samples could miss every lamp of a grid of streets.
void RecipeLamps::sample_paint(const FarColumns& columns, std::vector<ScatteredLamps>& met) {
    constexpr int samples = 32;
    const int stride = columns.tile().stride();
    std::vector<Probe> probes;
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        const std::optional<Probe> probe = probe_for(columns, cell);
        for (int index = 0; probe && index < samples; ++index) {
            const std::uint64_t hash = hash_of(static_cast<std::uint64_t>(index), probe->bottom.x, probe->bottom.z);
            probes.emplace_back(*probe).bottom = probe->bottom + glm::ivec3(hash % stride, 0, (hash >> 32) % stride);
        }
    });
    for_each_lit(probes, columns.tile(), [&](const Probe& probe, const FarLamp& lamp) {
        ScatteredLamps* const last = met.empty() ? nullptr : &met.back();
        if (last != nullptr && last->cell == probe.cell && last->lamp.glow == lamp.glow) {
            last->density += 1.0f / samples;
        } else {
            met.push_back({probe.cell, lamp, 1.0f / samples});
        }
    });
}

void RecipeLamps::sample_models(const FarColumns& columns, std::vector<ScatteredLamps>& met) {
    std::vector<Probe> probes;
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        if (const std::optional<Probe> probe = probe_for(columns, cell)) {
            probes.push_back(*probe);
        }
    });
    points_.set_spacing(columns.tile().stride());
    points_.in_batches(probes, std::mem_fn(&Probe::bottom), [&](std::span<Probe> batch) {
        const std::vector<Block> ground = find_surfaces(batch);
        PointSampler::Numbers heights(batch.size());
        std::ranges::transform(batch, heights.begin(), &Probe::top);
        const LayerMask is_dry = ~points_.where(FormulaTerrain::water_output, heights, 1);
        for (std::size_t rule = 0; rule < of_models_.size(); ++rule) {
            (is_dry & points_.where(compiled_.trees[rule].output, heights)).for_each([&](int index) {
                if (index >= std::ssize(batch) || !grows_on(compiled_.trees[rule].rule, ground[index])) {
                    return;
                }
                for (const ScatteredLamps& kind : of_models_[rule]) {
                    met.emplace_back(kind).cell = batch[index].cell;
                    met.back().lamp.position.y = heights[index] + 1;
                }
            });
        }
    });
}

}  // namespace fieldstone::terrain
