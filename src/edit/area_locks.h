#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>

#include "base/boxes.h"
#include "fieldstone/progress.h"

namespace fieldstone::edit {

/// The part of a world that a command works on.
struct Area {
    std::vector<Stack> stacks;  ///< no chunk is in two of them
    bool has_recipe = false;
};

/// Lets commands run side by side unless their areas overlap. Any thread may use it.
class AreaLocks {
public:
    /// The area is free again when the last copy of this has gone, which must be before its `AreaLocks` do.
    using Lock = std::shared_ptr<const Area>;

    /// Waits for the area, and unless it is one chunk, for earlier callers who want any of it. Throws `Error` once
    /// the progress is cancelled.
    [[nodiscard]] Lock lock(Area area, const Progress& progress);

    /// Locks the area without waiting. Returns null if any lock but `own` holds a part of it. Without `own`, it
    /// also returns null where `lock` would wait for an earlier caller.
    [[nodiscard]] Lock try_lock(Area area, const Lock& own);

    /// How many threads wait in `lock`.
    [[nodiscard]] std::size_t waiting() const;

private:
    [[nodiscard]] bool is_free(const Area& area, const Area* own) const;
    [[nodiscard]] Lock take(Area area);

    mutable std::mutex mutex_;
    std::condition_variable freed_;
    std::list<Area> locked_;
    std::list<Area> wanted_;  ///< the oldest first
};

}  // namespace fieldstone::edit
