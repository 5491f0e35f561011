#include "sandbox/hearing/footsteps.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <glm/geometric.hpp>

#include "fieldstone/physics.h"

namespace fieldstone::sandbox {
namespace {

// These lengths are in blocks.
constexpr double walking_stride = 1.8;
constexpr double swimming_stride = 2.4;
constexpr double least_audible_fall = 0.7;
constexpr double longest_move_in_frame = 16;

/// The block that the feet stand on, even if only by an edge.
std::optional<Block> ground_under(const BlockView& blocks, glm::dvec3 feet) {
    constexpr double half = Body().width / 2 - 0.01;
    constexpr std::array<std::array<double, 2>, 5> soles{
        {{0, 0}, {-half, -half}, {half, -half}, {-half, half}, {half, half}}};
    for (const auto& [x, z] : soles) {
        if (const std::optional<RayHit> hit = cast_ray(blocks, {feet + glm::dvec3(x, 0.05, z), {0, -1, 0}}, 0.2)) {
            return hit->block;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<SoundEvent> Footsteps::follow(const BlockView& blocks, glm::dvec3 feet, bool is_flying) {
    const std::optional<Block> around = blocks.block_at(block_containing(feet + glm::dvec3(0, 0.1, 0)));
    const std::optional<glm::dvec3> before = std::exchange(feet_, around ? std::optional(feet) : std::nullopt);
    const bool was_wet = std::exchange(is_wet_, around && around->has_water());
    if (!around || !before || glm::distance(feet, *before) > longest_move_in_frame) {
        gone_ = 0;
        highest_ = feet.y;
        return std::nullopt;
    }
    gone_ += std::hypot(feet.x - before->x, feet.z - before->z);
    const double fall = highest_ - feet.y;
    const std::optional<Block> ground = is_flying || is_wet_ ? std::nullopt : ground_under(blocks, feet);
    highest_ = ground || is_wet_ || is_flying ? feet.y : std::max(highest_, feet.y);

    if (is_wet_ && !was_wet) {
        gone_ = 0;
        return fall >= least_audible_fall ? SoundEvent{sound::Effect::splash, {}, feet, std::min(0.4 + fall / 8, 1.0)}
                                          : SoundEvent{sound::Effect::wading, {}, feet};
    }
    if (is_wet_ && !is_flying && has_gone(swimming_stride)) {
        return SoundEvent{sound::Effect::wading, {}, feet};
    }
    if (ground && fall >= least_audible_fall) {
        gone_ = 0;
        return SoundEvent{sound::Effect::step, sound::material_of(*ground), feet, std::min(1.1 + fall / 6, 2.0)};
    }
    if (ground && has_gone(walking_stride)) {
        return SoundEvent{sound::Effect::step, sound::material_of(*ground), feet};
    }
    return std::nullopt;
}

bool Footsteps::has_gone(double stride) {
    if (gone_ < stride) {
        return false;
    }
    gone_ = gone_ < 1.5 * stride ? gone_ - stride : 0;
    return true;
}

}  // namespace fieldstone::sandbox
