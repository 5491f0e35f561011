#pragma once

// What entities do. Each system goes through those that have the components it names, and leaves the rest alone.

#include <random>

#include "world/entities.h"

namespace fieldstone::world {

inline constexpr double entity_gravity = 22;  ///< in blocks a second, each second
inline constexpr std::size_t most_chips = 1024;

/// Those with a `Body` and a `Motion` fall, bounce off solid and unknown blocks, slide to rest, and sink slowly in
/// water.
void move_entities(Entities& entities, const BlockView& blocks, double seconds);

/// Destroys those whose `Lifetime` runs out.
void age_entities(Entities& entities, double seconds);

/// Fills the cell at `position` with short-lived chips like `chip` that fly apart, as far as `most_chips` allows.
void throw_chips(Entities& entities, BlockPos position, Chip chip, std::minstd_rand& random);

}  // namespace fieldstone::world
