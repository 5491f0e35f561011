#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "voxel/shapes/symmetry.h"

namespace fieldstone::shapes {

/// A value for each property of a shape, as one number. State 0 has the defaults.
using State = int;

struct Property {
    std::string name;
    std::vector<std::string> values;  ///< the default first
};

/// For each property, a bit for each of its values that is allowed.
using Condition = std::vector<std::uint32_t>;

/// A line of a shape's definition that gives some of its form.
struct Part {
    enum class Role : std::uint8_t { box, face, bulk, collide };

    Role role{};
    std::vector<glm::ivec3> points;  ///< the two ends of a box or the corners of a face, or none
    Block material;                  ///< air where it is the block's own
    Condition condition;
};

/// How a shape follows its neighbours.
enum class Joins : std::uint8_t { nothing, corner, wall, fence, gate, pane, rail };

/// What the definition of a shape says. docs/shapes.md describes its text.
struct ShapeDefinition {
    static constexpr int most_states = 512;

    std::string name;
    std::string text;
    std::vector<Property> properties;  ///< by name
    std::vector<Part> parts;
    std::optional<Condition> flip;  ///< the states that are upside down
    Block usual_material;           ///< what the shape's name stands for by itself; air if it needs a material
    Joins joins = Joins::nothing;
    bool is_climbable = false;

    /// Reads the lines that follow a shape's name. Throws `Error` with the line and its fault.
    [[nodiscard]] static ShapeDefinition parse(std::string name, std::string_view text);
};

/// A form that any material can take. A part is defined for one state, and the states that are turns or mirror images
/// of that one get it turned or mirrored. Any thread may use a shape.
class Shape : public ShapeDefinition {
public:
    /// Throws `Error` if a state has no turned or mirrored state.
    explicit Shape(ShapeDefinition definition);

    [[nodiscard]] int state_count() const { return static_cast<int>(states_.size()); }

    /// The index of a property, if the shape has it.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view property) const;
    [[nodiscard]] std::string_view value(State state, std::size_t property) const;

    /// Throws `Error` that names the values, if the property does not have this one.
    [[nodiscard]] State with(State state, std::size_t property, std::string_view value) const;

    [[nodiscard]] State changed(State state, Symmetry symmetry) const;

    /// The geometry is worked out when it is first needed, and lasts as long as the shape.
    [[nodiscard]] const Geometry& geometry(State state) const;

    /// Such as "[facing=north,half=top]", or nothing if there are no properties. `more` is a further property.
    [[nodiscard]] std::string spelling(State state, std::string_view more = {}) const;

private:
    struct Variant {
        State turned = 0;
        State mirrored = 0;
        mutable std::once_flag is_made;
        mutable std::unique_ptr<const Geometry> geometry;
    };

    [[nodiscard]] int value_index(State state, std::size_t property) const;
    [[nodiscard]] bool holds(const Condition& condition, State state) const;
    [[nodiscard]] State find_changed(State state, Symmetry symmetry) const;
    [[nodiscard]] std::vector<Part> parts_of(State state) const;
    [[nodiscard]] Geometry make_geometry(State state) const;

    std::vector<int> strides_;  ///< by how much each property's next value raises the state
    std::vector<Variant> states_;
};

}  // namespace fieldstone::shapes
