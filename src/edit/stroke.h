#pragma once

// The shapes that commands paint, a chunk at a time.

#include <functional>
#include <map>

#include "base/boxes.h"
#include "edit/operation.h"
#include "fieldstone/terrain.h"
#include "store/layer.h"

namespace fieldstone::edit {

/// Paints one chunk's share of a shape, and returns how many blocks that was. It belongs to one thread.
using Brush = std::function<std::uint64_t(ChunkPos position, ChunkBuilder& edits)>;

struct Stroke {
    std::vector<Stack> stacks;  ///< the chunks that it may touch, each once
    std::function<Brush()> make_brush;
    std::optional<Box> given_up;  ///< a damaged chunk that lies wholly within this may be written over
    std::optional<store::Replacement> replacement;  ///< then the brush paints that layer's cells

    /// The other chunks in which blocks may join what it paints. Nothing joins a stroke that lacks this.
    std::optional<std::vector<Stack>> border;

    /// New states of blocks that are there after the brush, and `as_generated` elsewhere.
    std::map<ChunkPos, ChunkRef, ColumnOrder> states;

    [[nodiscard]] std::uint64_t chunks() const {
        std::uint64_t count = 0;
        for (const Stack& stack : stacks) {
            count += stack.high_y - stack.low.y + 1;
        }
        return count;
    }
};

/// The chunks of a box that a command may cover. Throws `Error` for one that is too large or leaves the world.
[[nodiscard]] std::vector<Stack> checked_stacks(const Box& box);

/// Paints the part of a box that lies in a chunk, and returns how many blocks that is.
std::uint64_t paint_box(const Box& box, Block block, ChunkPos position, ChunkBuilder& edits);

// Each throws `Error` at once for a shape that is too large or leaves the world.
[[nodiscard]] Stroke stroke_of(const Fill& fill);
[[nodiscard]] Stroke stroke_of(const SetBlocks& change);
[[nodiscard]] Stroke stroke_of(const Restore& restore);
[[nodiscard]] Stroke stroke_of(const Sphere& sphere);
[[nodiscard]] Stroke stroke_of(const Line& line);
[[nodiscard]] Stroke stroke_of(const Replace& replace, const Terrain& terrain);

/// `shape` is solid where the command's formula holds.
[[nodiscard]] Stroke stroke_of(const Sculpt& sculpt, const Terrain& shape);

}  // namespace fieldstone::edit
