#include "formats/model.h"

#include <fmt/format.h>

#include "base/text.h"
#include "voxel/cell_masks.h"
#include "voxel/edit_source.h"

namespace fieldstone::formats {
namespace {

Block filling_of(Gaps gaps) {
    return gaps == Gaps::air ? blocks::air : as_generated;
}

void extend(std::optional<Box>& box, const Box& more) {
    const Box old = box.value_or(more);
    box = {{std::min(old.min.x, more.min.x), std::min(old.min.y, more.min.y), std::min(old.min.z, more.min.z)},
           {std::max(old.max.x, more.max.x), std::max(old.max.y, more.max.y), std::max(old.max.z, more.max.z)}};
}

}  // namespace

void ModelBuilder::expect(double cells) {
    if ((cells_ += cells) > static_cast<double>(Model::most_cells)) {
        throw Error("it is too large: the limit is " + counted(Model::most_cells, "cell"));
    }
}

void ModelBuilder::advance(double cells) {
    require_not_stopped(options_);
    if (options_.progress != nullptr) {
        options_.progress->report((cells_read_ += cells) / std::max(cells_, 1.0));
    }
}

void ModelBuilder::include(BlockPos corner, glm::ivec3 size) {
    if (std::min({size.x, size.y, size.z}) > 0) {
        extend(whole_, {corner, corner + (size - 1)});
    }
}

void ModelBuilder::add(BlockPos first, int length, Block block) {
    if (block == as_generated && gaps_ == Gaps::left_alone) {  // another part's block may be there
        for (BlockPos cell = first; cell.x < first.x + length; ++cell.x) {
            paint_run(cell, at(cell) == blocks::air ? 1 : 0, block);
        }
    } else if (block == as_generated) {
        paint_run(first, length, block);
    } else if (block != blocks::air) {
        const BlockPos last = first + glm::ivec3(length - 1, 0, 0);
        if (!box_ || !box_->contains(first) || !box_->contains(last)) {
            extend(box_, {first, last});
        }
        paint_run(first, length, block);
    }
}

void ModelBuilder::add_air(BlockPos corner, glm::ivec3 size) {
    if (gaps_ == Gaps::air || size.x == 0) {
        return;
    }
    if (size.y == 1 && size.z == 1) {
        return paint_run(corner, size.x, blocks::air);
    }
    const Box box{corner, corner + (size - 1)};
    Stacks(box).for_each_chunk([&](ChunkPos position) {
        move_to(position, 0);
        const Box part = overlap(box, box_of(position));
        fill_cells(last_->second, cells_between(local_of(part.min), local_of(part.max)), blocks::air);
    });
}

Block ModelBuilder::at(BlockPos position) {
    paint_row();
    const auto found = builders_.find(chunk_of(position));
    return found == builders_.end() ? filling_of(gaps_) : found->second.draft().at(local_of(position));
}

void ModelBuilder::paint_run(BlockPos first, int length, Block block) {
    while (length > 0) {
        const LocalPos local = local_of(first);
        const int count = std::min(length, chunk_size - local.x);
        if (last_ == nullptr || last_->first != chunk_of(first) || row_ != row_index(local.y, local.z)) {
            move_to(chunk_of(first), row_index(local.y, local.z));
        }
        std::fill_n(&paints_[local.x], count, last_->second.paint_for(block));
        mask_ |= bit_run(local.x, count);
        first.x += count;
        length -= count;
    }
}

void ModelBuilder::paint_row() {
    if (std::has_single_bit(mask_)) {
        last_->second.paint(row_, mask_, paints_[std::countr_zero(mask_)]);
    } else if (mask_ != 0) {
        last_->second.paint_each(row_, mask_, paints_);
    }
    mask_ = 0;
}

void ModelBuilder::move_to(ChunkPos position, int row) {
    paint_row();
    row_ = row;
    if (last_ == nullptr || last_->first != position) {
        require_not_stopped(options_);
        last_ = &*builders_.try_emplace(position, filling_of(gaps_)).first;
        require_chunks_within_limit(builders_.size());
    }
}

Model ModelBuilder::build() && {
    if (!box_) {
        throw Error("it holds no blocks");
    }
    paint_row();
    extend(whole_, *box_);
    Model model{.box = *box_, .whole = whole_.value_or(*box_), .gaps = gaps_};
    for (auto next = builders_.begin(); next != builders_.end(); next = builders_.erase(next)) {
        model.chunks[next->first] = next->second.build();
    }
    return model;
}

void require_not_stopped(const ReadOptions& options) {
    if (options.stop.stop_requested()) {
        throw Error("that was cancelled");
    }
    if (options.progress != nullptr) {
        options.progress->require_not_cancelled();
    }
}

void require_chunks_within_limit(std::size_t chunks) {
    if (chunks > Model::most_chunks) {
        throw Error(fmt::format("it is too large: the limit is {} of 32 x 32 x 32 blocks",
                                counted(Model::most_chunks, "chunk")));
    }
}

void require_in_reach(glm::dvec3 place) {
    if (std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)}) > Model::reach) {
        throw Error(
            fmt::format("it is too large: a part lies over {} from its origin", counted(Model::reach, "block")));
    }
}

}  // namespace fieldstone::formats
