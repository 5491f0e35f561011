#include "world/lod/far_lamps.h"

#include <glm/common.hpp>

#include "light/chunk_light.h"
#include "voxel/light_colours.h"

namespace fieldstone::world {
namespace {

/// A placed lamp is under ground if the recipe has any within this height above it, and more under wide columns.
constexpr int least_height_of_cover = 16;

glm::ivec2 cell_of(const FarLamp& lamp, TilePos tile) {
    return (glm::ivec2(lamp.position.x, lamp.position.z) >> tile.level) - chunk_size * glm::ivec2(tile.x, tile.z);
}

Block block_in(const Column& column, int height) {
    const auto found = std::ranges::find_if(column, [&](const Span& span) { return span.heights.contains(height); });
    return found != column.end() ? found->block : blocks::air;
}

bool is_covered(const Column& column, int height) {
    return std::ranges::any_of(column,
                               [&](const Span& span) { return span.block.is_opaque() && span.heights.high > height; });
}

/// Adds a lamp in front of each part of a glowing span that shows. The middle of a glowing field needs none.
void add_lamps_around(const FarColumns& columns, glm::ivec2 cell, const Span& span, std::vector<FarLamp>& lamps) {
    const TilePos tile = columns.tile();
    const auto add = [&](glm::ivec2 towards, int height) {
        const Column& column = columns.at(cell + towards);
        if (const Block there = block_in(column, height); !there.is_opaque() && !glows(there)) {
            const glm::ivec2 step = towards * (tile.stride() / 2 + 1) - glm::max(towards, 0);
            lamps.push_back({.position = tile.middle_of(cell, height) + glm::ivec3(step.x, 0, step.y),
                             .glow = glm::max(lamp_glow(span.block) - std::min(tile.level, 2), 0),
                             .drop = light::brightest,
                             .is_roofed = is_covered(column, height)});
        }
    };
    const Extent heights = span.heights.within(columns.heights());
    bool is_at_edge = false;
    for (const glm::ivec2 towards : sideways) {
        if (FarColumns::has(cell + towards, 1)) {
            for (int height = heights.high - 1; height >= heights.low; height -= std::max(tile.stride(), 4)) {
                add(towards, height);
            }
            is_at_edge = is_at_edge || !glows(block_in(columns.at(cell + towards), span.heights.high - 1));
        }
    }
    if (is_at_edge) {
        add({0, 0}, span.heights.high);
        add({0, 0}, span.heights.low - 1);
    }
}

/// Does what `RecipeLamps::settle` does for a terrain with no formulas, as well as the columns can tell.
void settle_on_columns(const FarColumns& columns, std::vector<FarLamp>& lamps) {
    const TilePos tile = columns.tile();
    const int slack = mesh::FarLampLight::slack_of(tile);
    for (FarLamp& lamp : lamps) {
        const Column& column = columns.at(glm::clamp(cell_of(lamp, tile), -1, chunk_size));
        lamp.is_roofed = lamp.is_roofed || is_covered(column, lamp.position.y + lamp.headroom + slack);
        for (const Span& span : column) {
            if (span.block.is_opaque() && span.heights.low < lamp.position.y) {
                lamp.drop = std::clamp(lamp.position.y - span.heights.high, 0, lamp.drop);
            }
        }
    }
}

/// A roofed lamp that is a cube shines from the cell under it or over it.
void move_out_of_cube(const FarColumns& columns, FarLamp& lamp) {
    const glm::ivec2 cell = cell_of(lamp, columns.tile());
    if (!lamp.is_roofed || !FarColumns::has(cell, 1)) {
        return;
    }
    const Column& column = columns.at(cell);
    if (const Block own = block_in(column, lamp.position.y); own.is_opaque() && glows(own)) {
        lamp.position.y += block_in(column, lamp.position.y - 1).is_opaque() ? 1 : -1;
    }
}

}  // namespace

FarLamps::FarLamps(const terrain::CompiledRecipe& compiled)
    : formulas_(compiled.formulas()),
      may_generate_lamps_(formulas_ == nullptr || terrain::RecipeLamps::has_any(*formulas_)) {}

terrain::RecipeLamps& FarLamps::recipe_lamps() {
    if (!recipe_lamps_) {
        recipe_lamps_ = std::make_unique<terrain::RecipeLamps>(*formulas_);
    }
    return *recipe_lamps_;
}

void FarLamps::begin(const FarColumns& columns) {
    light_.reset(columns);
    generated_.clear();
    if (formulas_ == nullptr || !may_generate_lamps_) {
        return;
    }
    recipe_lamps().find(columns, generated_);
    add_sampled(columns);
}

/// Each column takes the mean of the nine columns around it, since few samples meet a lamp.
void FarLamps::add_sampled(const FarColumns& columns) {
    for (const auto& [cell, lamp, density] : recipe_lamps().sample(columns)) {
        for (int index = 0; index < 9; ++index) {
            if (const glm::ivec2 other = cell + glm::ivec2(index % 3, index / 3) - 1; FarColumns::has(other, 1)) {
                light_.add_scattered(other, lamp, density / 9);
            }
        }
    }
}

const mesh::FarLampLight& FarLamps::finish(const FarColumns& columns, std::vector<FarLamp> placed) {
    if (!placed.empty() && formulas_ != nullptr) {
        recipe_lamps().settle(placed, least_height_of_cover + mesh::FarLampLight::slack_of(columns.tile()));
    } else {
        settle_on_columns(columns, placed);
    }
    for (FarLamp& lamp : placed) {
        move_out_of_cube(columns, lamp);
        light_.add(lamp);
    }
    if (may_generate_lamps_) {
        FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
            for (const Span& span : columns.at(cell)) {
                if (glows(span.block)) {
                    add_lamps_around(columns, cell, span, generated_);
                }
            }
        });
    }
    std::ranges::for_each(generated_, [&](const FarLamp& lamp) { light_.add(lamp); });
    return light_;
}

}  // namespace fieldstone::world
