#include "game/particles.h"

#include <algorithm>

namespace fieldstone::game {
namespace {

constexpr double shrinking_seconds = 0.5;

}  // namespace

std::vector<Particle> particles_of(const world::Entities& entities) {
    const world::Components<world::Chip>& chips = entities.all<world::Chip>();
    std::vector<Particle> particles;
    for (std::size_t i = 0; i < chips.size(); ++i) {
        const world::Chip& chip = chips.values()[i];
        const Body* const body = entities.all<Body>().find(chips.owners()[i]);
        const world::Lifetime* const life = entities.all<world::Lifetime>().find(chips.owners()[i]);
        if (body != nullptr && life != nullptr) {
            const double size = body->width * std::min(life->seconds_left / shrinking_seconds, 1.0);
            particles.push_back({.position = body->feet + glm::dvec3(0, size / 2, 0),
                                 .size = static_cast<float>(size),
                                 .block = chip.block,
                                 .light = chip.light,
                                 .variety = chip.variety});
        }
    }
    return particles;
}

}  // namespace fieldstone::game
