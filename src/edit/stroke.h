#pragma once

// The shapes that commands paint, a chunk at a time.

#include <functional>
#include <map>
#include <set>

#include "base/boxes.h"
#include "edit/operation.h"
#include "fieldstone/progress.h"
#include "fieldstone/terrain.h"
#include "store/layer.h"

namespace fieldstone::edit {

/// Paints one chunk's share of a shape, and returns how many blocks that was. It belongs to one thread.
using Brush = std::function<std::uint64_t(ChunkPos position, ChunkBuilder& edits)>;

/// Cells by chunk, with `as_generated` in those that are left alone.
using ChunkChanges = std::map<ChunkPos, ChunkRef, ColumnOrder>;

struct Stroke {
    std::vector<Stack> stacks;  ///< the chunks that it may touch, each once
    std::function<Brush()> make_brush;
    std::optional<Box> given_up;  ///< a damaged chunk that lies wholly within this may be written over
    std::optional<store::Replacement> replacement;  ///< then the brush paints that layer's cells

    /// The other chunks in which blocks may join what it paints. Nothing joins a stroke that lacks this.
    std::optional<std::vector<Stack>> border;

    /// New states of blocks that are there after the brush, and `as_generated` elsewhere.
    ChunkChanges states;

    /// For a stroke that must read the world first. It is called once its chunks are locked, before any brush is made.
    std::function<void(Progress&)> prepare;

    [[nodiscard]] std::uint64_t chunks() const {
        std::uint64_t count = 0;
        for (const Stack& stack : stacks) {
            count += stack.high_y - stack.low.y + 1;
        }
        return count;
    }
};

/// The chunks of some boxes, and those beside them.
class TouchedChunks {
public:
    /// What lies outside the world is left out.
    void add(const Box& box);

    /// Throws `Error` if they are more than a stroke that is worked out in memory may have.
    void require_few() const;

    [[nodiscard]] Stroke stroke_with(Brush brush) const;

private:
    std::set<ChunkPos, ColumnOrder> own_;
    std::set<ChunkPos, ColumnOrder> near_;
    std::optional<std::array<ChunkPos, 4>> latest_;  ///< the corners of both sets' last additions
};

/// The chunks of a box that a command may cover. Throws `Error` for one that is too large or leaves the world.
[[nodiscard]] std::vector<Stack> checked_stacks(const Box& box);

[[nodiscard]] std::vector<ChunkPos> chunks_in(std::span<const Stack> stacks);

[[nodiscard]] inline bool has_cell(const ChunkMask& mask, BlockPos position) {
    const LocalPos cell = local_of(position);
    return (mask[row_index(cell.y, cell.z)] & row_bits[cell.x]) != 0;
}

/// Paints the part of a box that lies in a chunk, and returns how many blocks that is.
std::uint64_t paint_box(const Box& box, Block block, ChunkPos position, ChunkBuilder& edits);

/// The same for only some of the chunk's cells.
std::uint64_t paint_cells(const Box& box, Block block, ChunkPos position, const ChunkMask& cells, ChunkBuilder& edits);

[[nodiscard]] Box box_around(const Sphere& sphere);

/// Paints cells that are worked out already, or will be by the time that it is used.
[[nodiscard]] Brush brush_of(std::shared_ptr<const ChunkChanges> changes);
[[nodiscard]] Stroke stroke_of(const std::shared_ptr<const ChunkChanges>& changes);

// Each of these throws `Error` at once for a shape that is too large or leaves the world. Of a `Paint`, they use only
// the first block.

/// For a brush with no scratch memory.
[[nodiscard]] Stroke stroke_with(const Box& box, Brush brush);

[[nodiscard]] Stroke stroke_of(const Fill& fill);
[[nodiscard]] Stroke stroke_of(const SetBlocks& change);
[[nodiscard]] Stroke stroke_of(const Restore& restore);
[[nodiscard]] Stroke stroke_of(const Line& line);
[[nodiscard]] Stroke stroke_of(const Replace& replace, const Terrain& terrain);

/// `shape` is solid where the command's formula holds.
[[nodiscard]] Stroke stroke_of(const Sculpt& sculpt, const Terrain& shape);

}  // namespace fieldstone::edit
