#include "world/chunks/sky_columns.h"

#include <utility>

namespace fieldstone::world {
namespace {

std::optional<Box> difference(const light::ColumnTops& before, const light::ColumnTops& after, BlockPos origin) {
    std::optional<Box> box;
    for (int cell = 0; cell < chunk_area; ++cell) {
        if (before.heights[cell] != after.heights[cell]) {
            const int x = origin.x + cell % chunk_size;
            const int z = origin.z + cell / chunk_size;
            const Box changed = Box::between({x, before.heights[cell], z}, {x, after.heights[cell], z});
            box = {Box::between(changed.min, box.value_or(changed).min).min,
                   Box::between(changed.max, box.value_or(changed).max).max};
        }
    }
    return box;
}

}  // namespace

void SkyColumns::outdate(ChunkPos column) {
    if (const auto found = columns_.find(key_of(column)); found != columns_.end()) {
        found->second.ticket = 0;
        outdated_.insert(found->first);
    }
}

std::optional<ChunkPos> SkyColumns::take_outdated() {
    return outdated_.empty() ? std::nullopt : std::optional(outdated_.extract(outdated_.begin()).value());
}

std::optional<Box> SkyColumns::accept(ChunkPos column, Ticket ticket, std::shared_ptr<const light::ColumnTops> tops,
                                      std::vector<ChunkPos>& woken) {
    const auto found = columns_.find(key_of(column));
    if (found == columns_.end() || found->second.ticket != ticket) {
        return std::nullopt;
    }
    const Column before = std::exchange(found->second, {std::move(tops)});
    woken.insert(woken.end(), before.waiting.begin(), before.waiting.end());
    return before.tops ? difference(*before.tops, *found->second.tops, origin_of(column)) : std::nullopt;
}

std::optional<Box> SkyColumns::note(BlockPos position, Block block,
                                    const std::function<std::optional<int>()>& top_below) {
    const auto found = columns_.find(key_of(chunk_of(position)));
    if (found == columns_.end()) {
        return std::nullopt;
    }
    Column& column = found->second;
    const LocalPos local = local_of(position);
    const int top = column.tops ? column.tops->at(local.x, local.z) : world_limit;
    std::optional<int> new_top = light::shades(block) ? std::max(position.y, top) : top;
    if (column.tops && position.y == top && !light::shades(block)) {
        new_top = top_below();
    }
    if (column.ticket != 0 || !new_top) {
        outdate(found->first);
    }
    if (!new_top || *new_top == top) {
        return std::nullopt;
    }
    const auto changed = std::make_shared<light::ColumnTops>(*column.tops);
    changed->at(local.x, local.z) = *new_top;
    changed->measure();
    column.tops = changed;
    return Box::between({position.x, top, position.z}, {position.x, *new_top, position.z});
}

std::optional<light::Skyline> SkyColumns::skyline(ChunkPos chunk) const {
    light::Skyline skyline;
    for (int slot = 0; slot < std::ssize(skyline); ++slot) {
        const auto found = columns_.find(beside(chunk, slot));
        if (found == columns_.end() || !found->second.tops) {
            return std::nullopt;
        }
        skyline[slot] = found->second.tops;
    }
    return skyline;
}

void SkyColumns::wake_later(ChunkPos chunk) {
    for (int slot = 0; slot < std::ssize(light::Skyline()); ++slot) {
        if (Column& column = columns_.at(beside(chunk, slot)); !column.tops) {
            return column.waiting.push_back(chunk);
        }
    }
}

}  // namespace fieldstone::world
