#include "exchange/print/shared_vertices.h"

#include <bit>

#include "base/hash.h"

namespace fieldstone::exchange {
namespace {

std::uint64_t hash_of_position(glm::vec3 position) {
    return hash_of(std::bit_cast<std::uint32_t>(position.x), std::bit_cast<std::uint32_t>(position.y),
                   std::bit_cast<std::uint32_t>(position.z));
}

}  // namespace

std::vector<std::uint64_t> balances_in(const SolidPart& part) {
    std::vector<std::uint64_t> hashes(part.positions.size());
    std::ranges::transform(part.positions, hashes.begin(), hash_of_position);
    std::vector<std::uint64_t> balances(hashes.size());
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
        const std::uint32_t a = part.indices[i];
        const std::uint32_t b = part.indices[i + 1];
        const std::uint32_t c = part.indices[i + 2];
        balances[a] += hashes[b] - hashes[c];
        balances[b] += hashes[c] - hashes[a];
        balances[c] += hashes[a] - hashes[b];
    }
    return balances;
}

std::size_t SharedVertices::Hash::operator()(glm::vec3 position) const {
    return static_cast<std::size_t>(hash_of_position(position));
}

std::uint32_t SharedVertices::label(glm::vec3 position, std::uint64_t balance, std::uint32_t label) {
    if (balance == 0) {
        return label;
    }
    const auto fan = open_.try_emplace(position, OpenFan{0, label}).first;
    const std::uint32_t first = fan->second.label;
    fan->second.balance += balance;
    if (fan->second.balance == 0) {
        open_.erase(fan);
    }
    return first;
}

std::vector<std::uint32_t> SharedVertices::number(const SolidPart& part) {
    const std::vector<std::uint64_t> balances = balances_in(part);
    std::vector<std::uint32_t> numbers(balances.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = label(part.positions[i], balances[i], numbered_);
        numbered_ += numbers[i] == numbered_ ? 1 : 0;
    }
    return numbers;
}

}  // namespace fieldstone::exchange
