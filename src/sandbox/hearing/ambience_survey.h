#pragma once

#include <array>

#include "fieldstone/moment.h"
#include "fieldstone/terrain.h"
#include "sound/heard.h"

namespace fieldstone::sandbox {

/// Learns how loud the wind, water, birds and rain should be, from columns of blocks around the listener. It looks at
/// only a few columns in a frame, and at all of them about twice a second.
class AmbienceSurvey {
public:
    using Levels = std::array<sound::LoopLevel, sound::ambience_count>;

    AmbienceSurvey();

    void advance(const BlockView& blocks, glm::dvec3 ear, double seconds);

    /// The levels for the place that was last surveyed, by `clip_of` their ambience.
    [[nodiscard]] Levels levels(const Sky& sky, const Moment& moment) const;

private:
    struct Findings {
        int cover = 0;  ///< the blocks of roof or rock above the ear
        bool has_leaves = false;
        int depth = 0;          ///< of the ground or the water under the ear
        double water_gain = 0;  ///< falls with the distance of the water
    };

    struct Column {
        glm::dvec3 offset{};
        Findings findings;
    };

    [[nodiscard]] static Findings look_at(const BlockView& blocks, glm::dvec3 ear, glm::dvec3 offset);

    /// From 0 indoors to 1 under the sky.
    [[nodiscard]] double openness() const;

    /// From 1 under a thin roof to 0 under thick rock.
    [[nodiscard]] double thinness_of_roof() const;

    std::array<Column, 64> columns_;  ///< the nearest first
    std::size_t next_ = 0;
    double due_ = 0;  ///< the columns that are owed, with any fraction
    double height_ = 0;
};

}  // namespace fieldstone::sandbox
