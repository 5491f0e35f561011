#include "sandbox/multiplayer/avatars.h"

#include <algorithm>
#include <cmath>

#include <glm/glm.hpp>

#include "entity/entity_systems.h"
#include "sandbox/text_hash.h"
#include "texture/block_colours.h"

namespace fieldstone::sandbox {
namespace {

constexpr double seconds_between_lightings = 0.2;
constexpr double widest_swing_degrees = 42;

bool surrounds(const Body& body, glm::dvec3 eye) {
    const glm::dvec3 offset = eye - body.feet;
    return std::hypot(offset.x, offset.z) < body.width && offset.y > 0 && offset.y < body.height + 0.2;
}

}  // namespace

std::uint32_t colour_of_name(std::string_view name) {
    const glm::dvec3 around = glm::fract(to_unit(hash_of_text(name)) + glm::dvec3(0, 2, 1) / 3.0);
    const glm::dvec3 hue = glm::clamp(glm::abs(6.0 * around - 3.0) - 1.0, 0.0, 1.0);
    return texture::rgb_of(glm::mix(glm::dvec3(60), glm::dvec3(230), hue));
}

void Avatars::sight(std::span<const net::Sighting> sightings, std::span<const net::Person> people) {
    std::map<net::PlayerId, entity::Entity> in_range;
    for (const net::Sighting& sighting : sightings) {
        const auto person = std::ranges::find(people, sighting.id, &net::Person::id);
        if (person != people.end() && !in_range.contains(sighting.id)) {
            const entity::Entity entity = in_range[sighting.id] = entity_for(sighting, person->name);
            entity::send_to(entities_, entity, sighting.pose.feet, sighting.pose.look);
            entities_.all<entity::Gait>().find(entity)->is_flying = sighting.pose.is_flying;
        }
    }
    for (const auto& [id, entity] : by_id_) {
        entities_.destroy(entity);
    }
    by_id_ = std::move(in_range);
}

/// Takes the player's entity out of `by_id_`, or makes one. An id may have passed to someone else.
entity::Entity Avatars::entity_for(const net::Sighting& sighting, const std::string& name) {
    const auto known = by_id_.find(sighting.id);
    if (known != by_id_.end() && entities_.all<entity::Avatar>().find(known->second)->name == name) {
        return by_id_.extract(known).mapped();
    }
    const net::Pose& pose = sighting.pose;
    return entities_.create(Body{pose.feet}, pose.look, entity::Glide{pose.feet, pose.look}, entity::Gait{},
                            entity::Avatar{name});
}

void Avatars::advance(double seconds) {
    now_ += seconds;
    entity::glide_entities(entities_, seconds);
}

void Avatars::relight(const World& world, glm::dvec3 eye) {
    if (now_ < next_lighting_ || size() == 0) {
        return;
    }
    next_lighting_ = now_ + seconds_between_lightings;
    const auto feet_of = [&](entity::Entity entity) { return entities_.all<Body>().find(entity)->feet; };
    entity::Components<entity::Avatar>& avatars = entities_.all<entity::Avatar>();
    const entity::Entity neediest = std::ranges::max(avatars.owners(), {}, [&](entity::Entity entity) {
        return (now_ - avatars.find(entity)->lit_at) / (8 + glm::distance(feet_of(entity), eye));
    });
    entity::Avatar& avatar = *avatars.find(neediest);
    const BlockPos head = block_containing(feet_of(neediest) + glm::dvec3(0, Player::eye_height, 0));
    avatar.lit_at = now_;
    const Block around = world.block_at(head).value_or(blocks::air);
    if (!around.is_solid() || around.is_shaped()) {  // one who flies through a wall keeps their light
        avatar.light = world.light_at(head).value_or(Light());
    }
}

std::vector<net::Sighting> Avatars::poses() const {
    std::vector<net::Sighting> poses;
    poses.reserve(by_id_.size());
    for (const auto& [id, entity] : by_id_) {
        poses.push_back({id,
                         {entities_.all<Body>().find(entity)->feet, *entities_.all<Look>().find(entity),
                          entities_.all<entity::Gait>().find(entity)->is_flying}});
    }
    return poses;
}

std::vector<NamedFigure> Avatars::seen_from(glm::dvec3 eye) const {
    std::vector<NamedFigure> figures;
    for (const auto& [id, entity] : by_id_) {
        const Body& body = *entities_.all<Body>().find(entity);
        const entity::Avatar& avatar = *entities_.all<entity::Avatar>().find(entity);
        const entity::Gait& gait = *entities_.all<entity::Gait>().find(entity);
        if (!surrounds(body, eye)) {
            figures.push_back({avatar.name,
                               {.feet = body.feet,
                                .look = *entities_.all<Look>().find(entity),
                                .swing = widest_swing_degrees * gait.vigour * std::sin(gait.phase),
                                .colour = colour_of_name(avatar.name),
                                .light = avatar.light}});
        }
    }
    std::ranges::sort(figures, {}, [&](const NamedFigure& named) { return glm::distance(named.figure.feet, eye); });
    return figures;
}

}  // namespace fieldstone::sandbox
