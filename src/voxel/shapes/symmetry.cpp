#include "voxel/shapes/symmetry.h"

#include <algorithm>

#include <glm/common.hpp>

namespace fieldstone::shapes {
namespace {

std::string_view changed_word(std::string_view word, Symmetry symmetry) {
    constexpr std::array<std::string_view, 4> compass{"north", "east", "south", "west"};
    if (const auto way = std::ranges::find(compass, word) - compass.begin(); way < 4) {
        return compass[((symmetry.mirrors ? 4 - way : way) + symmetry.turns) % 4];
    }
    if (symmetry.turns % 2 == 1 && (word == "x" || word == "z")) {
        return word == "x" ? "z" : "x";
    }
    if (symmetry.mirrors && (word == "left" || word == "right")) {
        return word == "left" ? "right" : "left";
    }
    return word;
}

}  // namespace

glm::ivec3 Symmetry::operator()(glm::ivec3 point) const {
    point.x = mirrors ? sixteenths - point.x : point.x;
    for (int turn = 0; turn < turns; ++turn) {
        point = {sixteenths - point.z, point.y, point.x};
    }
    return point;
}

SmallBox Symmetry::operator()(const SmallBox& box) const {
    const glm::ivec3 a = (*this)(box.low);
    const glm::ivec3 b = (*this)(box.high);
    return {glm::min(a, b), glm::max(a, b)};
}

std::string Symmetry::operator()(std::string_view words) const {
    const std::size_t end = words.find('_');
    const std::string first(changed_word(words.substr(0, end), *this));
    return end == std::string_view::npos ? first : first + '_' + (*this)(words.substr(end + 1));
}

}  // namespace fieldstone::shapes
