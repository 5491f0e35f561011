#include "edit/drawing/transform.h"

#include <glm/common.hpp>

#include "base/box_geometry.h"
#include "edit/clipboard.h"
#include "edit/placement.h"
#include "voxel/cell_masks.h"

namespace fieldstone::edit {
namespace {

/// Where each copy goes.
std::vector<Paste> pastes_of(const Transform& transform) {
    const BlockPos first = turned_in_place(transform.box, transform.quarter_turns).min;
    std::vector<Paste> pastes;
    for (int copy = 1; copy <= transform.copies; ++copy) {
        const glm::dvec3 at = corner_of(first) + glm::dvec3(transform.step) * static_cast<double>(copy);
        if (std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}) > world_limit) {
            throw Error("that would leave the world");
        }
        pastes.push_back({block_containing(at), transform.quarter_turns, transform.mirrored, transform.skips_air});
    }
    return pastes;
}

bool reaches_into(const Box& box, ChunkPos position) {
    const Box part = overlap(box, box_of(position));
    return part == Box::between(part.min, part.max);
}

/// The chunks of two boxes, each once.
std::vector<Stack> stacks_of_both(const Box& first, const Box& second) {
    std::vector<Stack> stacks = checked_stacks(first);
    const ChunkPos low = chunk_of(first.min);
    const ChunkPos high = chunk_of(first.max);
    for (const Stack& stack : checked_stacks(second)) {
        if (!reaches_into(first, {stack.low.x, low.y, stack.low.z})) {
            stacks.push_back(stack);
            continue;
        }
        if (stack.low.y < low.y) {
            stacks.push_back({stack.low, std::min(stack.high_y, low.y - 1)});
        }
        if (stack.high_y > high.y) {
            stacks.push_back({{stack.low.x, std::max(stack.low.y, high.y + 1), stack.low.z}, stack.high_y});
        }
    }
    return stacks;
}

/// Clears the source, if it is to be cleared, and then pastes each copy that reaches into a chunk.
struct TransformBrush {
    Transform transform;
    std::vector<std::pair<Box, Brush>> copies;  ///< empty until the source has been read

    std::uint64_t paint(ChunkPos position, ChunkBuilder& edits) const {
        if (transform.clears_source() && reaches_into(transform.box, position)) {
            paint_box(transform.box, blocks::air, position, edits);
        }
        ChunkBuilder pasted;
        for (const auto& [box, paste] : copies) {
            if (reaches_into(box, position)) {
                pasted.reset(as_generated);
                paste(position, pasted);
                copy_cells(edits, store::written_cells(pasted.draft()), pasted.draft());
            }
        }
        return count_cells(store::written_cells(edits.draft()));
    }
};

}  // namespace

Stroke stroke_of(const Transform& transform, const StrokeContext& context) {
    std::ignore = checked_stacks(transform.box);
    const std::vector<Paste> pastes = pastes_of(transform);
    const auto placed = [&](const Paste& paste) { return Placement(transform.box, paste).placed(transform.box); };
    const auto brush = std::make_shared<TransformBrush>();
    brush->transform = transform;
    Stroke stroke{stacks_of_both(enclosing(placed(pastes.front()), placed(pastes.back())), transform.box),
                  [brush] { return Brush(std::bind_front(&TransformBrush::paint, brush)); }};
    stroke.prepare = [brush, pastes, context](Progress& progress) {
        const Box& box = brush->transform.box;
        const store::ChunkCodec codec = store::ChunkCodec::for_all_blocks();
        const auto source = std::make_shared<const store::PackedChunks>(
            Clipboard::copy(box, context.terrain(), *context.edits, codec, context.threads, progress).chunks);
        brush->copies.clear();
        for (const Paste& paste : pastes) {
            const Placement placement(box, paste);
            brush->copies.emplace_back(placement.placed(box), placement.brush(source, codec));
        }
    };
    return stroke;
}

}  // namespace fieldstone::edit
