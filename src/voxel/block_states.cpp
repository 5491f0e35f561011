// The members of `Block` that read and change its state.

#include <fmt/format.h>

#include "base/coordinates.h"
#include "base/text.h"
#include "fieldstone/error.h"
#include "voxel/shapes/shaped_blocks.h"
#include "voxel/shapes/turned_cubes.h"

namespace fieldstone {

Block Block::material() const {
    if (is_shaped()) {
        return shapes::parts_of(*this).material;
    }
    return {kind(), index() - (shapes::orientation_of(*this) << shapes::orientation_shift)};
}

std::string_view Block::shape() const {
    return is_shaped() ? std::string_view(shapes::parts_of(*this).shape->name) : std::string_view();
}

std::string_view Block::property(std::string_view name) const {
    if (!is_shaped()) {
        const shapes::Orientation& orientation = shapes::orientations[shapes::orientation_of(*this)];
        if (orientation.property.empty() && is_solid()) {
            return name == "axis" ? "y" : name == "facing" ? "up" : "";
        }
        return name == orientation.property ? orientation.value : "";
    }
    if (name == "waterlogged") {
        return has_water() ? "true" : "false";
    }
    const shapes::ShapedBlock& parts = shapes::parts_of(*this);
    const std::optional<std::size_t> found = parts.shape->find(name);
    return found ? parts.shape->value(parts.state, *found) : "";
}

Block Block::with(std::string_view property, std::string_view value) const {
    if (!is_shaped()) {
        return shapes::oriented(*this, property, value);
    }
    const auto& [material, state, shape, geometry] = shapes::parts_of(*this);
    if (property == "waterlogged") {
        if (value != "true" && value != "false") {
            throw Error(fmt::format("'waterlogged' cannot be {}; its values are false, true", in_quotes(value)));
        }
        return {kind(), (index() & ~water_bit) | (value == "true" ? water_bit : 0)};
    }
    if (const std::optional<std::size_t> found = shape->find(property)) {
        return shaped(material, *shape, shape->with(state, *found, value), has_water());
    }
    std::vector<std::string> known;
    std::ranges::transform(shape->properties, std::back_inserter(known), &shapes::Property::name);
    known.emplace_back("waterlogged");
    throw Error(
        fmt::format("{} has no property {}; it has {}", shape->name, in_quotes(property), comma_separated(known)));
}

Block Block::turned(int quarter_turns) const {
    return shapes::changed(*this, {.turns = floor_modulo(quarter_turns, 4)});
}

Block Block::mirrored_x() const {
    return shapes::changed(*this, {.mirrors = true});
}

Block Block::mirrored_z() const {
    return shapes::changed(*this, {.turns = 2, .mirrors = true});
}

}  // namespace fieldstone
