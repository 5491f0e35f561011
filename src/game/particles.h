#pragma once

#include <vector>

#include "fieldstone/renderer.h"
#include "world/entities.h"

namespace fieldstone::game {

/// How the entities that are chips of blocks are drawn. They shrink to nothing at the end of their lives.
[[nodiscard]] std::vector<Particle> particles_of(const world::Entities& entities);

}  // namespace fieldstone::game
