#include "edit/stroke.h"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/error.h"
#include "terrain/chunk_generator.h"
#include "voxel/cell_masks.h"

namespace fieldstone::edit {
namespace {

constexpr std::int64_t longest_line = 1'000'000;

/// Paints the blocks that `row_at(y, z)` gives as a mask, where they lie within a box. Its arguments are local.
template <typename RowAt>
std::uint64_t paint_rows(const Box& box, Block block, ChunkPos position, ChunkBuilder& edits, RowAt row_at) {
    const Box part = overlap(box, box_of(position));
    const LocalPos low = local_of(part.min);
    const LocalPos high = local_of(part.max);
    const RowMask within = bit_run(low.x, high.x - low.x + 1);
    ChunkMask mask{};
    std::uint64_t count = 0;
    for (int y = low.y; y <= high.y; ++y) {
        for (int z = low.z; z <= high.z; ++z) {
            mask[row_index(y, z)] = row_at(y, z) & within;
            count += std::popcount(mask[row_index(y, z)]);
        }
    }
    if (count == chunk_volume) {
        edits.reset(block);
    } else if (count > 0) {
        edits.paint_all(mask, block);
    }
    return count;
}

/// The cells whose joints may follow a change in a box: stairs beside it can turn a corner, and a fence join them.
Box joining_reach_of(const Box& box) {
    return overlap(grown(box, 2), world_box);
}

std::vector<Stack> border_of(const Box& box) {
    const ChunkPos low = chunk_of(box.min);
    const ChunkPos high = chunk_of(box.max);
    const ChunkPos outer_low = chunk_of(joining_reach_of(box).min);
    const ChunkPos outer_high = chunk_of(joining_reach_of(box).max);
    std::vector<Stack> border;
    for_each_position({{outer_low.x, 0, outer_low.z}, {outer_high.x, 0, outer_high.z}}, [&](BlockPos column) {
        const ChunkPos bottom{column.x, outer_low.y, column.z};
        if (!Box{{low.x, 0, low.z}, {high.x, 0, high.z}}.contains(column)) {
            return border.push_back({bottom, outer_high.y});
        }
        if (outer_low.y < low.y) {
            border.push_back({bottom});
        }
        if (outer_high.y > high.y) {
            border.push_back({{column.x, outer_high.y, column.z}});
        }
    });
    return border;
}

Stroke stroke_in(const Box& box, std::function<Brush()> make_brush) {
    return {.stacks = checked_stacks(box), .make_brush = std::move(make_brush), .border = border_of(box)};
}

/// `part / whole` of the way from `from` to `to`, rounded to the nearest block.
std::int32_t along(std::int64_t from, std::int64_t to, std::int64_t part, std::int64_t whole) {
    const std::int64_t distance = (2 * std::abs(to - from) * part + whole) / (2 * whole);
    return static_cast<std::int32_t>(to < from ? from - distance : from + distance);
}

}  // namespace

void TouchedChunks::add(const Box& box) {
    const Box own = overlap(box, world_box);
    const Box near = joining_reach_of(own);
    const std::array corners{chunk_of(own.min), chunk_of(own.max), chunk_of(near.min), chunk_of(near.max)};
    if (std::exchange(latest_, corners) != corners) {
        Stacks(own).for_each_chunk([&](ChunkPos position) { own_.insert(position); });
        Stacks(near).for_each_chunk([&](ChunkPos position) { near_.insert(position); });
    }
}

void TouchedChunks::require_few() const {
    constexpr std::size_t most_chunks_in_memory = 16'384;
    if (own_.size() > most_chunks_in_memory) {
        throw Error(fmt::format("that is too large: one stroke may reach {} of 32 x 32 x 32 blocks",
                                counted(most_chunks_in_memory, "chunk")));
    }
}

Stroke TouchedChunks::stroke_with(Brush brush) const {
    std::vector<ChunkPos> beside;
    std::ranges::set_difference(near_, own_, std::back_inserter(beside), ColumnOrder());
    return {.stacks = stacks_of({own_.begin(), own_.end()}),
            .make_brush = [brush = std::move(brush)] { return brush; },
            .border = stacks_of(std::move(beside))};
}

std::vector<Stack> checked_stacks(const Box& box) {
    require_proper(box);
    if (volume_of(box) > most_blocks) {
        throw Error(fmt::format("that is too large: it spans {:.3g} blocks, and the limit for one command is {}",
                                volume_of(box), counted(most_blocks, "block")));
    }
    const Stacks stacks(box);
    if (stacks.chunks() > most_chunks) {
        throw Error(fmt::format("that is too large: the limit for one command is {} of 32 x 32 x 32 blocks",
                                counted(most_chunks, "chunk")));
    }
    std::vector<Stack> list(stacks.size());
    for (std::size_t i = 0; i < list.size(); ++i) {
        list[i] = stacks[i];
    }
    return list;
}

std::vector<ChunkPos> chunks_in(std::span<const Stack> stacks) {
    std::vector<ChunkPos> chunks;
    for (const Stack& stack : stacks) {
        for (ChunkPos position = stack.low; position.y <= stack.high_y; ++position.y) {
            chunks.push_back(position);
        }
    }
    return chunks;
}

std::uint64_t paint_box(const Box& box, Block block, ChunkPos position, ChunkBuilder& edits) {
    return paint_rows(box, block, position, edits, [](int, int) { return full_row; });
}

std::uint64_t paint_cells(const Box& box, Block block, ChunkPos position, const ChunkMask& cells, ChunkBuilder& edits) {
    return paint_rows(box, block, position, edits, [&](int y, int z) { return cells[row_index(y, z)]; });
}

Box box_around(const Sphere& sphere) {
    return grown({sphere.centre, sphere.centre}, static_cast<int>(std::min(sphere.radius, 1e6)));
}

Brush brush_of(std::shared_ptr<const ChunkChanges> changes) {
    return [changes = std::move(changes)](ChunkPos position, ChunkBuilder& edits) -> std::uint64_t {
        const auto found = changes->find(position);
        if (found == changes->end()) {
            return 0;
        }
        const ChunkMask cells = store::written_cells(*found->second);
        copy_cells(edits, cells, *found->second);
        return count_cells(cells);
    };
}

Stroke stroke_of(const std::shared_ptr<const ChunkChanges>& changes) {
    Stroke stroke{.make_brush = [changes] { return brush_of(changes); }};
    for (const auto& [position, cells] : *changes) {
        stroke.stacks.push_back({position});
    }
    return stroke;
}

Stroke stroke_with(const Box& box, Brush brush) {
    return stroke_in(box, [brush = std::move(brush)] { return brush; });
}

Stroke stroke_of(const Fill& fill) {
    return stroke_with(fill.box, [box = fill.box, block = fill.paint.block()](ChunkPos position, ChunkBuilder& edits) {
        return paint_box(box, block, position, edits);
    });
}

Stroke stroke_of(const SetBlocks& change) {
    TouchedChunks chunks;
    for (const PlacedBlock& cell : change.cells) {
        require_in_world(cell.position);
        chunks.add({cell.position, cell.position});
    }
    const Brush brush = [change](ChunkPos position, ChunkBuilder& edits) {
        std::uint64_t count = 0;
        for (const PlacedBlock& cell : change.cells) {
            if (chunk_of(cell.position) == position) {
                edits.set(local_of(cell.position), cell.block);
                ++count;
            }
        }
        return count;
    };
    return chunks.stroke_with(brush);
}

Stroke stroke_of(const Restore& restore) {
    Stroke stroke = stroke_of(Fill{restore.box, restored});
    stroke.given_up = restore.box;
    return stroke;
}

Stroke stroke_of(const Line& line) {
    require_proper(Box::between(line.from, line.to));
    // Always from the same end, so that the order of the two does not change the rounding.
    const auto [from, to] = std::minmax(
        line.from, line.to, [](BlockPos a, BlockPos b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); });
    const glm::dvec3 span = corner_of(to) - corner_of(from);
    const auto steps = static_cast<std::int64_t>(std::max({std::abs(span.x), std::abs(span.y), std::abs(span.z)}));
    if (steps >= longest_line) {
        throw Error(fmt::format("that is too long: the limit for a line is {}", counted(longest_line, "block")));
    }
    const auto cells = std::make_shared<std::map<ChunkPos, std::vector<LocalPos>, ColumnOrder>>();
    TouchedChunks chunks;
    for (std::int64_t step = 0, whole = std::max<std::int64_t>(steps, 1); step <= steps; ++step) {
        const BlockPos at{along(from.x, to.x, step, whole), along(from.y, to.y, step, whole),
                          along(from.z, to.z, step, whole)};
        (*cells)[chunk_of(at)].push_back(local_of(at));
        chunks.add({at, at});
    }
    const Brush brush = [cells, block = line.paint.block()](ChunkPos position, ChunkBuilder& edits) {
        std::ranges::for_each(cells->at(position), [&](LocalPos cell) { edits.set(cell, block); });
        return cells->at(position).size();
    };
    return chunks.stroke_with(brush);
}

Stroke stroke_of(const Replace& replace, const Terrain& terrain) {
    const auto make_brush = [replace, terrain]() -> Brush {
        const auto generator = std::make_shared<terrain::ChunkGenerator>(*terrain.compiled());
        return [replace, generator](ChunkPos position, ChunkBuilder& cells) {
            const ChunkMask natural = store::cells_matching(*generator->generate(position), replace.from);
            const std::uint64_t count = paint_box(replace.box, store::Layer::no_generated_match, position, cells);
            paint_cells(replace.box, store::Layer::generated_match, position, natural, cells);
            return count;
        };
    };
    Stroke stroke = stroke_in(replace.box, make_brush);
    stroke.replacement = {replace.from, replace.to.block()};
    return stroke;
}

Stroke stroke_of(const Sculpt& sculpt, const Terrain& shape) {
    const auto make_brush = [box = sculpt.box, block = sculpt.paint.block(), shape]() -> Brush {
        const auto generator = std::make_shared<terrain::ChunkGenerator>(*shape.compiled());
        return [box, block, generator](ChunkPos position, ChunkBuilder& edits) {
            return paint_cells(box, block, position, generator->generate(position)->mask_of(blocks::stone), edits);
        };
    };
    return stroke_in(sculpt.box, make_brush);
}

}  // namespace fieldstone::edit
