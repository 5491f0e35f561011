#include "voxel/shapes/placed_state.h"

#include <algorithm>
#include <cmath>

#include "base/coordinates.h"
#include "voxel/block_types.h"
#include "voxel/shapes/shape_table.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::shapes {
namespace {

/// The values of `facing` by `Face`, and those of `axis`.
constexpr std::array<std::string_view, 6> facing_values{"west", "east", "down", "up", "north", "south"};
constexpr std::array<std::string_view, 3> axis_values{"x", "y", "z"};

/// The block with a value, if its shape has that value.
Block preferring(Block block, std::string_view property, std::string_view value) {
    return can_have(block, property, value) ? block.with(property, value) : block;
}

Block facing_towards(Block block, Face direction) {
    return preferring(block, "facing", facing_values[index_of(direction)]);
}

/// The four level directions, from the nearest to a vector to the farthest.
std::array<Face, 4> level_directions(glm::dvec3 vector) {
    const Face along_x = face_on(0, vector.x > 0);
    const Face along_z = face_on(2, vector.z > 0);
    const bool is_x_first = std::abs(vector.x) > std::abs(vector.z);
    const Face first = is_x_first ? along_x : along_z;
    const Face second = is_x_first ? along_z : along_x;
    return {first, second, opposite(second), opposite(first)};
}

/// Whether all of a block lies in the back half of its cell, as a ladder does.
bool lies_at_the_back(Block block) {
    return std::ranges::all_of(parts_of(facing_towards(block, Face::neg_z)).geometry->bulk,
                               [](const SmallBox& box) { return box.low.z >= sixteenths / 2; });
}

/// Logs and pillars lie along an axis. Other cubes stay upright, or their grass and their pictures would turn too.
bool has_grain(Block cube) {
    const std::string_view name = type_of(cube).name;
    const std::string_view last_word = name.substr(name.find_last_of("._") + 1);
    return cube.is_solid() && cube == cube.material() && (last_word == "log" || last_word == "pillar");
}

/// The rules, for one click and the cell that it fills.
class PlacingRules {
public:
    PlacingRules(const BlockView& view, const Aim& aim, BlockPos cell) : view_(view), aim_(aim), cell_(cell) {}

    [[nodiscard]] std::optional<Block> state_of(Block block) const {
        const std::string_view axis = axis_values[axis_of(aim_.face)];
        if (!block.is_shaped()) {
            return has_grain(block) ? block.with("axis", axis) : block;
        }
        if (const Shape* const for_walls = find_shape("wall_" + std::string(block.shape()));
            for_walls && is_on_side()) {
            block = shaped(block.material(), *for_walls);
        }
        const bool is_high = is_on_side() ? aim_.point.y > 0.5 : aim_.face == Face::neg_y;
        block = preferring(block, "half", is_high ? "top" : "bottom");
        block = preferring(block, "type", is_high ? "top" : "bottom");
        block = preferring(block, "axis", axis);
        block = preferring(block, "hanging", is_hanging() ? "true" : "false");
        block = preferring(block, "face", is_on_side() ? "wall" : is_high ? "ceiling" : "floor");
        block = preferring(block, "shape", axis_of(ahead()) == 0 ? "east_west" : "north_south");
        if (!can_have(block, "facing", "north")) {
            return block;
        }
        const std::optional<Face> facing = facing_for(block);
        return facing ? std::optional(hinged(facing_towards(block, *facing))) : std::nullopt;
    }

private:
    [[nodiscard]] bool is_on_side() const { return axis_of(aim_.face) != 1; }
    [[nodiscard]] Face ahead() const { return level_directions(aim_.view)[0]; }
    [[nodiscard]] Block beside(glm::ivec3 step) const { return view_.block_at(cell_ + step).value_or(blocks::air); }

    /// The point that was hit, from the middle of its cell and without its height or its part along the face's normal.
    [[nodiscard]] glm::dvec3 off_centre() const {
        glm::dvec3 offset = aim_.point - 0.5;
        offset.y = offset[axis_of(aim_.face)] = 0;
        return offset;
    }

    /// Whether the neighbour in a direction touches the cell.
    [[nodiscard]] bool has_support(Face direction) const {
        const Block block = beside(normal_of(direction));
        return block.is_shaped() ? parts_of(block).geometry->covered[index_of(opposite(direction))].any()
                                 : block.is_solid();
    }

    [[nodiscard]] bool is_hanging() const {
        return is_on_side() ? has_support(Face::pos_y) && !has_support(Face::neg_y) : aim_.face == Face::neg_y;
    }

    /// Away from the wall that was hit, or else from the wall that is most nearly ahead.
    [[nodiscard]] std::optional<Face> away_from_wall() const {
        if (is_on_side() && has_support(opposite(aim_.face))) {
            return aim_.face;
        }
        for (const Face direction : level_directions(aim_.view)) {
            if (has_support(direction)) {
                return opposite(direction);
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Face> facing_for(Block block) const {
        if (can_have(block, "facing", "down")) {  // rods
            return aim_.face;
        }
        if (can_have(block, "facing", "up")) {  // torches
            return aim_.face == Face::pos_y ? Face::pos_y : away_from_wall().value_or(Face::pos_y);
        }
        if (can_have(block, "face", "wall")) {  // buttons
            return is_on_side() ? away_from_wall() : ahead();
        }
        if (can_have(block, "open", "true") && can_have(block, "half", "top")) {  // trapdoors
            return is_on_side() ? aim_.face : opposite(ahead());
        }
        if (side_of_slab(facing_towards(block, Face::neg_z)) == Face::neg_z) {
            return side_for_upright_slab();
        }
        const Shape& shape = *shape_of(block);
        if (shape.find("half") || shape.find("open") || shape.find("part")) {  // stairs, doors, gates and beds
            return ahead();
        }
        return lies_at_the_back(block) ? away_from_wall() : opposite(ahead());
    }

    /// A slab goes on in the plane of another whose edge was hit. The middle of a wall takes it flat.
    [[nodiscard]] Face side_for_upright_slab() const {
        const std::optional<Face> other = side_of_slab(view_.block_at(aim_.cell).value_or(blocks::air));
        if (other && axis_of(*other) != 1 && axis_of(*other) != axis_of(aim_.face)) {
            return *other;
        }
        const glm::dvec3 offset = off_centre();
        const bool is_flat = is_on_side() && std::abs(offset.x + offset.z) < 0.25;
        return is_flat ? opposite(aim_.face) : level_directions(offset)[0];
    }

    /// The hinge goes away from another door, or else towards more wall, or else to the side that was hit.
    [[nodiscard]] Block hinged(Block door) const {
        if (!can_have(door, "hinge", "right")) {
            return door;
        }
        const auto pull_of = [&](glm::ivec3 step) {
            if (beside(step).shape() == door.shape()) {
                return -4;
            }
            const auto is_cube = [](Block block) { return block.is_solid() && !block.is_shaped(); };
            return (is_cube(beside(step)) ? 1 : 0) + (is_cube(beside(step + normal_of(Face::pos_y))) ? 1 : 0);
        };
        const glm::ivec3 right = facing_step(door, 1);
        const glm::dvec3 point = corner_of(aim_.cell) - corner_of(cell_) + aim_.point - 0.5;
        const int pull = pull_of(right) - pull_of(-right);
        const bool is_right = pull != 0 ? pull > 0 : point.x * right.x + point.z * right.z > 0;
        return preferring(door, "hinge", is_right ? "right" : "left");
    }

    const BlockView& view_;
    Aim aim_;
    BlockPos cell_;
};

}  // namespace

std::optional<Block> placed_state(const BlockView& view, Block held, const Aim& aim, BlockPos cell) {
    return PlacingRules(view, aim, cell).state_of(held);
}

bool can_have(Block block, std::string_view property, std::string_view value) {
    const Shape* const shape = shape_of(block);
    const std::optional<std::size_t> found = shape != nullptr ? shape->find(property) : std::nullopt;
    return found && std::ranges::count(shape->properties[*found].values, value) > 0;
}

glm::ivec3 facing_step(Block block, int turns) {
    const auto found = std::ranges::find(facing_values, block.turned(turns).property("facing")) - facing_values.begin();
    return found < std::ssize(facing_values) ? normal_of(static_cast<Face>(found)) : glm::ivec3(0);
}

std::optional<Face> side_of_slab(Block block) {
    if (!block.is_shaped() || can_have(block, "layers", "1")) {
        return std::nullopt;
    }
    const Geometry& geometry = *parts_of(block).geometry;
    for (const Face side : all_faces) {
        SmallBox half{glm::ivec3(0), glm::ivec3(sixteenths)};
        (is_positive(side) ? half.low : half.high)[axis_of(side)] = sixteenths / 2;
        if (!geometry.has_loose_faces && geometry.boxes.size() == 1 && geometry.boxes[0].box == half) {
            return side;
        }
    }
    return std::nullopt;
}

}  // namespace fieldstone::shapes
