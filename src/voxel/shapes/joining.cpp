#include "voxel/shapes/joining.h"

#include <algorithm>

#include "base/coordinates.h"

namespace fieldstone::shapes {
namespace {

/// A point of the compass, counted clockwise from north.
struct Heading {
    int number = 0;

    [[nodiscard]] Heading turned(int turns) const { return {(number + turns) % 4}; }
    [[nodiscard]] bool crosses(Heading other) const { return number % 2 != other.number % 2; }
    [[nodiscard]] Face face() const { return std::array{Face::neg_z, Face::pos_x, Face::pos_z, Face::neg_x}[number]; }
    [[nodiscard]] glm::ivec3 step() const { return normal_of(face()); }
    [[nodiscard]] std::string_view name() const {
        return std::array<std::string_view, 4>{"north", "east", "south", "west"}[number];
    }

    friend bool operator==(Heading, Heading) = default;
};

constexpr std::array<Heading, 4> headings{{{0}, {1}, {2}, {3}}};
constexpr glm::ivec3 one_up = normal_of(Face::pos_y);

Heading facing_of(Block block) {
    const auto number = std::ranges::find(headings, block.property("facing"), &Heading::name) - headings.begin();
    return {static_cast<int>(number % 4)};
}

/// A block among its neighbours, whose state is being worked out.
class Joiner {
public:
    Joiner(const BlockView& view, BlockPos position, Block block)
        : view_(view), position_(position), block_(block), shape_(*parts_of(block).shape) {}

    [[nodiscard]] Block result() {
        switch (shape_.joins) {
            case Joins::corner: set("shape", corner()); break;
            case Joins::rail: set("shape", track()); break;
            case Joins::wall: join_wall(); break;
            default: join_sides();
        }
        return state_ == parts_of(block_).state ? block_
                                                : shaped(block_.material(), shape_, state_, block_.has_water());
    }

private:
    [[nodiscard]] Block at(glm::ivec3 offset) const {
        return in_world(position_ + offset) ? view_.block_at(position_ + offset).value_or(blocks::air) : blocks::air;
    }

    /// A custom shape may lack the property or the value.
    void set(std::string_view property, std::string_view value) {
        const std::optional<std::size_t> found = shape_.find(property);
        if (found && std::ranges::count(shape_.properties[*found].values, value) > 0) {
            state_ = shape_.with(state_, *found, value);
        }
    }

    /// Where a neighbour faces, if it has this block's shape and is the same way up.
    [[nodiscard]] std::optional<Heading> facing_of_like(Heading side) const {
        const Block other = at(side.step());
        const bool is_like = shape_of(other) == &shape_ && other.property("half") == block_.property("half");
        return is_like ? std::optional(facing_of(other)) : std::nullopt;
    }

    /// Stairs turn a corner with crosswise ones before or behind them, unless that would break a straight flight.
    [[nodiscard]] std::string_view corner() const {
        const Heading facing = facing_of(block_);
        if (const std::optional<Heading> ahead = facing_of_like(facing);
            ahead && ahead->crosses(facing) && facing_of_like(ahead->turned(2)) != facing) {
            return *ahead == facing.turned(3) ? "outer_left" : "outer_right";
        }
        if (const std::optional<Heading> behind = facing_of_like(facing.turned(2));
            behind && behind->crosses(facing) && facing_of_like(*behind) != facing) {
            return *behind == facing.turned(3) ? "inner_left" : "inner_right";
        }
        return "straight";
    }

    [[nodiscard]] bool reaches(Heading side) const {
        const Block other = at(side.step());
        if (!other.is_shaped()) {
            return other.is_solid() && other.kind() != Block::Kind::foliage;
        }
        switch (joins_of(other)) {
            case Joins::fence: return shape_.joins == Joins::fence;
            case Joins::wall:
            case Joins::pane: return shape_.joins != Joins::fence;
            case Joins::gate: return shape_.joins != Joins::pane && facing_of(other).crosses(side);
            default: break;
        }
        // Nothing holds on to a door, so opening one changes no neighbour.
        return parts_of(other).geometry->is_closed(opposite(side.face())) && !shape_of(other)->find("open");
    }

    void join_sides() {
        for (const Heading side : headings) {
            set(side.name(), reaches(side) ? "true" : "false");
        }
    }

    /// Whether a block stands on a point of its floor, which is given in sixteenths from the middle.
    [[nodiscard]] static bool stands_on(Block block, glm::ivec3 offset) {
        if (!block.is_shaped()) {
            return block.is_solid();
        }
        const glm::ivec3 point = offset + sixteenths / 2;
        return std::ranges::any_of(parts_of(block).geometry->bulk, [&](const SmallBox& box) {
            return box.low.y == 0 && box.low.x < point.x && point.x < box.high.x && box.low.z < point.z &&
                   point.z < box.high.z;
        });
    }

    /// A side rises to meet what is above it. The post shows at ends and corners, and under what needs one.
    void join_wall() {
        const Block above = at(one_up);
        std::array<bool, 4> has{};
        std::array<bool, 4> is_tall{};
        for (const Heading side : headings) {
            has[side.number] = reaches(side);
            is_tall[side.number] = has[side.number] && stands_on(above, 7 * side.step());
            set(side.name(), is_tall[side.number] ? "tall" : has[side.number] ? "low" : "none");
        }
        const bool runs_through = has[0] == has[2] && has[1] == has[3] && (has[0] || has[1]);
        const bool is_tall_through = (is_tall[0] && is_tall[2]) || (is_tall[1] && is_tall[3]);
        const bool is_under_post = joins_of(above) == Joins::wall && above.property("up") == "true";
        set("up", is_under_post || !runs_through || (!is_tall_through && stands_on(above, {})) ? "true" : "false");
    }

    [[nodiscard]] static bool leads(Block rail, Heading side) {
        const std::string_view track = rail.property("shape");
        const auto names = [&](Heading end) { return track.find(end.name()) != std::string_view::npos; };
        return names(side) || (track.starts_with("ascending") && names(side.turned(2)));
    }

    /// Where the rail beside a cell is: level with it, or one higher or lower.
    [[nodiscard]] std::optional<glm::ivec3> rail_beside(glm::ivec3 cell, Heading side) const {
        for (const int rise : {0, 1, -1}) {
            if (const glm::ivec3 place = cell + side.step() + rise * one_up; joins_of(at(place)) == Joins::rail) {
                return place;
            }
        }
        return std::nullopt;
    }

    /// Whether there is a rail on a side that leads here, or has a loose end.
    [[nodiscard]] bool finds_rail(Heading side) const {
        const std::optional<glm::ivec3> place = rail_beside({}, side);
        return place && std::ranges::any_of(headings, [&](Heading end) {
                   return leads(at(*place), end) && (end == side.turned(2) || !rail_beside(*place, end));
               });
    }

    /// A rail keeps the ends that lead to other rails, and else goes straight rather than round a corner.
    [[nodiscard]] std::string track() const {
        std::vector<Heading> ends;
        std::ranges::copy_if(headings, std::back_inserter(ends), [&](Heading side) { return finds_rail(side); });
        if (ends.empty()) {
            return std::string(block_.property("shape"));
        }
        std::stable_partition(ends.begin(), ends.end(), [&](Heading side) { return leads(block_, side); });
        const Heading first = ends[0];
        const bool may_go_straight = std::ranges::count(ends, first.turned(2)) > 0;
        if (ends.size() > 1 && ends[1].crosses(first) && (leads(block_, ends[1]) || !may_go_straight)) {
            const bool is_along_z = first.number % 2 == 0;
            return std::string((is_along_z ? first : ends[1]).name())
                .append("_")
                .append((is_along_z ? ends[1] : first).name());
        }
        for (const Heading end : ends) {
            if (!end.crosses(first) && rail_beside({}, end) == end.step() + one_up) {
                return std::string("ascending_").append(end.name());
            }
        }
        return first.number % 2 == 0 ? "north_south" : "east_west";
    }

    const BlockView& view_;
    BlockPos position_;
    Block block_;
    const Shape& shape_;
    State state_ = parts_of(block_).state;
};

}  // namespace

bool has_joints(Block block) {
    if (!follows_neighbours(block)) {
        return false;
    }
    const ShapedBlock& parts = parts_of(block);
    const auto differs = [&](std::string_view property) {
        const std::optional<std::size_t> found = parts.shape->find(property);
        return found && parts.shape->value(parts.state, *found) != parts.shape->value(0, *found);
    };
    return parts.shape->joins == Joins::corner || parts.shape->joins == Joins::rail
               ? differs("shape")
               : differs("up") || std::ranges::any_of(headings, differs, &Heading::name);
}

Block with_joints_of(Block other, Block block) {
    for (const std::string_view property : {"open", "shape", "up", "north", "east", "south", "west"}) {
        if (const std::string_view value = other.property(property); value != block.property(property)) {
            block = block.with(property, value);
        }
    }
    return block;
}

Block joined(const BlockView& view, BlockPos position, Block block) {
    return follows_neighbours(block) ? Joiner(view, position, block).result() : block;
}

}  // namespace fieldstone::shapes
