#pragma once

#include <algorithm>

namespace fieldstone {

/// The first row of a table whose `field` equals `key`, or null.
template <typename Table, typename Key, typename Field>
[[nodiscard]] constexpr auto* find_row(const Table& table, const Key& key, Field field) {
    const auto found = std::ranges::find(table, key, field);
    return found == std::ranges::end(table) ? nullptr : &*found;
}

}  // namespace fieldstone
