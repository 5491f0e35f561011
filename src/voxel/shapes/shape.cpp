#include "voxel/shapes/shape.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/error.h"

namespace fieldstone::shapes {
namespace {

/// Whether two parts put the same thing in the same place.
bool is_same(const Part& a, const Part& b) {
    const bool faces_one_way = a.role != Part::Role::face || b.role != Part::Role::face ||
                               area_vector({a.points[0], a.points[1], a.points[2], a.points.back()}) ==
                                   area_vector({b.points[0], b.points[1], b.points[2], b.points.back()});
    return a.role == b.role && a.material == b.material && faces_one_way &&
           std::ranges::is_permutation(a.points, b.points);
}

Part moved(Part part, Symmetry symmetry, bool flips) {
    for (glm::ivec3& point : part.points) {
        point = symmetry({point.x, flips ? sixteenths - point.y : point.y, point.z});
    }
    if (part.role == Part::Role::face && symmetry.mirrors != flips) {
        std::ranges::reverse(part.points);
    } else if (part.role != Part::Role::face && !part.points.empty()) {
        const SmallBox box = Symmetry()(SmallBox{part.points[0], part.points[1]});
        part.points = {box.low, box.high};
    }
    return part;
}

/// The boxes of a role, or `otherwise` if the shape has no part with that role in any state.
std::vector<SmallBox> boxes_for(Part::Role role, std::span<const Part> all, std::span<const Part> present,
                                std::vector<SmallBox> otherwise) {
    if (std::ranges::count(all, role, &Part::role) == 0) {
        return otherwise;
    }
    std::vector<SmallBox> boxes;
    for (const Part& part : present) {
        if (part.role == role && !part.points.empty()) {
            boxes.push_back({part.points[0], part.points[1]});
        }
    }
    return boxes;
}

}  // namespace

Shape::Shape(ShapeDefinition definition) : ShapeDefinition(std::move(definition)) {
    int count = 1;
    for (const Property& property : properties) {
        strides_.push_back(count);
        count *= static_cast<int>(property.values.size());
        if (count > most_states) {
            throw Error(fmt::format("its properties have more than {} combinations", most_states));
        }
    }
    states_ = std::vector<Variant>(count);
    for (State state = 0; state < count; ++state) {
        states_[state].turned = find_changed(state, {.turns = 1});
        states_[state].mirrored = find_changed(state, {.mirrors = true});
    }
}

std::optional<std::size_t> Shape::find(std::string_view property) const {
    const auto found = std::ranges::find(properties, property, &Property::name);
    return found == properties.end() ? std::nullopt : std::optional<std::size_t>(found - properties.begin());
}

int Shape::value_index(State state, std::size_t property) const {
    return state / strides_[property] % static_cast<int>(properties[property].values.size());
}

std::string_view Shape::value(State state, std::size_t property) const {
    return properties[property].values[value_index(state, property)];
}

State Shape::with(State state, std::size_t property, std::string_view value) const {
    const auto& [property_name, values] = properties[property];
    const auto index = static_cast<int>(std::ranges::find(values, value) - values.begin());
    if (index == std::ssize(values)) {
        throw Error(fmt::format("the {} of {} cannot be {}; its values are {}", in_quotes(property_name), name,
                                in_quotes(value), comma_separated(values)));
    }
    return state + (index - value_index(state, property)) * strides_[property];
}

State Shape::find_changed(State state, Symmetry symmetry) const {
    State result = 0;
    for (std::size_t from = 0; from < properties.size(); ++from) {
        const std::optional<std::size_t> to = find(symmetry(properties[from].name));
        if (!to) {
            throw Error(fmt::format("to be turned, it needs the property {}", symmetry(properties[from].name)));
        }
        std::string words = symmetry(value(state, from));
        const std::size_t gap = words.find('_');
        if (gap != std::string::npos && std::ranges::count(properties[*to].values, words) == 0) {
            words = words.substr(gap + 1) + '_' + words.substr(0, gap);  // east_south is written south_east
        }
        result = with(result, *to, words);
    }
    return result;
}

State Shape::changed(State state, Symmetry symmetry) const {
    state = symmetry.mirrors ? states_[state].mirrored : state;
    for (int turn = 0; turn < symmetry.turns; ++turn) {
        state = states_[state].turned;
    }
    return state;
}

bool Shape::holds(const Condition& condition, State state) const {
    for (std::size_t property = 0; property < condition.size(); ++property) {
        if ((condition[property] >> value_index(state, property) & 1U) == 0) {
            return false;
        }
    }
    return true;
}

std::vector<Part> Shape::parts_of(State state) const {
    const bool flips = flip && holds(*flip, state);
    std::vector<Part> present;
    for (const Part& part : parts) {
        for (int way = 0; way < 8; ++way) {
            const Symmetry symmetry{way % 4, way >= 4};
            const Symmetry back = symmetry.mirrors ? symmetry : Symmetry{(4 - symmetry.turns) % 4};
            if (!holds(part.condition, changed(state, back))) {
                continue;
            }
            Part placed = moved(part, symmetry, flips);
            if (std::ranges::none_of(present, [&](const Part& other) { return is_same(other, placed); })) {
                present.push_back(std::move(placed));
            }
        }
    }
    return present;
}

Geometry Shape::make_geometry(State state) const {
    const std::vector<Part> present = parts_of(state);
    std::vector<FilledBox> boxes;
    std::vector<ShapeFace> faces;
    for (const auto& [role, points, material, condition] : present) {
        if (role == Part::Role::box) {
            boxes.push_back({{points[0], points[1]}, material});
        } else if (role == Part::Role::face) {
            faces.push_back({{points[0], points[1], points[2], points.back()}, material});
        }
    }
    Geometry made(std::move(boxes), std::move(faces));
    made.bulk = boxes_for(Part::Role::bulk, parts, present, boxes_for(Part::Role::box, parts, present, {}));
    made.collision = boxes_for(Part::Role::collide, parts, present, made.bulk);
    return made;
}

const Geometry& Shape::geometry(State state) const {
    const Variant& variant = states_[state];
    std::call_once(variant.is_made, [&] { variant.geometry = std::make_unique<const Geometry>(make_geometry(state)); });
    return *variant.geometry;
}

std::string Shape::spelling(State state, std::string_view more) const {
    std::vector<std::string> pairs;
    pairs.reserve(properties.size() + 1);
    for (std::size_t property = 0; property < properties.size(); ++property) {
        pairs.push_back(fmt::format("{}={}", properties[property].name, value(state, property)));
    }
    if (!more.empty()) {
        pairs.emplace(std::ranges::lower_bound(pairs, more), more);
    }
    return pairs.empty() ? "" : fmt::format("[{}]", fmt::join(pairs, ","));
}

}  // namespace fieldstone::shapes
