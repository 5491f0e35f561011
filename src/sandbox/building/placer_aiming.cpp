// The members of `Placer` that follow the aim and obey the mouse.

#include <array>

#include <glm/geometric.hpp>

#include "base/boxes.h"
#include "sandbox/building/placer.h"

namespace fieldstone::sandbox {
namespace {

/// A button that is held repeats its click sooner than this.
constexpr double seconds_between_separate_clicks = 0.45;

/// The world without what is in a box, so that a model does not land on its own preview.
class WorldWithout final : public BlockView {
public:
    WorldWithout(const World& world, const std::optional<Box>& box) : world_(world), box_(box) {}

    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override {
        return box_ && box_->contains(position) ? blocks::air : world_.block_at(position);
    }

private:
    const World& world_;
    std::optional<Box> box_;
};

}  // namespace

/// A click places the model where the last frame showed it, so the actions come before the new aim.
void Placer::steer(Actions& actions) {
    pointer_ = actions.pointer;
    std::vector<Action> others;
    for (Action& action : actions.events) {
        if (!obey(action, actions.pointer.has_value())) {
            others.push_back(std::move(action));
        }
    }
    actions.events = std::move(others);
    if (follows_aim()) {
        const Placing placing = placing_along(pointer_.value_or(gameplay_.player().look.direction()));
        placing_ = in_world(placing.at) && in_world(placing.at + (size() - 1)) ? placing : placing_;
    }
}

bool Placer::obey(const Action& action, bool has_pointer) {
    using enum Action::Kind;
    if (action.kind == break_block && deaf_seconds_ > 0 && !loaded_) {
        deaf_seconds_ = seconds_between_separate_clicks;
        return true;
    }
    if (!loaded_) {
        return false;
    }
    const bool is_click = action.kind == break_block || action.kind == press_tool;
    if ((is_click || action.kind == place_block) && action.aim && !has_pointer) {  // a finger cannot hover
        follows_aim_ = false;
        show(placing_along(*action.aim));
    } else if (is_click) {
        confirm();
        deaf_seconds_ = action.kind == break_block ? seconds_between_separate_clicks : 0;
    } else if (action.kind == place_block) {
        move_to_aim();
    } else if (action.kind == scroll_slots || action.kind == resize_tool) {
        for (int turns = floor_modulo(action.amount, 4); turns > 0; --turns) {
            turn();
        }
    } else {
        return false;
    }
    return true;
}

glm::ivec3 Placer::step_for(Direction direction) const {
    const glm::dvec3 facing = Look{gameplay_.player().look.yaw, 0}.direction();
    const int axis = std::abs(facing.x) > std::abs(facing.z) ? 0 : 2;
    const glm::ivec3 ahead = normal_of(face_on(axis, facing[axis] > 0));
    const glm::ivec3 right(-ahead.z, 0, ahead.x);
    const glm::ivec3 up = normal_of(Face::pos_y);
    return std::array{ahead, -ahead, right, -right, up, -up}.at(static_cast<std::size_t>(direction));
}

void Placer::move_to_aim() {
    if (loaded_) {
        follows_aim_ = true;
        show(placing_along(pointer_.value_or(gameplay_.player().look.direction())));
    }
}

/// The model is pushed away until the player is outside it.
Placer::Placing Placer::placing_along(glm::dvec3 direction) const {
    const Ray ray{gameplay_.eye(), glm::normalize(direction)};
    const glm::dvec3 eye = ray.origin;
    std::optional<BlockPos> ground;
    if (const auto hit = cast_ray(WorldWithout(world_, has_preview_ ? box() : std::nullopt), ray, world_.view())) {
        ground = hit->position;
    } else if (far_aim_) {
        ground = far_aim_(ray);
    }
    glm::dvec3 foot = ground ? corner_of(*ground) + glm::dvec3(0.5, 1.5, 0.5)
                             : eye + ray.direction * glm::length(glm::dvec3(size())) - glm::dvec3(0, size().y / 2.0, 0);
    const double radius = glm::length(glm::dvec3(size().x, 0, size().z)) / 2;
    if (const double gap = std::hypot(foot.x - eye.x, foot.z - eye.z); eye.y < foot.y + size().y + 2) {
        foot += Look{gameplay_.player().look.yaw, 0}.direction() * std::max(radius + 2 - gap, 0.0);
    }
    return {block_containing(foot) + -size() / 2 * glm::ivec3(1, 0, 1), placing_.options};
}

}  // namespace fieldstone::sandbox
