#include "edit/area_locks.h"

#include <algorithm>

namespace fieldstone::edit {
namespace {

/// This bounds the memory and the processor time that the commands of a crowd take.
constexpr std::size_t most_areas_at_once = 64;

/// For sorted stacks. The smaller area is looked up in the larger.
bool do_overlap(const Area& a, const Area& b) {
    if (a.stacks.size() > b.stacks.size()) {
        return do_overlap(b, a);
    }
    return (a.has_recipe && b.has_recipe) || std::ranges::any_of(a.stacks, [&](const Stack& stack) {
               const ChunkPos top{stack.low.x, stack.high_y, stack.low.z};
               const auto above = std::ranges::upper_bound(b.stacks, top, ColumnOrder(), &Stack::low);
               return above != b.stacks.begin() && (above[-1].contains(stack.low) || stack.contains(above[-1].low));
           });
}

bool must_wait_behind(const Area& area, const Area& earlier) {
    const bool is_one_chunk = area.stacks.size() == 1 && area.stacks[0].low.y == area.stacks[0].high_y;
    return !is_one_chunk && do_overlap(area, earlier);
}

}  // namespace

AreaLocks::Lock AreaLocks::lock(Area area, const Progress& progress) {
    std::ranges::sort(area.stacks, ColumnOrder(), &Stack::low);
    std::unique_lock lock(mutex_);
    const auto own = wanted_.insert(wanted_.end(), std::move(area));
    const auto is_in_the_way = [&](const Area& earlier) { return must_wait_behind(*own, earlier); };
    try {
        while (locked_.size() >= most_areas_at_once || !is_free(*own, nullptr) ||
               std::any_of(wanted_.begin(), own, is_in_the_way)) {
            progress.require_not_cancelled();
            freed_.wait_for(lock, std::chrono::milliseconds(20));
        }
    } catch (...) {
        wanted_.erase(own);
        throw;
    }
    area = std::move(*own);
    wanted_.erase(own);
    return take(std::move(area));
}

std::size_t AreaLocks::waiting() const {
    const std::lock_guard lock(mutex_);
    return wanted_.size();
}

AreaLocks::Lock AreaLocks::try_lock(Area area, const Lock& own) {
    std::ranges::sort(area.stacks, ColumnOrder(), &Stack::low);
    const std::lock_guard lock(mutex_);
    const bool is_its_turn =
        own || std::ranges::none_of(wanted_, [&](const Area& earlier) { return must_wait_behind(area, earlier); });
    return is_its_turn && is_free(area, own.get()) ? take(std::move(area)) : nullptr;
}

bool AreaLocks::is_free(const Area& area, const Area* own) const {
    return std::ranges::none_of(locked_, [&](const Area& other) { return &other != own && do_overlap(area, other); });
}

AreaLocks::Lock AreaLocks::take(Area area) {
    const auto entry = locked_.insert(locked_.end(), std::move(area));
    return {&*entry, [this, entry](const Area*) {
                const std::lock_guard lock(mutex_);
                locked_.erase(entry);
                freed_.notify_all();
            }};
}

}  // namespace fieldstone::edit
