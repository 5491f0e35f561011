#include "edit/drawing/roof.h"

#include "base/box_geometry.h"
#include "edit/drawing/pattern.h"

namespace fieldstone::edit {
namespace {

/// The blocks that a roof makes of one material.
struct RoofBlocks {
    Block rising;  ///< on the side with the lower coordinates
    Block falling;
    Block ridge;

    RoofBlocks(Block given, bool runs_along_x)
        : rising(Block::named(given.material().name() + (given.shape() == "slope" ? "_slope" : "_stairs"))
                     .with("facing", runs_along_x ? "south" : "east")),
          falling(rising.turned(2)),
          ridge(in_form(given.material(), "slab")) {}
};

class RoofBrush {
public:
    explicit RoofBrush(const Roof& roof)
        : roof_(roof),
          runs_along_x_(roof.ridge ? roof.ridge == Axis::x : dimensions_of(roof.box).x >= dimensions_of(roof.box).z),
          box_(outer_box()),
          sampler_(roof.paint.pattern, box_) {
        for (const Pattern::Part& part : roof.paint.pattern.parts) {
            blocks_.emplace_back(part.keeps ? blocks::stone : part.block, runs_along_x_);
        }
    }

    [[nodiscard]] const Box& box() const { return box_; }

    std::uint64_t operator()(ChunkPos position, ChunkBuilder& edits) const {
        const Box part = overlap(box_, box_of(position));
        std::uint64_t count = 0;
        const auto set = [&](BlockPos cell, Block block) {
            edits.set(local_of(cell), block);
            ++count;
        };
        for_each_position({part.min, {part.max.x, part.min.y, part.max.z}}, [&](BlockPos column) {
            const int from_low = across(column) - across(box_.min);
            const int from_high = across(box_.max) - across(column);
            const BlockPos tile{column.x, box_.min.y + std::min(from_low, from_high), column.z};
            if (part.contains(tile) && sampler_.at(tile) != as_generated) {
                const RoofBlocks& own = blocks_[sampler_.part_at(tile)];
                set(tile, from_low == from_high ? own.ridge : from_low < from_high ? own.rising : own.falling);
            }
            if (roof_.gables && (along(column) == along(roof_.box.min) || along(column) == along(roof_.box.max))) {
                for (int y = std::max(roof_.box.min.y, part.min.y); y < tile.y && y <= part.max.y; ++y) {
                    set({column.x, y, column.z}, *roof_.gables);
                }
            }
        });
        return count;
    }

private:
    [[nodiscard]] int along(BlockPos cell) const { return runs_along_x_ ? cell.x : cell.z; }
    [[nodiscard]] int across(BlockPos cell) const { return runs_along_x_ ? cell.z : cell.x; }

    [[nodiscard]] Box outer_box() const {
        Box box = grown(roof_.box, roof_.overhang);
        box.max.y = box.min.y + (across(box.max) - across(box.min)) / 2;
        return box;
    }

    Roof roof_;
    bool runs_along_x_;
    Box box_;
    PatternSampler sampler_;
    std::vector<RoofBlocks> blocks_;  ///< for each part of the pattern
};

}  // namespace

Stroke stroke_of(const Roof& roof) {
    std::ignore = checked_stacks(roof.box);  // so that its sides can be counted
    const RoofBrush brush(roof);
    return stroke_with(brush.box(), brush);
}

}  // namespace fieldstone::edit
