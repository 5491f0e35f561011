#include "exchange/print/submesh.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/hash.h"

namespace fieldstone::exchange {

bool triangles_cross(std::span<const glm::vec3> positions, const CornerIds& a, const CornerIds& b) {
    const auto pierces = [&](const CornerIds& corners, const CornerIds& other) {
        const auto is_shared = [&](std::uint32_t vertex) {
            return other[0] == vertex || other[1] == vertex || other[2] == vertex;
        };
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = corners[i];
            const std::uint32_t to = corners[(i + 1) % 3];
            if (!is_shared(from) && !is_shared(to) &&
                facet_of(positions, other).crossing(positions[from], positions[to])) {
                return true;
            }
        }
        return false;
    };
    return pierces(a, b) || pierces(b, a);
}

Submesh::Submesh(std::span<const glm::vec3> all_positions, std::vector<CornerIds> some) : triangles(std::move(some)) {
    // A hash table of the new numbers, with open addressing. It is never full.
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> numbers(std::bit_ceil(4 * triangles.size()), unused);
    const std::size_t mask = numbers.size() - 1;
    for (CornerIds& corners : triangles) {
        for (std::uint32_t& vertex : corners) {
            std::size_t slot = scramble(vertex) & mask;
            while (numbers[slot] != unused && origins[numbers[slot]] != vertex) {
                slot = (slot + 1) & mask;
            }
            if (numbers[slot] == unused) {
                numbers[slot] = static_cast<std::uint32_t>(origins.size());
                origins.push_back(vertex);
                positions.push_back(all_positions[vertex]);
            }
            vertex = numbers[slot];
        }
    }
}

Fans::Fans(std::size_t vertices, std::span<const CornerIds> triangles)
    : starts_(vertices + 1), blades_(3 * triangles.size()) {
    for (const CornerIds& corners : triangles) {
        for (const std::uint32_t vertex : corners) {
            ++starts_[vertex];
        }
    }
    // Each start is first the end of its fan, and moves back as the fan is filled.
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        const auto [a, b, c] = triangles[triangle];
        blades_[--starts_[a]] = {triangle, b, c};
        blades_[--starts_[b]] = {triangle, c, a};
        blades_[--starts_[c]] = {triangle, a, b};
    }
}

const Fans::Blade* Fans::along(std::uint32_t from, std::uint32_t to) const {
    const std::span<const Blade> fan = around(from);
    const auto blade = std::ranges::find(fan, to, &Blade::next);
    return blade == fan.end() ? nullptr : &*blade;
}

bool Fans::is_manifold_at(std::uint32_t vertex) const {
    const std::span<const Blade> fan = around(vertex);
    if (fan.size() < 3) {
        return false;
    }
    // A walk from blade to blade must come back to its start only after it has passed them all.
    const Blade* blade = fan.data();
    for (std::size_t step = 1; step <= fan.size(); ++step) {
        blade = along(vertex, blade->previous);
        if (blade == nullptr || blade == fan.data()) {
            return blade != nullptr && step == fan.size();
        }
    }
    return false;
}

}  // namespace fieldstone::exchange
