#pragma once

#include <map>

#include "entity/entities.h"
#include "fieldstone/renderer.h"
#include "net/protocol/people.h"

namespace fieldstone::sandbox {

/// A bright colour that follows from a name alone, as 0xrrggbb.
[[nodiscard]] std::uint32_t colour_of_name(std::string_view name);

struct NamedFigure {
    std::string name;
    Figure figure;
};

/// The other players who are in range, as entities.
class Avatars {
public:
    /// Takes a list of all who are in range; whoever is not in it, or not among `people`, vanishes.
    void sight(std::span<const net::Sighting> sightings, std::span<const net::Person> people);

    /// Moves them towards where they were last seen, and their limbs with them.
    void advance(double seconds);

    /// Looks up the light for one of them, a few times a second at most. Those near `eye` get more turns.
    void relight(const World& world, glm::dvec3 eye);

    [[nodiscard]] std::size_t size() const { return entities_.size(); }

    /// Where each is shown at present.
    [[nodiscard]] std::vector<net::Sighting> poses() const;

    /// The nearest first. One who stands where the eye is would fill the picture, and is left out.
    [[nodiscard]] std::vector<NamedFigure> seen_from(glm::dvec3 eye) const;

private:
    [[nodiscard]] entity::Entity entity_for(const net::Sighting& sighting, const std::string& name);

    entity::Entities entities_;
    std::map<net::PlayerId, entity::Entity> by_id_;
    double now_ = 0;
    double next_lighting_ = 0;
};

}  // namespace fieldstone::sandbox
