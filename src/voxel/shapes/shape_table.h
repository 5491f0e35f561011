#pragma once

#include "voxel/shapes/shape.h"

namespace fieldstone::shapes {

/// The engine's shapes, then those that the program has registered, in order. They last as long as the process.
[[nodiscard]] std::vector<const Shape*> offered_shapes();

/// Only those that the program has registered. It is quick, since it need not read the engine's shapes.
[[nodiscard]] std::vector<const Shape*> registered_shapes();

/// The offered shapes, and the shapes that came with saves and servers.
[[nodiscard]] std::vector<const Shape*> known_shapes();

/// The shape of exactly that name, or null.
[[nodiscard]] const Shape* find_shape(std::string_view name);

[[nodiscard]] inline bool is_custom(const Shape& shape) {
    return shape.name.find('.') != std::string::npos;
}

/// Makes a custom shape of another program known, unless the name is known already or the definition has a fault.
void adopt_shape(std::string_view name, std::string_view definition);

}  // namespace fieldstone::shapes
