#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include <glm/vec2.hpp>

namespace fieldstone::formula {

/// Keeps values that belong to places on a grid, for any threads, and forgets those that were used longest ago.
/// A value must follow from its place alone.
template <typename Value>
class SharedCache {
public:
    using Ref = std::shared_ptr<const Value>;

    /// `make()` gives a missing value and its size in bytes. Threads that want the same value wait for the first.
    template <typename Make>
    [[nodiscard]] Ref get(glm::ivec2 place, Make make) {
        const std::shared_ptr<Entry> entry = use(place);
        const std::scoped_lock making(entry->making);
        if (!entry->is_made) {
            auto [value, bytes] = make();
            entry->value = std::move(value);
            entry->is_made = true;
            account(*entry, bytes + bytes_of_entry);
        }
        return entry->value;
    }

    [[nodiscard]] std::size_t bytes() const {
        const std::scoped_lock lock(mutex_);
        return bytes_;
    }

    void set_limit(std::size_t bytes) {
        const std::scoped_lock lock(mutex_);
        limit_ = bytes;
        trim();
    }

private:
    static constexpr std::size_t bytes_of_entry = 256;

    struct Entry {
        std::mutex making;  ///< guards `value` and `is_made`; the cache's mutex guards the rest
        Ref value;
        bool is_made = false;
        std::size_t bytes = 0;  ///< 0 until it is made, and until then it is not forgotten
        std::uint64_t last_use = 0;
    };

    std::shared_ptr<Entry> use(glm::ivec2 place) {
        const std::scoped_lock lock(mutex_);
        std::shared_ptr<Entry>& entry = entries_[{place.x, place.y}];
        if (!entry) {
            entry = std::make_shared<Entry>();
        }
        entry->last_use = ++uses_;
        return entry;
    }

    void account(Entry& entry, std::size_t bytes) {
        const std::scoped_lock lock(mutex_);
        entry.bytes = bytes;
        bytes_ += bytes;
        trim();
    }

    void trim() {
        while (bytes_ > limit_) {
            const auto oldest = std::ranges::min_element(entries_, {}, [](const auto& item) {
                return std::pair(item.second->bytes == 0, item.second->last_use);
            });
            bytes_ -= oldest->second->bytes;
            entries_.erase(oldest);
        }
    }

    mutable std::mutex mutex_;
    std::map<std::pair<int, int>, std::shared_ptr<Entry>> entries_;
    std::size_t bytes_ = 0;
    std::size_t limit_ = 0;
    std::uint64_t uses_ = 0;
};

}  // namespace fieldstone::formula
