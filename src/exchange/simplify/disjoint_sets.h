#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace fieldstone::exchange {

/// Union-find over the numbers from 0. A set's root is its lowest number.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) { grow_to(count); }

    void grow_to(std::size_t count) {
        const auto first = static_cast<std::uint32_t>(parents_.size());
        parents_.resize(count);
        std::iota(parents_.begin() + first, parents_.end(), first);
    }

    [[nodiscard]] std::uint32_t root_of(std::uint32_t number) {
        while (parents_[number] != number) {
            parents_[number] = parents_[parents_[number]];
            number = parents_[number];
        }
        return number;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = root_of(a);
        b = root_of(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

    /// Each number's set, where the sets are numbered from 0 in the order of their roots.
    [[nodiscard]] std::vector<std::uint32_t> labels() {
        std::vector<std::uint32_t> labels(parents_.size());
        std::uint32_t next = 0;
        for (std::uint32_t number = 0; number < labels.size(); ++number) {
            labels[number] = parents_[number] == number ? next++ : labels[root_of(number)];
        }
        return labels;
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace fieldstone::exchange
