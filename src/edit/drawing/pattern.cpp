#include "edit/drawing/pattern.h"

#include <numeric>

#include "base/hash.h"
#include "voxel/cell_masks.h"
#include "voxel/edit_source.h"

namespace fieldstone::edit {

PatternSampler::PatternSampler(Pattern pattern, const Box& box) : pattern_(std::move(pattern)), box_(box) {
    double end = 0;
    for (Pattern::Part& part : pattern_.parts) {
        part.block = part.keeps ? as_generated : part.block;
        end += part.weight;
        stops_.push_back(pattern_.gradient ? end - part.weight / 2 : end);
    }
    const double first = pattern_.gradient && stops_.size() > 1 ? stops_.front() : 0;
    const double last = stops_.back();
    std::ranges::for_each(stops_, [&](double& stop) { stop = (stop - first) / (last - first); });
}

std::size_t PatternSampler::part_at(BlockPos position) const {
    const auto first_stop_after = [&](double share) {
        return static_cast<std::size_t>(std::upper_bound(stops_.begin(), stops_.end() - 1, share) - stops_.begin());
    };
    const double random = to_unit(hash_of(0x7061747465726e, position.x, position.y, position.z));
    if (!pattern_.gradient) {
        return first_stop_after(random);
    }
    const auto axis = static_cast<int>(*pattern_.gradient);
    const double low = corner_of(box_.min)[axis];
    const double length = corner_of(box_.max)[axis] - low;
    const double share = length > 0 ? (corner_of(position)[axis] - low) / length : 0.5;
    const std::size_t next = first_stop_after(share);
    if (next == 0) {
        return 0;
    }
    return stops_[next - 1] + random * (stops_[next] - stops_[next - 1]) < share ? next : next - 1;
}

void PatternSampler::paint(ChunkPos position, const ChunkMask& cells, ChunkBuilder& edits) const {
    std::vector<ChunkBuilder::Paint> paints(stops_.size(), ChunkBuilder::no_paint);
    RowIndices row_paints{};
    for (int row = 0; row < chunk_area; ++row) {
        for_each_bit(cells[row], [&](int x) {
            const std::size_t part = part_at(origin_of(position) + glm::ivec3(x, row / chunk_size, row % chunk_size));
            if (paints[part] == ChunkBuilder::no_paint) {
                paints[part] = edits.paint_for(pattern_.parts[part].block);
            }
            row_paints[x] = paints[part];
        });
        if (cells[row] != 0) {
            edits.paint_each(row, cells[row], row_paints);
        }
    }
}

Stroke patterned(Stroke stroke, const Pattern& pattern, const Box& box) {
    if (pattern.parts.size() > 1) {
        stroke.make_brush = [make_shape = stroke.make_brush, sampler = PatternSampler(pattern, box)]() -> Brush {
            return [shape = make_shape(), sampler](ChunkPos position, ChunkBuilder& edits) {
                if (shape(position, edits) == 0) {
                    return std::uint64_t{0};
                }
                sampler.paint(position, store::written_cells(edits.draft()), edits);
                return count_cells(store::written_cells(edits.draft()));
            };
        };
    }
    return stroke;
}

}  // namespace fieldstone::edit
