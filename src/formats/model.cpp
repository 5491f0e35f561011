#include "formats/model.h"

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/error.h"

namespace fieldstone::formats {

void ModelBuilder::expect(double cells) {
    if ((cells_ += cells) > static_cast<double>(Model::most_cells)) {
        throw Error("it is too large: the limit is " + counted(Model::most_cells, "cell"));
    }
}

void ModelBuilder::add(BlockPos first, int length, Block block) {
    if (block == blocks::air) {
        return;
    }
    box_ = {{std::min(box_.min.x, first.x), std::min(box_.min.y, first.y), std::min(box_.min.z, first.z)},
            {std::max(box_.max.x, first.x + length - 1), std::max(box_.max.y, first.y), std::max(box_.max.z, first.z)}};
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
        if (stop_.stop_requested()) {
            throw Error("that was cancelled");
        }
        last_ = &*builders_.try_emplace(position).first;
        if (builders_.size() > Model::most_chunks) {
            throw Error(fmt::format("it is too large: the limit is {} of 32 x 32 x 32 blocks",
                                    counted(Model::most_chunks, "chunk")));
        }
    }
}

Model ModelBuilder::build() && {
    if (builders_.empty()) {
        throw Error("it holds no blocks");
    }
    paint_row();
    Model model{box_};
    for (auto next = builders_.begin(); next != builders_.end(); next = builders_.erase(next)) {
        model.chunks[next->first] = next->second.build();
    }
    return model;
}

void require_in_reach(glm::dvec3 place) {
    if (std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)}) > Model::reach) {
        throw Error(
            fmt::format("it is too large: a part lies over {} from its origin", counted(Model::reach, "block")));
    }
}

}  // namespace fieldstone::formats
