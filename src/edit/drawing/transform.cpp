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

/// Clears the source, if it is to be cleared, and then pastes each copy that reaches into a chunk.
struct TransformBrush {
    Transform transform;
    std::vector<Brush> copies;                                            ///< empty until the source has been read
    std::map<ChunkPos, std::vector<std::size_t>, ColumnOrder> copies_in;  ///< also has the chunks of the source

    std::uint64_t paint(ChunkPos position, ChunkBuilder& edits) const {
        if (const Box part = overlap(transform.box, box_of(position));
            transform.clears_source() && part == Box::between(part.min, part.max)) {
            paint_box(transform.box, blocks::air, position, edits);
        }
        ChunkBuilder pasted;
        for (const std::size_t copy : copies_in.at(position)) {
            pasted.reset(as_generated);
            copies[copy](position, pasted);
            copy_cells(edits, painted_cells(pasted.draft()), pasted.draft());
        }
        return count_cells(painted_cells(edits.draft()));
    }
};

}  // namespace

Stroke stroke_of(const Transform& transform, const StrokeContext& context) {
    std::ignore = checked_stacks(transform.box);
    const std::vector<Paste> pastes = pastes_of(transform);
    const auto placed = [&](const Paste& paste) { return Placement(transform.box, paste).placed(transform.box); };
    std::ignore = checked_stacks(enclosing(placed(pastes.front()), placed(pastes.back())));

    const auto brush = std::make_shared<TransformBrush>(TransformBrush{transform});
    Stacks(transform.box).for_each_chunk([&](ChunkPos position) { brush->copies_in[position]; });
    for (std::size_t copy = 0; copy < pastes.size(); ++copy) {
        Stacks(placed(pastes[copy])).for_each_chunk([&](ChunkPos at) { brush->copies_in[at].push_back(copy); });
    }
    std::vector<ChunkPos> chunks;
    std::ranges::transform(brush->copies_in, std::back_inserter(chunks), [](const auto& it) { return it.first; });

    Stroke stroke{stacks_of(std::move(chunks)),
                  [brush] { return Brush(std::bind_front(&TransformBrush::paint, brush)); }};
    stroke.prepare = [brush, pastes, context](Progress& progress) {
        const Box& box = brush->transform.box;
        const store::ChunkCodec codec = store::ChunkCodec::for_all_blocks();
        const auto source = std::make_shared<const store::PackedChunks>(
            Clipboard::copy(box, context.terrain(), *context.edits, codec, context.threads, progress).chunks);
        brush->copies.clear();
        for (const Paste& paste : pastes) {
            brush->copies.push_back(Placement(box, paste).brush(source, codec));
        }
    };
    return stroke;
}

}  // namespace fieldstone::edit
